"""What a library stores. A change here that old libraries cannot follow needs a new `FORMAT`."""

import re
from collections.abc import Iterable
from enum import IntEnum
from functools import cache
from hashlib import blake2b

import tantivy
from msgspec import Struct

from quoth.document import Block, BlockKind, Mark
from quoth.text.languages import ENGLISH

FORMAT = 1
GIVEN = 0  # the edition of documents that came from no file or address
VECTOR_FIELDS = tuple(f"vector{number}" for number in range(6))


class Trait(IntEnum):
    """The bits of a piece's `traits`. Those from WORD up count its words."""

    OPENING = 1
    CHANGE_LOG = 2
    REPLY = 4
    HTML = 8
    PLAIN = 16  # from a text file, which may be the source of a page
    WORD = 256


class Ancestor(Struct, frozen=True, array_like=True, gc=False):
    """A block of an earlier piece that a piece's blocks sit under."""

    kind: BlockKind
    text: str
    anchor: str
    parent: int


class Span(Struct, frozen=True, array_like=True, gc=False):
    """Some consecutive pieces of a document, and their length in characters."""

    first: int
    last: int
    length: int


class Piece(Struct, frozen=True, array_like=True, gc=False):
    """A passage as it is stored, with any bare headings before it.

    A document's pieces add up to it exactly. Offsets and block numbers are the whole document's.
    """

    number: int
    start: int
    text: str
    first_block: int
    blocks: tuple[Block, ...]  # those that start here
    marks: tuple[Mark, ...]
    ancestors: dict[int, Ancestor]
    continued: Block | None  # the rest of a long block that an earlier piece starts
    # Its section, that with its subsections, the enclosing section, and the document.
    spans: tuple[Span, Span, Span, Span]


class Source(Struct, frozen=True, tag=True):
    """A file, a folder or an address that the user added."""

    name: str
    exclude: tuple[str, ...] = ()


class Entry(Struct, frozen=True, tag=True):
    """One file or page, as it was last read. Its pieces carry its `edition`."""

    name: str
    sources: tuple[str, ...]
    edition: int
    stamp: str = ""  # size and times: while they stay the same, the file is not opened
    checksum: str = ""
    device: int = 0
    documents: int = 0
    complete: bool = True  # false while a large file is being read


class State(Struct, frozen=True, tag=True):
    fingerprint: str  # of the tokenizer and the vectors that made the searchable fields
    next_serial: int = 1
    languages: tuple[str, ...] = ()


def files_by_source(entries: Iterable[Entry]) -> dict[str, list[str]]:
    files: dict[str, list[str]] = {}
    for entry in entries:
        for source in entry.sources:
            files.setdefault(source, []).append(entry.name)
    return files


@cache
def schema() -> tantivy.Schema:
    builder = tantivy.SchemaBuilder()
    # Terms arrive ready-made, since tantivy's own tokenizers fail on many scripts.
    builder.add_text_field("text", tokenizer_name="whitespace")
    for name in ("id", "place", "thread", "name", "link", "role", "key"):
        builder.add_text_field(name, tokenizer_name="raw", index_option="basic")
    # The pieces of a document have consecutive serial numbers.
    for name in ("serial", "edition"):
        builder.add_unsigned_field(name, indexed=True, fast=True)
    for name in ("date", "digest", "group", "traits", *VECTOR_FIELDS):
        builder.add_unsigned_field(name, fast=True)
    # A first piece also has the `head`: its document without text, blocks and marks; and
    # the `language` that its text was found to be in.
    for name in ("piece", "head", "language", "note"):
        builder.add_bytes_field(name, stored=True)
    return builder.build()


def term(field: str, value: str | int) -> tantivy.Query:
    return tantivy.Query.term_query(schema(), field, value, "freq")


def any_term(field: str, values: list[str] | list[int]) -> tantivy.Query:
    return tantivy.Query.term_set_query(schema(), field, values)


def date_number(date: str) -> int:
    """An ISO date or time as a number that sorts as it does, or 0."""
    found = re.match(r"(\d{4})-?(\d\d)?-?(\d\d)?[T ]?(\d\d)?:?(\d\d)?:?(\d\d)?", date, re.ASCII)
    if not found:
        return 0
    return int(
        "".join(part or ("01" if at < 3 else "00") for at, part in enumerate(found.groups()))
    )


def digest(text: str) -> int:
    return int.from_bytes(blake2b(text.encode(), digest_size=8).digest()) >> 1


def term_prefix(language: str) -> str:
    """Keeps languages apart: a few French pages must not give English words their French stems."""
    return "" if language == ENGLISH else f"{language}:"


def heading_term(terms: Iterable[str]) -> str:
    """One term that stands for a whole heading, given the terms of its content words."""
    return "=" + "+".join(sorted(set(terms)))


def derived_term(word: str, stem: str) -> str:
    """Tells "selectivity" from "select", whose stem it has. Empty for a mere inflection."""
    ending = word.removesuffix("s")[len(stem) :]
    is_derived = len(ending) > 1 and not ending.endswith(("ed", "ing", "ly"))
    return f"~{stem}{ending[:3]}" if is_derived else ""


def name_key(title: str) -> str:
    return " ".join(title.replace("_", " ").casefold().split())
