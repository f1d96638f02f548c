import gzip
import http.client
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import httpx2 as httpx
import pytest

from quoth import RequestError
from quoth.interfaces.web.app import MAX_BODY
from quoth.interfaces.web.server import check_exposure

QUESTION = {"id": 5, "question": "How long does the guarantee last?", "sentences": 1}


@pytest.fixture(scope="module")
def client(address):
    with httpx.Client(base_url=address, timeout=60, trust_env=False) as opened:
        yield opened


def test_ask_then_read_around_the_quote(client):
    answer = client.post("/v1/ask", json=QUESTION).json()
    (quote,) = answer["quotes"]
    assert (answer["id"], answer["no_answer"]) == (5, None)
    place = {name: quote[name] for name in ("document", "start", "end")}
    text = client.get("/v1/context", params=place | {"reach": 14}).json()["text"]
    assert text.split() == ["Guarantee", *quote["text"].split(), "It", "does", "not"]


def test_a_request_with_documents_is_answered_from_those_alone(client):
    answer = client.post("/v1/ask", json={"method": "lead", "documents": ["It is mine."]}).json()
    assert [quote["text"] for quote in answer["quotes"]] == ["It is mine."]


def test_a_client_cannot_name_a_file_or_an_address(client, address, tmp_path):
    (secret := tmp_path / "secret.txt").write_text("The code is swordfish.")
    named = [str(secret), {"text": "", "path": str(secret), "url": f"{address}/health"}]
    request = {"method": "lead", "documents": named, "library": str(tmp_path), "with_text": True}
    replies = [
        client.post("/v1/ask", json=request),
        client.get("/v1/context", params={"document": str(secret), "start": 0, "end": 9}),
        client.post("/v1/read", params={"name": str(secret)}, content=b"Hello."),
    ]
    assert [reply.status_code for reply in replies] == [200, 404, 200]
    assert not any("swordfish" in reply.text or "status" in reply.text for reply in replies)


@pytest.mark.parametrize("body", [b"", b"{", b"[]", b"\xff", b'{"words": -1}', b'{"method": "x"}'])
def test_a_bad_request_says_why(client, body):
    reply = client.post("/v1/ask", content=body)
    assert (reply.status_code, reply.json()["error"]["code"]) == (400, "bad_request")


def test_an_archive_is_not_unpacked(client):
    reply = client.post("/v1/read?name=a.txt", content=gzip.compress(b"Hello."))
    assert (reply.status_code, reply.json()["error"]["code"]) == (400, "unreadable")


def test_an_oversized_request_is_refused_before_it_is_sent(address):
    connection = http.client.HTTPConnection(address.removeprefix("http://"), timeout=60)
    connection.request("POST", "/v1/ask", headers={"Content-Length": str(MAX_BODY + 1)})
    assert connection.getresponse().status == 413
    connection.close()


def test_an_oversized_request_of_unstated_length_is_refused(client):
    assert client.post("/v1/ask", content=iter([b" " * MAX_BODY, b"{}"])).status_code == 413


def test_other_sites_are_refused(client, address):
    def status(**headers):
        return client.post("/v1/ask", json=QUESTION, headers=headers).status_code

    assert status(origin=address) == status(host="localhost:1") == 200
    assert status(host="site.example") == status(host="localhost.site.example") == 403
    assert status(origin="https://site.example") == status(origin="null") == 403


def test_any_address_but_loopback_needs_a_token():
    check_exposure("::1", None)
    check_exposure("0.0.0.0", "secret")
    with pytest.raises(RequestError, match="QUOTH_TOKEN"):
        check_exposure("0.0.0.0", "")


def test_a_taken_port_gets_one_line(quoth, address):
    status, _, err = quoth("serve", "--port", address.rpartition(":")[2])
    assert (status, err.count("\n")) == (2, 1)
    assert "cannot listen" in err


def test_workers_behind_a_token_answer_as_one_process_does(serve, client):
    with (
        serve("examples", "--token", "sesame", "--workers", 2) as address,
        httpx.Client(base_url=address, timeout=120, trust_env=False) as guarded,
        ThreadPoolExecutor(4) as pool,
    ):

        def ask(token):
            headers = {"authorization": f"Bearer {token}"}
            return guarded.post("/v1/ask", json=QUESTION, headers=headers)

        assert guarded.get("/health").status_code == 200
        assert guarded.get("/").status_code == ask("barley").status_code == 401
        assert guarded.get("/", auth=("anyone", "sesame")).status_code == 200
        replies = {reply.text for reply in pool.map(ask, ["sesame"] * 8)}
    assert replies == {client.post("/v1/ask", json=QUESTION).text}


def test_the_reference_describes_every_route(client):
    page = client.get("/docs").text
    assert all(path in page for path in client.get("/openapi.json").json()["paths"])


def test_schemathesis_finds_no_server_error(address, tmp_path):
    pytest.importorskip("schemathesis")
    checks = "not_a_server_error,status_code_conformance,response_schema_conformance"
    options = ["--checks", checks, "--phases", "examples,fuzzing", "--seed", "1", "-n", "25"]
    program = Path(sys.executable).with_name("schemathesis")
    line = [program, "run", f"{address}/openapi.json", *options, "--suppress-health-check", "all"]
    done = subprocess.run(line, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout
