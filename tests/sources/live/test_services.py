import json
import pickle
import re
import subprocess
import sys

import httpx2
import pytest

import quoth
from quoth.document import Document
from quoth.errors import ServiceError
from quoth.query import Query
from quoth.sources.services import open_service
from quoth.sources.services.live import plain, wanted

QUESTION = "How do I descale a kettle?"


def results(*addresses, **more):
    found = [{"url": url, "title": "A page", "content": "Lick the kettle."} for url in addresses]
    return {"results": found, "unresponsive_engines": []} | more


@pytest.fixture
def searx(site, other, kettle, monkeypatch):
    """An instance that finds a guide and a dead link, on a host that results may reach."""
    monkeypatch.setenv("QUOTH_ALLOW_HOSTS", other.host)
    other.routes["/guide"] = kettle
    site.routes["/search"] = results(f"{other.url}/dead", f"{other.url}/guide")
    site.spec = f"searxng:{site.url}"
    return site


def test_results_are_fetched_and_a_dead_one_is_named(searx, other, caplog):
    answer = quoth.ask(QUESTION, search=f"{searx.spec}/search?language=en")
    assert answer.quotes[-1].location == f"{other.url}/guide#descale"
    assert "Lick" not in answer.text
    assert caplog.messages == [f"passed over {other.url}/dead: 404 Not Found"]
    sent = [(call["format"], call["language"], call["pageno"]) for call in searx.calls]
    assert sent == [("json", "en", "1"), ("json", "en", "2")]  # it stops at a repeated page


@pytest.mark.parametrize("method", ["auto", "defscriber"])
def test_a_definition_from_the_web(searx, method):
    answer = quoth.ask("What is limescale?", search=searx.spec, method=method)
    assert answer.quotes[0].text.startswith("Limescale is a chalky deposit")


def test_a_repeated_question_is_not_sent_again_and_a_worker_gets_the_service(searx, monkeypatch):
    monkeypatch.setattr("quoth.sources.services.live._REMEMBERED_SECONDS", float("inf"))
    collection = quoth.Collection(search=searx.spec)
    answer, sent = collection.ask(QUESTION), len(searx.calls)
    assert (collection.ask(QUESTION), len(searx.calls)) == (answer, sent)
    assert pickle.loads(pickle.dumps(collection)).ask(QUESTION) == answer


def test_results_and_their_redirects_reach_nothing_private(searx, other, new_site, kettle):
    private = new_site()
    private.routes["/"] = searx.routes["/admin"] = kettle
    other.routes["/hop"] = 302, {"Location": private.url}, ""
    searx.routes["/search"] = results(private.url, f"{other.url}/hop", f"{searx.url}/admin", "a:b")
    with pytest.raises(ServiceError, match=r"none of its results could be read.*private address"):
        quoth.ask(QUESTION, search=searx.spec)
    assert not private.calls and {call.path for call in searx.calls} == {"/search"}


@pytest.mark.parametrize(
    ("reply", "message"),
    [
        ((403, {}, "Forbidden"), "add json to search.formats"),
        ((429, {}, "Too Many Requests"), "429 Too Many Requests; its limiter"),
        ((500, {}, {"error": "search error"}), "500 Internal Server Error: search error"),
        (results(unresponsive_engines=[["bing", "CAPTCHA"]]), "engines failed: bing (CAPTCHA)"),
        ("<p>Log in.</p>", "not that of SearXNG"),
        ({"results": [3]}, "not that of SearXNG"),
    ],
)
def test_a_failing_instance_is_an_error(searx, command, reply, message):
    searx.routes["/search"] = reply
    status, out, err = command(
        "ask", QUESTION, "--search", f"searxng:http://a:hunter2@{searx.host}"
    )
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert message in err and "hunter2" not in err


def test_finding_nothing_is_no_answer(searx, command):
    searx.routes["/search"] = results()
    assert command("ask", QUESTION, "--search", searx.spec)[0] == 1


def test_the_server_searches_and_reports_a_failure(searx, other):
    line = [sys.executable, "-m", "quoth", "serve", "--port", "0", "--search", searx.spec]
    with subprocess.Popen(line, stderr=subprocess.PIPE, text=True) as server:
        try:
            address = re.search(r"http://127\.0\.0\.1:\d+", server.stderr.readline())[0]
            with httpx2.Client(base_url=address, timeout=120) as web:
                answer = web.post("/v1/ask", json={"question": QUESTION}).json()
                page = web.get("/", params={"q": QUESTION}).text
                searx.routes["/search"] = 403, {}, ""
                failed = web.post("/v1/ask", json={"question": "Why is a kettle loud?"})
        finally:
            server.terminate()
    assert answer["quotes"][-1]["location"] == f"{other.url}/guide#descale"
    assert "Rinse the kettle twice." in page
    assert (failed.status_code, failed.json()["error"]["code"]) == (502, "service")


ARTICLES = {
    "Mulch": ("Mulch is a layer of material that is spread on soil.", "Uses of mulch"),
    "Bark": ("Bark is the outer layer of a tree.", "Chips"),
}
USE = "Mulch keeps soil moist because it slows evaporation."


