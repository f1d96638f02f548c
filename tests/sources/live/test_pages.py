import gzip
import json
import threading
import time
from email.utils import formatdate

import pytest

import quoth
from quoth import Url
from quoth.errors import LimitError, ReadError, ServiceError
from quoth.sources.web import client, read_results, read_url, wire

QUESTION = "How do I descale a kettle?"
LASTING = {"Cache-Control": "public, max-age=600"}


def moved(place):
    return 302, {"Location": place}, ""


def test_a_page_is_cited_by_its_final_address_and_fragment(site, kettle, command):
    site.routes |= {"/old": moved("/care.md?v=2"), "/care.md": kettle}
    status, out, err = command("ask", QUESTION, f"{site.url}/old#top", "--format", "json")
    quotes = json.loads(out)["quotes"]
    assert (status, err, quotes[-1]["text"]) == (0, "", "Rinse the kettle twice.")
    assert quotes[-1]["location"] == f"{site.url}/care.md?v=2#descale"
    assert quotes[-1]["document"] == f"{site.url}/care.md?v=2"


def test_a_library_adds_and_refreshes_a_page(site, kettle, tmp_path):
    old = {"Last-Modified": formatdate(0, usegmt=True)}
    site.in_turn("/k", (200, old, kettle), kettle.replace("twice", "thrice"))
    library = quoth.Library(tmp_path / "library")
    library.add(Url(f"{site.url}/k"))
    assert library.ask(QUESTION).quotes[-1].location == f"{site.url}/k#descale"
    library.refresh()
    assert "thrice" in library.ask(QUESTION).text


def test_pages_are_fetched_side_by_side(site, kettle):
    together = threading.Barrier(3, timeout=30)
    site.routes["*"] = lambda call: (together.wait(), kettle)[1]
    assert len(quoth.read([Url(f"{site.url}/{n}") for n in range(3)])) == 3


@pytest.mark.parametrize(
    ("path", "media_type", "body", "text"),
    [
        ("/a.md", "text/plain", b"# Tea\n\nUse *soft* water.", "Use soft water."),
        ("/a", "text/html; charset=koi8-r", "<p>Чай.</p>".encode("koi8-r"), "Чай."),
        ("/a", "text/html; charset=iso-8859-1", "<p>Café.</p>".encode(), "Café."),
        ("/a", "text/html; charset=iso-8859-1", b"<p>\x93Caf\xe9\x94</p>", "“Café”"),
        ("/a.php", "", b"<!doctype html><p>Plain tea.</p>", "Plain tea."),
        ("/a.jsonl.gz", "application/gzip", gzip.compress(b'{"text": "Green tea."}'), "Green tea."),
    ],
    ids=range(6),
)
def test_formats_and_encodings(site, path, media_type, body, text):
    site.routes[path] = 200, {"Content-Type": media_type}, body
    [document] = read_url(site.url + path)
    assert document.text.strip().endswith(text)
    assert (document.url, document.path) == (site.url + path, "")
    assert document.id.startswith(document.url)


@pytest.mark.parametrize(
    ("reply", "message"),
    [
        ((403, {}, "<p>Prove that you are human.</p>"), "403 Forbidden"),
        ((503, {}, ""), "503 Service Unavailable"),
        ((429, {"Retry-After": 3600}, ""), "rate limited; try again in 60 minutes"),
        (moved("/a"), "more than 10 redirects"),
        (moved("file:///a"), "not a web address"),
        ((200, {"Content-Length": 99}, b"<p>Cut"), "the reply is broken"),
        ((200, {"Content-Encoding": "gzip"}, b"not gzip"), "the reply is broken"),
        ("<!doctype html><script>start()</script>", "has no text"),
        ((200, {"Content-Type": "image/png"}, bytes(range(256))), "binary data"),
    ],
)
def test_a_failure_is_one_line_with_no_secret(site, command, reply, message):
    site.routes["/a"] = reply
    status, out, err = command("ask", QUESTION, f"http://ann:hunter2@{site.host}/a?key=hunter2")
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert message in err and site.url in err and "hunter2" not in err


