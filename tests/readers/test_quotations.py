import io
import json

import pytest

from quoth.errors import LimitError
from quoth.readers import prepare, quotations, read_stream
from quoth.readers.records import document_from

SAID, CITED = "Leave the lid open all night.", "Descale the appliance every month."
POSTS = [
    {"id": "a", "thread": "a", "text": SAID},
    {"id": "b", "thread": "b", "html": f"<p>{CITED}</p>"},
    {"id": "c", "thread": "a", "html": f"<blockquote>{SAID}</blockquote><BLOCKQUOTE>{CITED}"},
]


def from_request(posts):
    return prepare(map(document_from, posts))


def from_file(posts):
    return list(read_stream("a.jsonl", io.BytesIO("\n".join(map(json.dumps, posts)).encode())))


def kinds(post):
    return [block.kind.name for block in post.blocks]


@pytest.mark.parametrize("read", [from_request, from_file])
def test_only_what_its_own_thread_said_is_a_reply(read):
    assert kinds(read(POSTS)[2]) == ["QUOTED", "PARAGRAPH"]


def test_the_stalest_thread_is_forgotten_first(monkeypatch):
    monkeypatch.setattr(quotations, "MEMORY", 1000)
    others = [{"thread": f"t{number}", "text": "Yes."} for number in range(10)]
    assert kinds(from_file([POSTS[0], *others[:3], POSTS[2]])[-1])[0] == "QUOTED"
    assert kinds(from_file([POSTS[0], *others, POSTS[2]])[-1])[0] == "PARAGRAPH"


def test_a_posts_nesting_is_limited():
    with pytest.raises(LimitError):
        from_request([{"thread": "a", "html": "<blockquote>" * 30_000}])
