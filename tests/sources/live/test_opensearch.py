"""Searches go to a real node. It has no security plug-in, so a mock plays logins and TLS."""

import json
import os
import subprocess
import sys
from base64 import b64encode
from pathlib import Path
from uuid import uuid4

import pytest

import quoth
from quoth.errors import ServiceError
from quoth.query import Query
from quoth.sources.services import open_service

opensearchpy = pytest.importorskip("opensearchpy")

NODE = os.environ.get("QUOTH_TEST_OPENSEARCH")
EXAMPLES = Path(__file__).parents[3] / "examples"
HIT = {"hits": {"hits": [{"_id": "1", "_source": {"text": "The ferry leaves at nine."}}]}}


@pytest.fixture(scope="module")
def load():
    """Makes an index of these records, and gives its `--search` argument."""
    if not NODE:
        pytest.skip("needs an OpenSearch node: .ci/clusters start")
    from opensearchpy.helpers import bulk

    client = opensearchpy.OpenSearch(NODE, timeout=120)

    def make(records, **properties):
        index = f"test-{uuid4().hex}"
        settings = {"number_of_replicas": 0}
        client.indices.create(
            index=index, body={"settings": settings, "mappings": {"properties": properties}}
        )
        actions = ({"_id": str(n), "_source": record} for n, record in enumerate(records))
        bulk(client, actions, index=index, refresh=True)
        return f"opensearch:{NODE}/{index}"

    return make


@pytest.fixture(scope="module")
def examples(load):
    """The examples, put into an index as the docs say."""
    page = (EXAMPLES.parent / "docs/clusters.md").read_text()
    script, index = page.partition("# load.py")[2].partition("```")[0], f"test-{uuid4().hex}"
    read = [sys.executable, "-m", "quoth", "read", EXAMPLES, "--format", "json"]
    lines = subprocess.check_output(read)
    subprocess.run([sys.executable, "-c", script, NODE, index], input=lines, check=True)
    return f"opensearch:{NODE}/{index}"


@pytest.mark.parametrize(
    ("question", "kind", "source"),
    [
        ("How do I descale a kettle?", "howto", "guides/kettle.md"),
        ("What is mulch?", "define", "glossary.md"),
        ("Why is my sourdough dense?", "thread", "threads/sourdough.jsonl"),
        ("Why does compost smell?", "general", "guides/compost.txt"),
        ("tomato plants", "headline", "posts/tomatoes.txt"),
        ("", "brief", "news"),
    ],
)
def test_every_kind_answers(examples, question, kind, source):
    collection = quoth.Collection(search=examples)
    request = quoth.Request(question=question, kind=kind, within=(source,))
    answer, known = collection.respond(request), {d.id: d for d in quoth.read(EXAMPLES)}
    assert answer.quotes and answer.kind == kind
    for quote in answer.quotes:
        document = known[quote.document]
        assert source in document.path
        assert document.text[quote.start : quote.end].split() == quote.text.split()


def test_an_answer_is_cited_as_from_the_files(examples, command):
    question = ("ask", "How do I descale a kettle?", "--format", "json")
    found, read = (
        json.loads(command(*question, *w)[1]) for w in (["--search", examples], [EXAMPLES])
    )
    places = [[(q["text"], q["location"]) for q in answer["quotes"]] for answer in (found, read)]
    assert places[0] == places[1] != []


@pytest.mark.parametrize("mapping", [{}, {"topic": {"type": "keyword"}}])
def test_one_post_brings_its_thread_and_no_other(load, mapping):
    posts = [("T-1", "T-1", "Which glue?"), ("a", "T-1", "Epoxy."), ("b", "T-2", "Tape.")]
    spec = load([{"key": k, "topic": t, "body": b} for k, t, b in posts], **mapping)
    source = open_service(f"{spec}?text=body&id=key&thread=topic")
    assert [post.id for post in source.search(Query(terms=("epoxy",)))] == ["T-1", "a"]