def test_an_unreachable_host(closed_port):
    with pytest.raises(ServiceError, match="cannot connect: connection refused"):
        read_url(f"http://127.0.0.1:{closed_port}/")


def test_certificates_are_checked(secure, kettle, monkeypatch):
    secure.routes["/"] = kettle
    with pytest.raises(ServiceError, match="certificate is not trusted"):
        read_url(secure.url)
    monkeypatch.setenv("SSL_CERT_FILE", secure.authority)
    assert read_url(secure.url)[0].title == "Kettle care"
    with pytest.raises(ServiceError, match="certificate is not trusted"):
        read_url(f"https://{secure.host}")


@pytest.mark.parametrize("as_date", [False, True])
def test_retry_after_is_obeyed(site, kettle, slept, as_date):
    after = formatdate(time.time() + 25, usegmt=True) if as_date else 25
    site.in_turn("/", (429, {"Retry-After": after}, ""), (502, {}, ""), kettle)
    assert read_url(site.url)
    assert 15 < sum(slept) < 26


def test_a_site_that_said_to_stay_away_is_left_alone(site):
    site.routes["*"] = 429, {"Retry-After": 3600}, ""
    for path in ("/a", "/b"):
        with pytest.raises(ServiceError, match="rate limited"):
            read_url(site.url + path)
    assert len(site.calls) == 1


@pytest.mark.parametrize("start", [b"HTTP/1.1 200 OK\r\nX: ", b"HTTP/1.1 200 OK\r\n\r\n<p>"])
def test_a_reply_that_trickles_for_ever_is_ended(site, monkeypatch, start):
    def trickle():
        yield start
        while True:
            time.sleep(0.02)
            yield b"a"

    monkeypatch.setenv("QUOTH_TIMEOUT", "0.3")
    site.routes["/"] = lambda call: (None, {}, trickle())
    with pytest.raises(ServiceError, match=r"no whole reply within 0\.3 seconds|timed out"):
        read_url(site.url)


@pytest.mark.parametrize("way", ["declared", "endless", "compressed"])
def test_the_size_limit(site, monkeypatch, way):
    monkeypatch.setattr(client, "NAMED_BYTES", 1 << 20)
    site.routes["/"] = {
        "declared": (200, {"Content-Length": 1 << 40}, b""),
        "endless": (200, {}, iter(lambda: b"a" * 65536, None)),
        "compressed": (200, {"Content-Encoding": "gzip"}, gzip.compress(bytes(8 << 20))),
    }[way]
    with pytest.raises(LimitError, match="larger than 1 MB"):
        read_url(site.url)


def test_the_cache_follows_the_page(site, kettle):
    site.routes["/fresh"] = 200, LASTING, kettle
    site.in_turn("/tagged", (200, {"ETag": '"1"'}, kettle), (304, {"ETag": '"1"'}, b""))
    for path in ("/fresh", "/tagged"):
        assert read_url(site.url + path) == read_url(site.url + path)
    assert [call.path for call in site.calls] == ["/fresh", "/tagged", "/tagged"]
    assert site.calls[-1].headers["If-None-Match"] == '"1"'


@pytest.mark.parametrize("damage", ["off", "file", "garbage"])
def test_fetching_needs_no_cache(site, kettle, tmp_path, monkeypatch, capfd, damage):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("QUOTH_CACHE", "off" if damage == "off" else str(tmp_path / damage))
    (tmp_path / "file").touch()
    (tmp_path / "garbage/http").mkdir(parents=True)
    (tmp_path / "garbage/http/named.db").write_text("no database" * 99)
    site.routes["/"] = 200, LASTING, kettle
    assert read_url(site.url) == read_url(site.url)
    assert (len(site.calls), capfd.readouterr().err) == (2, "")


