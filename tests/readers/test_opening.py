import bz2
import gzip
import io
import lzma

import msgspec
import pytest

from quoth.errors import LimitError, ReadError
from quoth.readers import file, opening, read_path, read_stream

PAGE = b"<!doctype html><h1>Tea</h1><p>Brew <b>it</b>.</p>"


def read(name, data):
    return list(read_stream(name, io.BytesIO(data)))


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.HTML", PAGE),
        ("a.html.gz", gzip.compress(PAGE, mtime=0)),
        ("a.html.bz2", bz2.compress(PAGE)),
        ("a.html.xz", lzma.compress(PAGE)),
        ("a.html.gz", PAGE),
        ("-", PAGE),
        ("a.php", b"<!-- saved -->\n" + PAGE),
        ("a.md", b"# Tea\r\nBrew **it**.\r\n"),
        ("a.rst.txt", b"Tea\n===\n\nBrew **it**."),
        ("tea.1", b"Tea\n\nBrew \x1b[1mit\x1b[0m."),
        ("a.txt", "Tea\n\nBrew it.".encode("utf-16")),
    ],
)
def test_a_file_is_read_by_its_name_or_content(tmp_path, name, data):
    (tmp_path / name).write_bytes(data)
    (document,) = read_path(tmp_path / name)
    assert (document.text, document.title) == ("Tea\n\nBrew it.", "Tea")
    assert document.id == document.path == str(tmp_path / name)


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.txt", b"%PDF-1.7", "named .txt, but it is a PDF"),
        ("a.pdf", PAGE, "named .pdf, but it is a web page"),
        ("a", bytes(range(256)), "binary"),
        ("a.txt.gz", gzip.compress(PAGE, mtime=0)[:30], "damaged"),
        ("a.jsonl", b'{"text": "a"}\n{"text"', ":2: not valid JSON"),
        ("a.jsonl", b'{"id": 1, "text": ""}\n\n{"id": 1, "text": ""}', ":3: .* also on line 1"),
    ],
)
def test_a_bad_file_is_named_with_its_cause(name, data, cause):
    with pytest.raises(ReadError, match=f"^{name}.*{cause}"):
        read(name, data)


def test_a_missing_file(tmp_path):
    with pytest.raises(ReadError, match="gone: no such file"):
        list(read_path(tmp_path / "gone"))


def test_expansion_is_limited(monkeypatch):
    monkeypatch.setattr(opening, "FREE_EXPANSION", 100_000)
    with pytest.raises(LimitError, match="expands"):
        read("a.txt.gz", gzip.compress(b" " * 1_000_000))


@pytest.mark.parametrize(
    "data",
    [
        b'\xef\xbb\xbf{"id": 4, "text": "One."}\r\n{"html": "<p>Two.", "thread": 4}\r\n',
        b'[{"id": 4, "text": "One."},\n {"html": "<p>Two.",\n "thread": 4}]',
    ],
)
def test_json_lines(data):
    found = [(d.id, d.thread, d.text) for d in read("a.jsonl", data)]
    assert found == [("4", "", "One."), ("a.jsonl:2", "4", "Two.")]


def test_printed_documents_read_back_unchanged():
    documents = read("a.html", PAGE) + read("b.md", b"- `x`") + read("empty.txt", b"")
    documents += read("c.jsonl", b'{"text": "One.\\n\\nTwo."}')
    assert read("-", msgspec.json.Encoder().encode_lines(documents)) == documents


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("cp1252", "Le détartrage se fait à froid, après avoir vidé l’eau."),
        ("cp1252", "The kettle is fine. " * 500 + "Heat to 180°C, and add ½ cup of café."),
        ("cp1251", "Чайник нужно мыть каждую неделю."),
        ("gbk", "保存绿茶时要密封并放进冰箱。"),
        ("utf-16-le", "Boil the kettle twice."),
    ],
    ids=range(5),
)
def test_older_encodings(encoding, text):
    assert read("a.txt", text.encode(encoding))[0].text == text


def test_a_stray_byte_spoils_only_itself():
    text = "Café crème, à côté. " * 3
    assert read("a.txt", text.encode() + b"\x92")[0].text == text + "\ufffd"


def test_a_file_past_the_limit_is_refused_unread(tmp_path, monkeypatch):
    monkeypatch.setattr(file, "MAX_BYTES", 10)
    (tmp_path / "a.txt").write_bytes(PAGE)
    stream = io.BytesIO(PAGE)
    with pytest.raises(LimitError, match="larger than"):
        file.File("a.txt", stream, tmp_path / "a.txt").data()
    assert stream.tell() == 0
    with pytest.raises(LimitError, match="larger than"):
        read("-", PAGE)