@pytest.fixture(scope="module")
def shop(load):
    """An index with its own names, and a `score` that is no post's."""
    rows = [
        ("<h2 id='hours'>Hours</h2><p>The ferry leaves at nine.</p>", "2026-01-05"),
        ("<p>A ferry is a boat. It leaves often.</p>", "2026-03-01"),
        ("<p>Ferry tickets are sold on board.</p>", None),
    ]
    spec = load(
        {"page": {"body": body}, "link": [f"https://a.test/{n}"], "day": day, "score": "high"}
        for n, (body, day) in enumerate(rows)
    )
    return f"{spec}?html=page.body&url=link&date=day"


def test_an_index_with_its_own_field_names(shop):
    answer = quoth.ask("When does the ferry leave?", search=shop)
    assert (answer.kind, answer.quotes[0].location) == ("general", "https://a.test/0#hours")


@pytest.mark.parametrize(
    ("query", "ids"),
    [
        (Query(), "102"),
        (Query(limit=1), "1"),
        (Query(since="2026-03-01"), "12"),
        (Query(until="2026-03-01"), "02"),
        (Query(terms=("leaves",), phrases=("ferry is a",)), "1"),
        (Query(terms=("ferry",), within=("a.test/2",)), "2"),
        (Query(text='tickets" OR *:* AND (\\'), "2"),
        (Query(terms=("zebra",)), ""),
    ],
)
def test_the_typed_query(shop, query, ids):
    assert "".join(document.id for document in open_service(shop).search(query)) == ids


def test_a_wrong_name_is_an_error_and_not_silence(shop):
    index = shop.partition("?")[0]
    for spec, message in [
        (index, "no document has the field 'text'"),
        (f"{index}x", "404: no such index"),
        (f"{index}x*", "404: no such index"),
        (f"{index}?html=page.body&score=score", "document 0: score"),
    ]:
        with pytest.raises(ServiceError, match=message):
            open_service(spec).search(Query(terms=("nine",)))


def test_a_login_over_verified_tls(secure, command, monkeypatch):
    right = "Basic " + b64encode("ann:hunter2/é%41".encode()).decode()
    secure.routes["/docs/_search"] = lambda call: (
        HIT if call.headers["Authorization"] == right else (401, {}, "Unauthorized")
    )
    spec = f"opensearch:{secure.url.replace('//', '//ann@')}/docs"

    def ask():
        return command("ask", "When does the ferry leave?", "--search", spec)

    monkeypatch.setenv("QUOTH_OPENSEARCH_PASSWORD", "hunter2/é%41")
    assert "certificate is not trusted" in ask()[2] and not secure.calls
    monkeypatch.setenv("SSL_CERT_FILE", secure.authority)
    assert "The ferry leaves at nine." in ask()[1]
    monkeypatch.setenv("QUOTH_OPENSEARCH_PASSWORD", "hunter3")
    refusal = f"quoth: {secure.url}/docs: 401: the user or the password was refused\n"
    assert ask() == (2, "", refusal)


def test_the_password_goes_only_where_a_user_is_named(site, monkeypatch):
    monkeypatch.setenv("QUOTH_OPENSEARCH_PASSWORD", "hunter2")
    site.routes["/proxy/docs/_search"] = HIT
    assert quoth.ask("When does the ferry leave?", search=f"opensearch:{site.url}/proxy/docs")
    assert "Authorization" not in site.calls[0].headers


@pytest.mark.parametrize("reply", ["<p>Hello.</p>", {"hello": 1}, (500, {}, "hunter2")])
def test_something_else_at_the_address(site, command, reply):
    site.routes["*"] = reply
    status, _, err = command(
        "ask", "Why?", "--search", f"opensearch:http://a:hunter2@{site.host}/d"
    )
    assert (status, err.count("\n")) == (2, 1) and site.url in err and "hunter2" not in err


def test_an_unreachable_cluster(closed_port, command):
    host = f"127.0.0.1:{closed_port}"
    assert command("ask", "Why?", "--search", f"opensearch:http://ann:hunter2@{host}/docs") == (
        2,
        "",
        f"quoth: http://{host}/docs: cannot connect: connection refused\n",
    )