def test_what_took_a_login_is_never_stored(site, tmp_path):
    def greet(call):
        return 200, LASTING | {"Set-Cookie": "a=b"}, f"<p>For {call.headers['Authorization']}.</p>"

    site.routes["/"] = greet
    pages = [read_url(f"http://{who}{site.host}/")[0] for who in ("ann:a@", "", "bob:b@")]
    assert [p.text.split()[-1] for p in pages] == ["YW5uOmE=.", "None.", "Ym9iOmI=."]
    assert {page.url for page in pages} == {f"{site.url}/"}
    assert not any("Cookie" in call.headers for call in site.calls)
    stored = b"".join(path.read_bytes() for path in (tmp_path / "cache/http").iterdir())
    assert b"For None" in stored and b"YW5uOmE" not in stored


def test_a_redirect_takes_no_login_and_reaches_nothing_private(site, other, kettle, monkeypatch):
    site.routes["/"], other.routes["/"] = moved(other.url), kettle
    with pytest.raises(ServiceError, match="a private address"):
        read_url(f"http://ann:a@{site.host}")
    assert not other.calls
    monkeypatch.setenv("QUOTH_ALLOW_HOSTS", other.host)
    assert read_url(f"http://ann:a@{site.host}")
    assert "Authorization" in site.calls[-1].headers
    assert "Authorization" not in other.calls[0].headers


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost", "ann@localhost"])
def test_a_result_reaches_nothing_private_even_in_the_cache(site, kettle, host):
    site.routes["/"] = 200, LASTING, kettle
    address = f"http://{host}:{site.server_port}/"
    read_url(address)
    with pytest.raises(ServiceError, match="a private address"):
        read_results([address], "a search")
    assert len(site.calls) == 1


def test_a_result_is_fetched_from_the_address_that_was_checked(secure, kettle, monkeypatch):
    secure.routes["/"], names, look_up = kettle, [], wire.socket.getaddrinfo
    monkeypatch.setenv("SSL_CERT_FILE", secure.authority)
    monkeypatch.setattr(wire, "is_public", lambda address: address == "127.0.0.1")
    monkeypatch.setattr(
        wire.socket, "getaddrinfo", lambda *a, **k: names.append(a[0]) or look_up(*a, **k)
    )
    [[page]] = read_results([f"{secure.url}/"], "a search").values()
    assert names == ["localhost", "127.0.0.1"]
    assert page.url == f"{secure.url}/" == f"https://{secure.calls[0].headers['Host']}/"


def test_a_proxy_is_used_but_is_no_way_round_the_guard(site, other, kettle, monkeypatch):
    monkeypatch.setenv("http_proxy", other.url)
    other.routes["/k"] = kettle
    assert read_url(f"{site.url}/k")
    with pytest.raises(ServiceError, match="a private address"):
        read_results([f"{site.url}/k"], "a search")
    assert (len(site.calls), len(other.calls)) == (0, 1)


def test_a_login_is_in_no_id_and_no_library(site, kettle, tmp_path, command):
    site.routes["/"] = kettle
    first, second = (Url(f"http://ann:hunter2@{site.host}/#{part}") for part in "ab")
    assert [document.id for document in quoth.read([first, second])] == [f"{site.url}/"]
    assert "hunter2" not in f"{first} {first!r}"
    library = tmp_path / "library"
    shown = [command("index", first.address, "--library", library)]
    shown += [command("library", "list", "--library", library)]
    assert [status for status, *_ in shown] == [0, 0] and "hunter2" not in str(shown)
    assert not any(b"hunter2" in p.read_bytes() for p in library.rglob("*") if p.is_file())


def test_a_damaged_file_is_named_by_its_address(site):
    site.routes["/a"] = 200, {"Content-Type": "application/pdf"}, b"%PDF-1.7 cut"
    with pytest.raises(ReadError, match=f"^{site.url}/a: "):
        read_url(f"{site.url}/a")
