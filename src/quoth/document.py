"""A document and its structure. These are pure values: readers make them, nothing changes them."""

from enum import IntEnum
from typing import Literal

from msgspec import Struct


class BlockKind(IntEnum):
    """Libraries store these numbers, so add kinds only at the end."""

    PARAGRAPH = 0
    HEADING = 1
    ITEM = 2  # the first paragraph of a list item, without its bullet or number
    TERM = 3  # what a description describes: an option, a signature, a glossary word
    CODE = 4
    ROW = 5  # a table row, its cells joined by " | "
    QUOTED = 6  # someone else's words inside a post: a quoted reply or a signature
    CAPTION = 7  # of a figure or a table, or a table's header row
    # These stand nowhere in the text, so they are rows of the sentence table but never blocks.
    TITLE = 8
    INDEX = 9


Notice = Literal["", "note", "warning", "deprecated", "version"]
MarkKind = Literal["code", "strong", "emphasis", "link", "index"]


class Block(Struct, frozen=True, omit_defaults=True, gc=False):
    """A stretch of a document's text. Blocks come in reading order and never overlap.

    They form a tree: `parent` is the index of the earlier heading, term or item that the block
    sits directly under, or -1. A description is the blocks under its term.
    """

    kind: BlockKind
    start: int
    end: int
    parent: int = -1
    level: int = 0  # a heading's, from 1
    list_start: int = -1  # for an item, the index of its list's first item
    ordered: bool = False  # whether an item's list is numbered
    notice: Notice = ""  # the kind of call-out that holds the block
    anchor: str = ""  # the URL fragment of this block; blocks under it inherit it
    line: int = 0  # where the block starts in its file, from 1; its line breaks are the file's
    page: int = 0  # from 1


class Mark(Struct, frozen=True, omit_defaults=True, gc=False):
    """Inline markup over `text[start:end]`.

    A link's `target` is its address as written, or the linked title in a wiki. An index mark
    is empty, and its `target` is the hidden index entry that points to its place.
    """

    kind: MarkKind
    start: int
    end: int
    target: str = ""


class Crumb(Struct, frozen=True, gc=False):
    """A heading or a term that stands above an excerpt."""

    kind: BlockKind
    text: str
    anchor: str = ""


class Document(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """Something to quote from. Give `text` or `html`; every other field is optional.

    Each post of a thread is one document. The post that opens a thread has the thread's name
    as its `id`; the others name it in `thread` too, and what they answer in `reply_to`.
    """

    id: str = ""
    title: str = ""
    text: str = ""
    html: str = ""
    url: str = ""
    author: str = ""
    date: str = ""  # ISO 8601
    language: str = ""  # ISO 639-1; told from the text if empty
    thread: str = ""
    reply_to: str = ""
    score: float | None = None  # votes
    accepted: bool = False
    comment: bool = False  # a remark on a post, where the forum tells those from answers
    unread_posts: int = 0  # on a thread's first saved post: how many were not saved
    tags: tuple[str, ...] = ()  # a thread's tags, a wiki page's categories
    aliases: tuple[str, ...] = ()  # other titles, such as a wiki's redirects

    # Readers fill these.
    path: str = ""
    blocks: tuple[Block, ...] = ()
    marks: tuple[Mark, ...] = ()  # ordered by start

    # An excerpt, such as one section from a library, keeps the id of the whole document.
    is_excerpt: bool = False
    offset: int = 0  # where its text starts in the whole text
    trail: tuple[Crumb, ...] = ()  # what stands above it, the outermost first

    @property
    def is_post(self) -> bool:
        return bool(self.thread or self.reply_to or self.accepted) or self.score is not None

    @property
    def opens_thread(self) -> bool:
        return bool(self.thread) and self.id == self.thread
