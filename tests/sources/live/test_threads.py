import gzip
import json
import time

import pytest

import quoth
from quoth import Url
from quoth.errors import ServiceError
from quoth.sources.web import read_results, read_url

COOKING = "https://cooking.stackexchange.com"
ADVICE = "Soak the burnt pan in hot water with baking soda overnight."


@pytest.fixture
def exchange(site, monkeypatch):
    """Stack Exchange's API, with one question that has 130 answers."""
    monkeypatch.setenv("QUOTH_STACKEXCHANGE_API", f"{site.url}/2.3")
    question = {"question_id": 7, "answer_count": 130, "link": f"{COOKING}/questions/7/pan"}
    question |= {"title": "How do I clean a burnt pan?", "body": "<p>My pan is burnt.</p>"}
    answers = [
        {"answer_id": n, "question_id": 7, "score": 230 - n, "body": f"<p>{ADVICE}</p>"}
        for n in range(100, 230)
    ]
    comments = [{"comment_id": 5, "post_id": 229, "body": "It worked."}]

    def reply(call):
        method, ids, *part = call.path.split("/")[2:]
        if part == ["comments"]:
            assert len(ids.split(";")) <= 100
            items = [comment for comment in comments if str(comment["post_id"]) in ids.split(";")]
        elif method == "search":
            items = [question] * ({*call["q"].split()} <= {"clean", "burnt", "pan"})
        elif method == "answers":
            items = [answer for answer in answers if str(answer["answer_id"]) == ids]
        else:
            items = (answers if part else [question]) * (ids == "7")
        assert call["filter"] == "withbody" and call["site"].startswith("cooking")
        size, number = int(call["pagesize"] or 30), int(call["page"] or 1)
        page = {
            "items": items[(number - 1) * size :][:size],
            "has_more": len(items) > number * size,
        }
        page |= {"backoff": 10} if part == ["answers"] and number == 1 else {}
        return 200, {"Content-Encoding": "gzip"}, gzip.compress(json.dumps(page).encode())

    site.routes["*"] = reply
    return site


@pytest.mark.parametrize("path", ["/questions/7/pan", "/q/7", "/a/105/33"])
def test_a_question_is_read_whole_and_backoff_is_obeyed(exchange, slept, path):
    posts = read_url(COOKING + path)
    assert (len(posts), posts[0].id, posts[0].unread_posts) == (132, f"{COOKING}/q/7", 0)
    assert (posts[-1].text.strip(), posts[-1].reply_to) == ("It worked.", f"{COOKING}/a/229")
    assert max(slept) > 5


def test_a_deleted_question(exchange):
    with pytest.raises(ServiceError, match="no such post"):
        read_url(f"{COOKING}/q/8")


def test_searching_a_site_loosens_the_words(exchange, slept):
    answer = quoth.ask("How do I clean a burnt pan?", search="stackexchange:cooking")
    assert (answer.kind, answer.quotes[0].text) == ("thread", ADVICE)
    assert answer.quotes[0].location.startswith(f"{COOKING}/a/")
    source = quoth.Collection(search="stackexchange:cooking").shelf.sources[0]
    assert source.search(quoth.query.Query(terms=("burnt", "pan", "quickly")))
    assert not source.search(quoth.query.Query(terms=("ferry",)))


def test_a_spent_quota_is_an_error_without_the_key(exchange, monkeypatch, command):
    monkeypatch.setenv("QUOTH_STACKEXCHANGE_KEY", "hunter2((")
    fault = {"error_id": 502, "error_name": "throttle_violation"}
    exchange.routes["*"] = lambda call: (400, {}, fault | {"error_message": f"no {call['key']}"})
    status, _, err = command("ask", "How do I clean a pan?", "--search", "stackoverflow")
    assert status == 2 and err.endswith("throttle_violation: no ***\n")


