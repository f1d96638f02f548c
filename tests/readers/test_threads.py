import pytest

from quoth.document import BlockKind, Document
from quoth.readers.threads import markdown_html, thread

QUESTION = "My sourdough starter smells of paint. Is it dead?"


def quoted(*replies):
    """What the last reply holds of other people's words."""
    bodies = enumerate((QUESTION, *replies))
    post = thread("0", "Starter", [Document(id=str(n), html=markdown_html(b)) for n, b in bodies])[
        -1
    ]
    return [post.text[b.start : b.end] for b in post.blocks if b.kind is BlockKind.QUOTED]


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        ("> Is it dead?\n\nNo.", ["Is it dead?"]),
        ("The book says:\n\n> Feed a hungry starter twice a day.", []),
        ("> Is it dead?\n\nNo:\n\n> Feed it twice a day.", ["Is it dead?"]),
        ("Feed it.\n\nSent from my phone", ["Sent from my phone"]),
        (
            "Feed it.\n\nOn Fri, 1 May 2026, Ann wrote:\n> An unsaved post.",
            ["On Fri, 1 May 2026, Ann wrote:", "An unsaved post."],
        ),
    ],
)
def test_only_replies_and_signatures_are_quoted(reply, expected):
    assert quoted(reply) == expected


def test_two_posts_may_cite_one_manual():
    assert quoted(*["See:\n\n> Feed a hungry starter twice a day."] * 2) == []


def test_a_reply_to_an_empty_post_answers_the_opener():
    posts = [Document(id="q"), Document(id="a"), Document(id="b", html="Yes.", reply_to="a")]
    assert [(d.id, d.reply_to) for d in thread("q", "", posts)] == [("q", ""), ("b", "q")]