@pytest.fixture
def wiki(site, monkeypatch):
    """The Action API, which gives one extract a request."""

    def reply(call):
        pages = [
            {"title": title, "index": n, "canonicalurl": f"{site.url}/wiki/{title}"}
            for n, title in enumerate(ARTICLES)
        ]
        assert (call["maxlag"], call["generator"]) == ("5", "search")
        at, onward = int(call["excontinue"] or 0), {"gsroffset": 2, "continue": "gsroffset||"}
        if "mulch" not in call["gsrsearch"]:
            return {"batchcomplete": True}
        if "revisions" in call["prop"]:
            for page, (lead, heading) in zip(pages, ARTICLES.values(), strict=True):
                text = f"{lead}\n\n== {heading} ==\n{USE * (page is pages[0])}"
                page["revisions"] = [{"slots": {"main": {"content": text}}}]
        elif site.has_extracts:
            lead, heading = ARTICLES[pages[at]["title"]]
            pages[at]["extract"] = f"<p>{lead}</p><h2>{heading}</h2><p>{USE * (at == 0)}</p>"
            if at == 0:
                return {
                    "continue": {"excontinue": 1, "continue": "||info"},
                    "query": {"pages": pages},
                }
            assert call["continue"] == "||info"
        return {"batchcomplete": True, "continue": onward, "query": {"pages": pages}}

    site.has_extracts, site.routes["/en/w/api.php"] = True, reply
    monkeypatch.setenv("QUOTH_WIKIPEDIA_API", site.url + "/{language}/w/api.php")
    return site


def test_wikipedia_by_name(wiki, command, monkeypatch):
    monkeypatch.setenv("QUOTH_CONTACT", "ann@example.org")
    status, out, _ = command("ask", "What is mulch?", "--search", "wikipedia", "--format", "json")
    first = json.loads(out)["quotes"][0]
    assert (status, first["text"]) == (0, ARTICLES["Mulch"][0])
    assert first["location"] == f"{wiki.url}/wiki/Mulch"
    assert len(wiki.calls) == 2
    assert re.fullmatch(r"Quoth/\S+ \(ann@example.org\)", wiki.calls[0].headers["User-Agent"])


@pytest.mark.parametrize("has_extracts", [True, False])
def test_any_wiki_is_cited_by_section(wiki, has_extracts):
    wiki.has_extracts, wiki.routes["/api.php"] = has_extracts, wiki.routes["/en/w/api.php"]
    spec = f"mediawiki:{wiki.url}/wiki/Main_Page"
    assert len(open_service(spec).search(Query(terms=("mulch",)))) == 2
    answer = quoth.ask("Why does mulch keep soil moist?", search=spec)
    assert (USE, f"{wiki.url}/wiki/Mulch#Uses_of_mulch") in [
        (quote.text, quote.location) for quote in answer.quotes
    ]


def test_a_lagging_wiki_is_waited_for_and_its_errors_are_told(wiki, slept):
    lag = 200, {"Retry-After": 7}, {"error": {"code": "maxlag", "info": "Waiting"}}
    denied = {"error": {"code": "readapidenied", "info": "You need read permission."}}
    wiki.in_turn("/en/w/api.php", lag, denied)
    with pytest.raises(ServiceError, match="readapidenied: You need read permission"):
        quoth.ask("What is mulch?", search="wikipedia")
    assert 3 < sum(slept) <= 7.1


@pytest.mark.parametrize(
    ("spec", "message"),
    [
        ("bing", "no service is called 'bing': choose from mediawiki"),
        ("https://a:hunter2@a.test", "say which service"),
        ("searxng", "needs an address"),
        ("searxng:a:hunter2@a.test", "not a valid"),
        ("wikipedia:a.test/", "language code"),
        ("stackexchange", "name one Stack Exchange site"),
    ],
)
def test_a_mistyped_service(command, spec, message):
    status, _, err = command("ask", QUESTION, "--search", spec)
    assert status == 2 and message in err and "hunter2" not in err


def test_a_question_is_never_a_services_syntax():
    typed = '!!g :fr <3 Why -not site:a.test "C++" OR [java] हिन्दी?'
    assert plain(typed) == "g fr 3 why not site a.test c++ or java हिन्दी"


def test_dates_places_and_phrases_keep_whole_threads():
    page = Document(id="a.test/p", text="Tea is a drink.", date="2026-03")
    opener = Document(id="b.test/q", thread="b.test/q", text="Tea?", date="2026-01-05T10:00:00")
    post = Document(id="b.test/a", thread="b.test/q", text="Tea is\na leaf.", date="2026-09-01")
    found = [page, opener, post, page]
    assert wanted(found, Query(since="2026-03-09")) == [page]
    assert wanted(found, Query(until="2026-02-01")) == [opener, post]
    assert wanted(found, Query(phrases=("tea is a leaf",))) == [opener, post]
    assert wanted(found, Query(within=("a.test",))) == wanted(found, Query(limit=1)) == [page]
