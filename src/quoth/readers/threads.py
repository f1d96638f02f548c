"""Makes a thread of its posts, and tells a quoted reply from material that a poster cites."""

import re
from collections.abc import Iterable
from datetime import UTC, datetime
from functools import cache
from html import escape
from typing import Any

from markdown_it import MarkdownIt
from msgspec.structs import replace
from selectolax.lexbor import LexborHTMLParser, LexborNode

from quoth.document import BlockKind, Document
from quoth.readers.given import structured

SHINGLE = 4  # words; a quotation is another post's if half of its runs this long are there

_WORD = re.compile(r"[\u2e80-\u9fff]|[^\W\u2e80-\u9fff]+")
_INLINE_MARKUP = re.compile(r"[`*_\[\\]")
_BLOCKQUOTE = re.compile(r"<(/?)blockquote[^<>]*>")
_ATTRIBUTION = re.compile(
    r"(On .{5,200}\d.{1,200}|@\S{1,60}|.{1,80}@\S{1,80}) (wrote|writes|said):"
)
_SIGNATURE = re.compile(
    r"--(\s.{0,60})?$|Sent from (my \w+|\w+ for \w+)[\w ]{0,30}\.?$"
    r"|(—\s)?(Reply to this email directly|You are receiving this because)"
)
SIGNATURE_BLOCKS = 3  # a signature is among a post's last blocks


def timestamp(seconds: Any) -> str:
    """A service's time since 1970 in ISO 8601."""
    return datetime.fromtimestamp(float(seconds), UTC).isoformat("T", "seconds") if seconds else ""


def markdown_html(source: str, *, inline: bool = False) -> str:
    """A post written in Markdown, as HTML. `inline` is for remarks that allow no blocks or tags."""
    if inline and not _INLINE_MARKUP.search(source):
        return escape(source)
    return _markdown(inline).render(source)


@cache
def _markdown(inline: bool) -> MarkdownIt:
    if inline:
        return MarkdownIt("zero").enable(["backticks", "emphasis", "escape", "link"])
    return MarkdownIt("commonmark").enable(["table", "strikethrough"])


def thread(name: str, title: str, posts: Iterable[Document], total: int = 0) -> list[Document]:
    """`posts`, which have `html` and come opener first, as the documents of thread `name`.

    `total` is how many posts the whole thread has. A post with no `reply_to`, or with one that
    names no post here, answers the opener. Replies without text are left out.
    """
    unique = {post.id: post for post in posts}
    spoken: set[tuple[str, ...]] = set()
    has_quotations = any("<blockquote" in post.html for post in unique.values())
    parsed = {}
    for post in sorted(unique.values(), key=lambda post: (post.id != name, post.date)):
        source = _keep_citations(post.html, spoken) if has_quotations else post.html
        document = _with_signature(structured(replace(post, html=source, thread=name, title=title)))
        if document.text.strip() or post.id == name:
            parsed[post.id] = document
    documents: list[Document] = []
    unread = max(total - len(unique), int(name not in unique))
    for key in unique:
        if key in parsed:
            post = parsed[key]
            reply_to = post.reply_to if post.reply_to in parsed else name
            documents.append(
                replace(post, reply_to="" if key == name else reply_to, unread_posts=unread)
            )
            unread = 0
    return documents


def _keep_citations(source: str, spoken: set[tuple[str, ...]]) -> str:
    """Unwrap each blockquote that repeats no earlier post. Adds the poster's words to `spoken`."""
    tree = LexborHTMLParser(source)
    quotations = tree.css("blockquote")
    cited = [node for node in quotations if not _is_reply(node, spoken)]
    for node in cited:
        node.attrs["data-cited"] = ""
    if cited and tree.body:
        source = _rename_cited(tree.body.inner_html or "")
    for node in reversed(quotations):
        node.remove()
    words = _words(tree.root)
    for size in range(2, SHINGLE + 1):
        spoken.update(_shingles(words, size))
    return source


def _rename_cited(source: str) -> str:
    """Make each flagged blockquote a plain division. `source` is well formed."""
    opened: list[bool] = []

    def rename(tag: re.Match) -> str:
        if tag[1]:
            return "</div>" if opened and opened.pop() else tag[0]
        opened.append("data-cited" in tag[0])
        return "<div>" if opened[-1] else tag[0]

    return _BLOCKQUOTE.sub(rename, source)


def _is_reply(quotation: LexborNode, spoken: set[tuple[str, ...]]) -> bool:
    parent, before = quotation.parent, quotation.prev
    if parent and (parent.tag == "blockquote" or "data-post" in parent.attributes):
        return True
    if before and not before.text().strip():
        before = before.prev
    if before and _ATTRIBUTION.fullmatch(" ".join(before.text().split())):
        return True
    words = _words(quotation)
    shingles = _shingles(words, min(SHINGLE, len(words)))
    return bool(shingles) and 2 * len(shingles & spoken) >= len(shingles)


def _words(node: LexborNode | None) -> list[str]:
    return _WORD.findall(node.text(separator=" ").lower()) if node else []


def _shingles(words: list[str], size: int) -> set[tuple[str, ...]]:
    return set(zip(*(words[start:] for start in range(size)), strict=False))


def _with_signature(post: Document) -> Document:
    """Mark a signature, and the line that introduces a quoted e-mail, as not the poster's words."""
    blocks, signed = list(post.blocks), False
    for index, block in enumerate(post.blocks):
        if block.kind is not BlockKind.PARAGRAPH:
            continue
        text, following = post.text[block.start : block.end], blocks[index + 1 : index + 2]
        if 0 < index >= len(blocks) - SIGNATURE_BLOCKS and _SIGNATURE.match(text):
            signed = True
        introduces = following and following[0].kind is BlockKind.QUOTED
        if signed or (introduces and _ATTRIBUTION.fullmatch(" ".join(text.split()))):
            blocks[index] = replace(block, kind=BlockKind.QUOTED)
    return replace(post, blocks=tuple(blocks))
