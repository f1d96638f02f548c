import io
import json

import pytest

from quoth.document import BlockKind
from quoth.errors import ReadError
from quoth.readers import discourse, read_stream

ISSUE = "https://github.com/ann/pump/issues/4"


def read(*pages):
    text = "".join(page if isinstance(page, str) else json.dumps(page) for page in pages)
    return list(read_stream("a.json", io.BytesIO(text.encode())))


def test_plain_documents():
    assert [d.text for d in read([{"text": "One."}, {"html": "<p>Two.</p>"}])] == ["One.", "Two."]
    assert read({"title": "A", "text": "One."})[0].title == "A"


def test_stack_exchange():
    answer = {"answer_id": 8, "question_id": 7, "body_markdown": "Use &#39;oil&#39;.", "score": 2}
    question = {
        "question_id": 7,
        "title": "Nuts &amp; bolts",
        "link": "https://diy.example.org/questions/7/nuts",
        "body": "<p>Stuck.</p>",
        "answer_count": 3,
        "accepted_answer_id": 8,
        "creation_date": 86400,
        "answers": [answer | {"comments": [{"comment_id": 8, "body": "Thanks."}]}],
    }
    opener, reply, remark = read({"items": [question]})
    assert (opener.title, opener.unread_posts) == ("Nuts & bolts", 2)
    assert opener.date == "1970-01-02T00:00:00+00:00"
    assert (reply.text, reply.url, reply.accepted) == (
        "Use 'oil'.",
        "https://diy.example.org/a/8",
        True,
    )
    assert (remark.reply_to, remark.comment) == (reply.id, True)


def test_discourse():
    quote = '<aside class="quote" data-post="9"><div class="title">bo:</div><blockquote>Why?'
    posts = [
        {"post_number": 1, "cooked": "<p>It leaks.</p>"},
        {"post_number": 2, "cooked": "<p>Closed.</p>", "post_type": 3},
        {"post_number": 3, "cooked": "<p>Spam.</p>", "hidden": True},
        {
            "post_number": 5,
            "cooked": quote + "</blockquote></aside><p>The seal.</p>",
            "accepted_answer": True,
            "score": 88.2,
            "actions_summary": [{"id": 2, "count": 3}],
        },
    ]
    topic = {"id": 6, "title": "Leak", "post_stream": {"posts": posts, "stream": [*range(9)]}}
    opener, reply = discourse.documents(topic, "forum", "https://forum.example.org")
    assert (opener.opens_thread, opener.unread_posts) == (True, 5)
    assert (reply.url, reply.score, reply.accepted) == ("https://forum.example.org/t/6/5", 3, True)
    assert reply.text == "Why?\n\nThe seal."
    assert [block.kind for block in reply.blocks] == [BlockKind.QUOTED, BlockKind.PARAGRAPH]
    assert [d.id for d in read(topic)] == ["a.json#6/1", "a.json#6/5"]


def test_github():
    issue = {"html_url": ISSUE, "title": "Leak", "body": None, "comments": 3}
    comment = {
        "html_url": f"{ISSUE}#issuecomment-1",
        "body": "<!-- template -->\nThis is **stale**.",
        "user": {"login": "sweeper", "type": "Bot"},
        "reactions": {"+1": 3, "-1": 1},
    }
    assert read({"items": [issue]})[0].unread_posts == read(issue)[0].unread_posts == 3
    [alone] = read([comment])
    assert (alone.thread, alone.unread_posts, alone.score) == (ISSUE, 1, 2)
    assert (alone.text, alone.author) == ("This is stale.", "sweeper[bot]")
    assert [(d.title, d.unread_posts) for d in read([comment], issue)] == [("Leak", 2), ("Leak", 0)]


def test_reddit():
    def listing(*children):
        return {"kind": "Listing", "data": {"children": children}}

    def comment(key, parent, **fields):
        return {"kind": "t1", "data": {"id": key, "link_id": "t3_q", "parent_id": parent} | fields}

    post = {"name": "t3_q", "title": "Tea?", "selftext": "Which?", "num_comments": 9}
    inner = comment("b", "t1_a", body="Black &amp; strong.")
    comments = listing(
        comment("a", "t3_q", body_html="&lt;p&gt;Green.&lt;/p&gt;", replies=listing(inner)),
        comment("c", "t3_q", body="[deleted]"),
        {"kind": "more", "data": {}},
    )
    opener, first, second = read([listing({"kind": "t3", "data": post}), comments])
    assert (opener.opens_thread, opener.unread_posts) == (True, 6)
    assert (first.text, first.reply_to) == ("Green.", opener.id)
    assert (second.text, second.reply_to) == ("Black & strong.", first.id)


def test_a_formula_in_an_extract_is_given_once():
    extract = "Its area is \n  \n    \n      a\n    \n    {\\displaystyle a^2}\n  \n in all."
    [page] = read({"query": {"pages": [{"title": "Square", "extract": extract}]}})
    assert page.text == "Its area is a^2 in all."


def test_mediawiki():
    page = {"title": "Peat", "extract": "Peat is [[soil]].\n\n\n== Uses ==\n* Fuel\n\n== Notes =="}
    for pages in ([page, {"title": "Gone", "missing": True}], {"1": page}):
        [peat] = read({"query": {"pages": pages}})
        assert peat.text == "Peat is [[soil]].\n\nUses\n\n* Fuel"
        assert peat.blocks[1].kind is BlockKind.HEADING
    [hit] = read(
        {"query": {"search": [{"title": "Bog", "snippet": "holds <span>peat</span> and"}]}}
    )
    assert hit.text == "… holds peat and …"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ({"name": "pump", "version": 1}, "neither documents"),
        ([1, 2], "neither documents"),
        ({"error_id": 502, "error_message": "too many requests"}, "too many requests"),
        ({"items": [{"question_id": 1}]}, "withbody"),
        ('[{"text": "One."}, {"te', "truncated"),
        ('[{"text": oops}]', "a.json:1: not valid JSON"),
        ("[" * 100_000, "nested"),
        ("9" * 5000, "thousands of digits"),
        ({"items": [{"question_id": 1, "body": 5}]}, r"items\[0\].body: Expected `str"),
        ({"items": [{"question_id": 1, "creation_date": 1e300}]}, "creation_date"),
        ({"post_stream": {"posts": [{}]}}, "missing .*post_number"),
        ({"url": ISSUE, "body": "", "title": 1.5}, "title: Expected `str`"),
        ({"kind": "Listing", "data": {"children": [{"kind": "t1"}]}}, "missing .*data"),
        ({"query": {"pages": [{"title": []}]}}, "title: Expected `str`"),
    ],
    ids=range(14),
)
def test_causes_are_named(content, cause):
    with pytest.raises(ReadError, match=cause):
        read(content)


def test_a_reply_may_hold_nulls_and_half_an_emoji():
    [issue] = read({"url": ISSUE, "title": "Leak\xa0\ud83d", "body": "Wet.", "labels": None})
    assert (issue.title, issue.tags) == ("Leak ?", ())
