import json
import socket
import ssl
import threading
from contextlib import suppress
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, unquote, urlsplit

import pytest
import trustme

from quoth.interfaces.cli import run
from quoth.sources.web import client, pacing

SETTINGS = """QUOTH_ALLOW_HOSTS QUOTH_CONTACT QUOTH_TIMEOUT QUOTH_GITHUB_URL QUOTH_GITHUB_TOKEN
    GH_TOKEN GITHUB_TOKEN QUOTH_GITHUB_API QUOTH_STACKEXCHANGE_KEY QUOTH_DISCOURSE_KEY SSL_CERT_FILE
    QUOTH_OPENSEARCH_PASSWORD HTTP_PROXY HTTPS_PROXY ALL_PROXY NO_PROXY http_proxy https_proxy
    all_proxy no_proxy""".split()


@dataclass
class Call:
    path: str
    query: dict
    headers: dict
    body: bytes

    def __getitem__(self, name):
        return self.query.get(name, [None])[0]


class Site(ThreadingHTTPServer):
    """A server on loopback. A route is a reply, or a function from a call to one.

    A reply is a body or (status, headers, body). A body is HTML, bytes, a value to send as JSON,
    or an iterator of bytes. A status of None sends the body raw.
    """

    request_queue_size = 64

    def __init__(self, context=None):
        super().__init__(("127.0.0.1", 0), Handler)
        self.routes, self.calls = {}, []
        self.host = f"127.0.0.1:{self.server_port}"
        self.url = f"{'https' if context else 'http'}://{self.host}"
        if context:
            self.socket = context.wrap_socket(self.socket, server_side=True)
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def in_turn(self, path, *replies):
        """Each reply once, and the last from then on."""
        left = list(replies)
        self.routes[path] = lambda call: left.pop(0) if left[1:] else left[0]


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        url, sent = urlsplit(self.path), self.rfile.read(int(self.headers["Content-Length"] or 0))
        call = Call(unquote(url.path), parse_qs(url.query), self.headers, sent)
        self.server.calls.append(call)
        reply = self.server.routes.get(call.path, self.server.routes.get("*", (404, {}, "Gone.")))
        reply = reply(call) if callable(reply) else reply
        status, headers, body = reply if isinstance(reply, tuple) else (200, {}, reply)
        if isinstance(body, str):
            headers, body = {"Content-Type": "text/html; charset=utf-8"} | headers, body.encode()
        elif isinstance(body, dict | list):
            headers, body = (
                {"Content-Type": "application/json"} | headers,
                json.dumps(body).encode(),
            )
        if isinstance(body, bytes):
            headers, body = {"Content-Length": len(body)} | headers, [body]
        with suppress(OSError):
            if status:
                self.send_response(status)
                for name, value in headers.items():
                    self.send_header(name, str(value))
                self.end_headers()
            for piece in body:
                self.wfile.write(piece)

    do_POST = do_GET

    def log_message(self, *_):
        pass


@pytest.fixture(autouse=True)
def isolated(monkeypatch, tmp_path):
    """No setting of the developer's is read, and no name but loopback's is looked up."""
    for name in SETTINGS:
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("QUOTH_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(pacing, "_not_before", {})
    monkeypatch.setattr(client, "FIRST_PAUSE", 0.01)
    look_up = socket.getaddrinfo

    def only_loopback(host, *arguments, **options):
        if host not in ("127.0.0.1", "localhost"):
            pytest.fail(f"a test tried to reach {host}")
        return look_up("127.0.0.1", *arguments, **options)

    monkeypatch.setattr(socket, "getaddrinfo", only_loopback)


@pytest.fixture
def new_site():
    sites = []
    yield lambda context=None: sites.append(Site(context)) or sites[-1]
    for site in sites:
        site.shutdown()
        site.server_close()


@pytest.fixture
def site(new_site):
    return new_site()


@pytest.fixture
def other(new_site):
    return new_site()


@pytest.fixture
def secure(new_site, tmp_path):
    """A site with TLS. Its `authority` is the file that makes its certificate trusted."""
    authority, context = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("localhost").configure_cert(context)
    site = new_site(context)
    site.url = site.url.replace("127.0.0.1", "localhost")
    site.authority = str(tmp_path / "authority.pem")
    authority.cert_pem.write_to_path(site.authority)
    return site


@pytest.fixture
def closed_port():
    """A port that is ours, and where nothing listens."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield held.getsockname()[1]


@pytest.fixture
def slept(monkeypatch):
    """The waits that services asked for. Time jumps over them."""
    waits, real = [], pacing.time

    class Time:
        time = staticmethod(real.time)
        sleep = staticmethod(waits.append)
        monotonic = staticmethod(lambda: real.monotonic() + sum(waits))

    monkeypatch.setattr(pacing, "time", Time)
    return waits


@pytest.fixture
def command(capfd):
    """Runs a command line in this process: (status, out, err)."""
    return lambda *arguments: (run([*map(str, arguments)]), *capfd.readouterr())


@pytest.fixture
def kettle():
    return """<!doctype html><title>Kettle care</title><nav><a href="/">Home</a></nav><main>
    <h1>Kettle care</h1><p>Limescale is a chalky deposit that hard water leaves in kettles.</p>
    <h2 id="descale">Descale a kettle</h2><ol><li>Fill the kettle with water and vinegar.</li>
    <li>Boil the mixture.</li><li>Rinse the kettle twice.</li></ol></main>"""
