"""Tells a quoted reply from material that a poster cites."""

import re
from collections import OrderedDict

from msgspec.structs import replace
from selectolax.lexbor import LexborHTMLParser, LexborNode

from quoth.document import Document
from quoth.readers.html.names import CITED
from quoth.readers.html.tree import tree_of

SHINGLE = 4  # words; a quotation is another post's if half of its runs this long are there
MEMORY = 10_000_000  # characters of earlier posts; past this, the stalest threads are forgotten

_WORD = re.compile(r"[\u2e80-\u9fff]|[^\W\u2e80-\u9fff]+")
_BLOCKQUOTE = re.compile("<blockquote", re.IGNORECASE)
_OVERHEAD = 100  # characters that a post counts for beside its text
ATTRIBUTION = re.compile(r"(On .{5,200}\d.{1,200}|@\S{1,60}|.{1,80}@\S{1,80}) (wrote|writes|said):")


class _Thread:
    """What a thread has said so far. Most never quote, so posts are only read when one does."""

    def __init__(self) -> None:
        self.size = 0
        self.unread: list[Document] = []
        self._spoken: set[int] = set()

    def spoken(self) -> set[int]:
        for post in self.unread:
            words = _words(f"{post.title} {post.text} {post.html and _unquoted(post.html)}")
            for size in range(2, SHINGLE + 1):
                self._spoken |= _shingles(words, size)
        self.unread.clear()
        return self._spoken


class Quotations:
    """Takes posts in the order in which they were written. Threads may be interleaved."""

    def __init__(self) -> None:
        self._threads: OrderedDict[str, _Thread] = OrderedDict()
        self._size = 0

    def judged(self, post: Document) -> Document:
        """`post`, with each blockquote that repeats no earlier post flagged as its own material."""
        thread = self._threads.get(post.thread) or self._threads.setdefault(post.thread, _Thread())
        self._threads.move_to_end(post.thread)
        if post.is_post and _BLOCKQUOTE.search(post.html):
            thread.unread.append(Document(title=post.title))
            post = replace(post, html=_flagged(post.html, thread.spoken()))
        size = _OVERHEAD + len(post.text) + len(post.html)
        thread.unread.append(post)
        thread.size += size
        self._size += size
        while self._size > MEMORY:
            self._size -= self._threads.popitem(last=False)[1].size
        return post


def _flagged(source: str, spoken: set[int]) -> str:
    tree = tree_of(source)
    cited = [node for node in _outermost(tree) if not _is_reply(node, spoken)]
    for node in cited:
        node.attrs[CITED] = ""
    return (cited and tree.body and tree.body.inner_html) or source


def _unquoted(source: str) -> str:
    tree = tree_of(source)
    for node in _outermost(tree):
        node.remove()
    return tree.root.text(separator=" ") if tree.root else ""


def _outermost(tree: LexborHTMLParser) -> list[LexborNode]:
    """A quotation inside another is always someone else's."""
    return tree.css("blockquote:not(blockquote blockquote)")


def _is_reply(quotation: LexborNode, spoken: set[int]) -> bool:
    parent, before = quotation.parent, quotation.prev
    if parent and "data-post" in parent.attributes:
        return True
    if before and not before.text().strip():
        before = before.prev
    if before and ATTRIBUTION.fullmatch(" ".join(before.text().split())):
        return True
    words = _words(quotation.text(separator=" "))
    shingles = _shingles(words, min(SHINGLE, len(words)))
    return bool(shingles) and 2 * len(shingles & spoken) >= len(shingles)


def _words(text: str) -> list[str]:
    return _WORD.findall(text.lower())


def _shingles(words: list[str], size: int) -> set[int]:
    return set(map(hash, zip(*(words[start:] for start in range(size)), strict=False)))