@pytest.fixture
def hub(site, other, monkeypatch):
    """GitHub's API, with an issue that was moved and has three pages of comments."""
    monkeypatch.setenv("QUOTH_GITHUB_URL", site.url)
    monkeypatch.setenv("QUOTH_GITHUB_TOKEN", "hunter2")
    link, route = f"{site.url}/ann/pans/issues/9", "/api/v3/repositories/1/issues/9"

    def comments(call):
        number = int(call["after"] or 0)
        items = [
            {"html_url": f"{link}#issuecomment-{n}", "body": ADVICE, "user": {"login": f"u{n}"}}
            for n in range(number, min(number + int(call["per_page"]), 250))
        ]
        onward = f'<{site.url}{call.path}?per_page=100&after={number + 100}>; rel="next"'
        return 200, {"Link": onward} if number < 200 else {}, items

    site.routes |= {
        "/api/v3/repos/ann/pots/issues/3": (301, {"Location": route}, ""),
        route: {"html_url": link, "title": "Burnt pan", "body": None, "comments": 250},
        f"{route}/comments": comments,
    }
    site.issue = f"{site.url}/ann/pots/issues/3"
    return site


def test_an_issue_is_read_whole(hub):
    posts = read_url(f"{hub.issue}#issuecomment-4")
    assert (len(posts), posts[0].title, posts[0].unread_posts) == (251, "Burnt pan", 0)
    assert {call.headers["Authorization"] for call in hub.calls} == {"Bearer hunter2"}
    assert "#issuecomment-" in quoth.summarize(Url(hub.issue)).quotes[0].location


def test_an_issue_that_a_search_found_is_read_without_the_token(hub):
    assert read_results([hub.issue], "a search")
    assert not any("Authorization" in call.headers for call in hub.calls)


def test_the_token_does_not_follow_a_link_elsewhere(hub, other, monkeypatch):
    monkeypatch.setenv("QUOTH_ALLOW_HOSTS", other.host)
    onward = {"Link": f'<{other.url}/more>; rel="next"'}
    hub.routes["/api/v3/repositories/1/issues/9/comments"] = 200, onward, []
    other.routes["/more"] = []
    assert read_url(hub.issue)[0].unread_posts == 250
    assert "Authorization" not in other.calls[0].headers


def test_githubs_rate_limit(hub):
    spent = {"X-RateLimit-Remaining": 0, "X-RateLimit-Reset": int(time.time()) + 1800}
    hub.routes = {"*": (403, spent, {"message": "API rate limit exceeded"})}
    with pytest.raises(ServiceError, match=r"rate limited; try again in \d+ minutes"):
        read_url(hub.issue)


@pytest.fixture
def forum(site):
    """Discourse in a folder, with a topic of 50 posts."""
    posts = {
        900 + n: {"id": 900 + n, "post_number": n, "topic_id": 4, "cooked": f"<p>Post {n}.</p>"}
        for n in range(1, 51)
    }
    stream = {"posts": [*posts.values()][:20], "stream": [*posts]}
    site.routes["/talk/t/4.json"] = {"id": 4, "title": "Pans", "post_stream": stream}
    site.routes["/talk/t/4/posts.json"] = lambda call: {
        "post_stream": {"posts": [posts[int(n)] for n in call.query["post_ids[]"][:20]]}
    }
    return site


@pytest.mark.parametrize("path", ["t/pans/4", "t/4", "t/4/31", "t/10-pans/4/31?u=ann"])
def test_a_topic_is_read_whole(forum, path):
    posts = read_url(f"{forum.url}/talk/{path}")
    assert [post.url for post in posts] == [f"{forum.url}/talk/t/4/{n}" for n in range(1, 51)]


def test_a_short_link_to_a_topic(forum):
    forum.routes["/s"] = 302, {"Location": "/talk/t/pans/4"}, ""
    assert len(read_url(f"{forum.url}/s")) == 50


def test_a_forums_key_goes_to_that_forum_alone(forum, other, monkeypatch):
    monkeypatch.setenv("QUOTH_DISCOURSE_KEY", "hunter2")
    for own, sent in ((other, None), (forum, "hunter2")):
        monkeypatch.setenv("QUOTH_DISCOURSE_URL", own.url)
        read_url(f"{forum.url}/talk/t/4")
        assert forum.calls[-1].headers["Api-Key"] == sent


def test_a_private_topic_says_so(forum):
    refusal = {"errors": ["You need to be logged in."], "error_type": "not_logged_in"}
    forum.routes["/talk/t/4.json"] = 403, {}, refusal
    with pytest.raises(ServiceError, match="403 Forbidden: You need to be logged in"):
        read_url(f"{forum.url}/talk/t/4")


def test_an_address_that_only_looks_like_a_topic_is_a_page(site, kettle):
    site.routes["/t/kettles/4"] = kettle
    assert read_url(f"{site.url}/t/kettles/4")[0].title == "Kettle care"
