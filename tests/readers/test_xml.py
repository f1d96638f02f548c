import io

import pytest

from quoth.errors import LimitError, ReadError
from quoth.readers import read_stream, xml_stream


def read(data):
    return list(read_stream("a.xml", io.BytesIO(data)))


def posts(body, prolog=""):
    return f'{prolog}<posts><row Id="1" PostTypeId="1" Body="{body}"/></posts>'


@pytest.mark.parametrize(
    ("encoding", "declared"),
    [("utf-8-sig", "utf-8"), ("utf-16", "utf-16"), ("utf-16", "utf-8"), ("cp1252", "windows-1252")],
)
def test_encodings(encoding, declared):
    source = posts("Crème", f'<?xml version="1.0" encoding="{declared}"?>')
    assert read(source.encode(encoding))[0].text == "Crème"


def test_forbidden_references_are_dropped_wherever_a_chunk_ends(monkeypatch):
    for size in range(20, 70):
        monkeypatch.setattr(xml_stream, "CHUNK", size)
        assert read(posts("a&#x1B;b&#8;c&#233;").encode())[0].text == "a b cé"


def test_entities_are_never_expanded(tmp_path):
    (tmp_path / "diary").write_text("Private words.")
    prolog = f'<!DOCTYPE posts [<!ENTITY e SYSTEM "{(tmp_path / "diary").as_uri()}">]>'
    with pytest.raises(ReadError, match="declares entities"):
        read(posts("&e;", prolog).encode())


def test_limits(monkeypatch):
    with pytest.raises(LimitError, match="nested"):
        read(b"<posts>" + b"<a>" * 300)
    monkeypatch.setattr(xml_stream, "MAX_RECORD", 1 << 20)
    with pytest.raises(LimitError, match="1 MB"):
        read(posts("a" * (2 << 20)).encode())


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (posts("Hello").encode()[:-12], "truncated"),
        (b"<posts><a></b></posts>", "damaged XML"),
        (b"<recipes/>", "root <recipes>"),
        (b"<votes/>", "give Posts.xml"),
        (b"Plain words.", "not XML"),
        (b"", "empty"),
        (b'<posts><row Id="1" PostTypeId="1" Score="x"/></posts>', "row 1: Score is 'x'"),
    ],
)
def test_causes_are_named(data, cause):
    with pytest.raises(ReadError, match=cause):
        read(data)


@pytest.mark.parametrize("root", ["posts", "feed"])
def test_a_namespace_is_limited(root):
    with pytest.raises(LimitError, match="namespace"):
        read(f'<{root} xmlns="{"a" * 3000}"><a/></{root}>'.encode())
