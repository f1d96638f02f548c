"""Makes a thread of its posts."""

import re
from collections.abc import Iterable
from functools import cache
from html import escape

from markdown_it import MarkdownIt
from msgspec.structs import replace

from quoth.document import BlockKind, Document
from quoth.readers.given import structured
from quoth.readers.quotations import ATTRIBUTION, Quotations

_INLINE_MARKUP = re.compile(r"[`*_\[\\]")
_SIGNATURE = re.compile(
    r"--(\s.{0,60})?$|Sent from (my \w+|\w+ for \w+)[\w ]{0,30}\.?$"
    r"|(—\s)?(Reply to this email directly|You are receiving this because)"
)
SIGNATURE_BLOCKS = 3  # a signature is among a post's last blocks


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
    quotations, title = Quotations(), " ".join(title.split())
    parsed = {}
    for post in sorted(unique.values(), key=lambda post: (post.id != name, post.date)):
        post = quotations.judged(replace(post, thread=name))
        document = _with_signature(structured(replace(post, title=title)))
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
        if signed or (introduces and ATTRIBUTION.fullmatch(" ".join(text.split()))):
            blocks[index] = replace(block, kind=BlockKind.QUOTED)
    return replace(post, blocks=tuple(blocks))
