"""The sentence table: every sentence, heading and code block of some documents, as columns."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any, TypeVar

import numpy as np

from quoth.document import Block, BlockKind, Document
from quoth.text.languages import ENGLISH, language_of
from quoth.text.sentences import masked, split_sentences
from quoth.text.spans import opens_run, owners_of
from quoth.text.tokens import Tokens
from quoth.text.vectors import TermVectors
from quoth.text.words import count_words

T = TypeVar("T")

PASSAGE_LENGTH = 700  # characters, or about 110 words
_SPLIT_INTO_SENTENCES = frozenset({BlockKind.PARAGRAPH, BlockKind.ITEM, BlockKind.QUOTED})


def _among(*kinds: BlockKind) -> np.ndarray:
    return np.isin(np.arange(len(BlockKind)), kinds)


_NAMES = _among(BlockKind.HEADING, BlockKind.TERM, BlockKind.TITLE)
_QUOTABLE = _among(BlockKind.PARAGRAPH, BlockKind.ITEM, BlockKind.CODE, BlockKind.ROW)


class Table:
    """Rows are in reading order. Prose gives a row for each sentence, other blocks one each.

    A document's title, an excerpt's trail and hidden index entries are rows too, though they
    stand nowhere in the text. Only `quotable` rows may be quoted.

    Columns: `texts`; `document`, an index into `documents`; `start` and `end` in that document's
    text; `kind`; `block`, the first row of the row's block; and `parent`, the first row of the
    item, term, heading or title above it, or -1. The rest is computed when first used.

    NumPy takes microseconds to compare with an enum, so test one row's kind with `kinds[row]` and
    all rows' with `is_kind`.
    """

    def __init__(self, documents: Sequence[Document], *, sentences: bool = True) -> None:
        """Without `sentences`, only very long blocks are split. The passages stay the same."""
        self.documents = documents
        self._longest_unsplit = 0 if sentences else 2 * PASSAGE_LENGTH
        self.texts: list[str] = []
        self._blocks: dict[int, Block] = {}
        self._languages: list[tuple[str, int]] = []
        self._derived: dict[Callable, Any] = {}
        spans: list[int] = []
        blocks: list[int] = []
        for document in documents:
            self._add(document, spans, blocks)
        self.start, self.end = np.array(spans, np.int32).reshape(-1, 2).T
        firsts, kinds, parents = np.array(blocks, np.int32).reshape(-1, 3).T
        sizes = np.array([*blocks[3::3], len(self)], np.int32) - firsts
        self.block, self.kind, self.parent = (c.repeat(sizes) for c in (firsts, kinds, parents))
        self.kinds = self.kind.astype(np.uint8).tobytes()
        self.document = np.arange(len(documents)).repeat([n for _, n in self._languages])

    def _add(self, document: Document, spans: list[int], blocks: list[int]) -> None:
        text, texts, first_row = document.text, self.texts, len(self.texts)
        # An excerpt carries the language of its whole document, which is better evidence.
        language = (document.is_excerpt and document.language) or language_of(
            text, document.language
        )
        mask = ""

        def add_unseen(name: str, block: Block, parent: int) -> int:
            self._blocks[len(texts)] = block
            blocks.extend((len(texts), block.kind, parent))
            spans.extend((block.start, block.start))
            texts.append(name)
            return len(texts) - 1

        root = (
            add_unseen(document.title, Block(BlockKind.TITLE, 0, 0), -1) if document.title else -1
        )
        for crumb in document.trail:
            root = add_unseen(crumb.text, Block(crumb.kind, 0, 0, anchor=crumb.anchor), root)
        entries = [mark for mark in reversed(document.marks) if mark.kind == "index"]
        rows: list[int] = []
        for block in document.blocks:
            row, parent = len(texts), rows[block.parent] if block.parent >= 0 else root
            rows.append(row)
            self._blocks[row] = block
            blocks += (row, block.kind, parent)
            found = None
            if (
                block.kind in _SPLIT_INTO_SENTENCES
                and block.end - block.start > self._longest_unsplit
            ):
                mask = mask or masked(document)
                found = split_sentences(mask, block.start, block.end, language)
            found = found or [block.start, block.end]
            spans += found
            texts += [text[found[at] : found[at + 1]] for at in range(0, len(found), 2)]
            while entries and entries[-1].start <= block.end:
                entry = Block(BlockKind.INDEX, block.end, block.end)
                add_unseen(entries.pop().target, entry, row if _NAMES[block.kind] else parent)
        self._languages.append((language, len(texts) - first_row))

    def __len__(self) -> int:
        return len(self.texts)

    def is_kind(self, kind: BlockKind) -> np.ndarray:
        return self.kind == int(kind)

    def block_of(self, row: int) -> Block:
        return self._blocks[self.block.item(row)]

    def document_of(self, row: int) -> Document:
        return self.documents[self.document.item(row)]

    def language_of(self, row: int) -> str:
        return self._languages[self.document.item(row)][0]

    @cached_property
    def main_language(self) -> str:
        rows: dict[str, int] = {}
        for language, count in self._languages:
            rows[language] = rows.get(language, 0) + count
        return max(rows, key=rows.__getitem__, default=ENGLISH)

    def ancestors(self, row: int) -> list[int]:
        """The rows above `row`, the nearest first."""
        rows = []
        while (row := self.parent.item(row)) >= 0:
            rows.append(row)
        return rows

    def block_rows(self, row: int) -> range:
        """The rows of the block that holds `row`."""
        first = self.block.item(row)
        return range(first, int(self.block.searchsorted(first, "right")))

    def is_described(self, row: int) -> bool:
        """Whether the row is part of a term's description, such as an option's."""
        above = self.above.item(row)
        return above >= 0 and self.kinds[above] == BlockKind.TERM

    def words(self, row: int) -> int:
        """What the row costs of a budget."""
        return count_words(self.texts[row])

    @cached_property
    def tokens(self) -> Tokens:
        return Tokens(self.texts, self._languages)

    @cached_property
    def quotable(self) -> np.ndarray:
        """Whether the row is the document's own words, and no heading or mere punctuation."""
        return _QUOTABLE[self.kind] & (self.tokens.lengths > 0)

    @cached_property
    def is_prose(self) -> np.ndarray:
        """Whether the row is quotable and no code."""
        return self.quotable & ~self.is_kind(BlockKind.CODE)

    @cached_property
    def is_name(self) -> np.ndarray:
        """Whether the row is a title, a heading or a term."""
        return _NAMES[self.kind]

    @cached_property
    def notice(self) -> np.ndarray:
        """The kind of call-out that holds each row, as in `Block.notice`."""
        notices = np.zeros(len(self), "U10")
        for row, block in self._blocks.items():
            if block.notice:
                notices[row] = block.notice
        return notices[self.block]

    @cached_property
    def above(self) -> np.ndarray:
        """The nearest title, heading or term above each row, or -1."""
        above = self.parent.copy()
        while len(nested := ((above >= 0) & ~self.is_name[above]).nonzero()[0]):
            above[nested] = self.parent[above[nested]]
        return above

    @cached_property
    def owner(self) -> np.ndarray:
        """Like `above`, but a title, heading or term is its own owner."""
        return np.where(self.is_name, np.arange(len(self)), self.above)

    @cached_property
    def section(self) -> np.ndarray:
        """The first row of each row's section: a run of rows with one owner."""
        opens = opens_run(self.owner) | opens_run(self.document)
        return opens.nonzero()[0][opens.cumsum() - 1]

    @cached_property
    def document_offsets(self) -> np.ndarray:
        """Each document's first row, then the number of rows."""
        return self.document.searchsorted(np.arange(len(self.documents) + 1))

    @cached_property
    def passage_offsets(self) -> np.ndarray:
        """Each passage's first row, then the number of rows. Sections are cut into passages."""
        # Cutting falls between blocks, unless one block alone is longer than two passages.
        place = self.start[self.block]
        place = np.where(self.start - place > 2 * PASSAGE_LENGTH, self.start, place)
        part = (place - self.start[self.section]) // PASSAGE_LENGTH
        opens = np.ones(len(self) + 1, bool)
        opens[1:-1] = (self.section[1:] != self.section[:-1]) | (part[1:] != part[:-1])
        return opens.nonzero()[0]

    @cached_property
    def passage(self) -> np.ndarray:
        """The number of each row's passage."""
        return owners_of(self.passage_offsets)

    @cached_property
    def term_vectors(self) -> TermVectors:
        return TermVectors(self.tokens)

    @cached_property
    def vectors(self) -> np.ndarray:
        """A unit vector for each row; zero where no term has a vector."""
        return self.term_vectors.pooled(self.tokens.offsets)

    def vectors_of(self, rows: np.ndarray) -> np.ndarray:
        """`vectors[rows]`, without computing the others."""
        positions, offsets = self.tokens.positions(rows)
        return self.term_vectors.pooled(offsets, positions)

    def derived(self, compute: Callable[["Table"], T]) -> T:
        """`compute(self)`, kept for the next question over this table."""
        if compute not in self._derived:
            self._derived[compute] = compute(self)
        return self._derived[compute]
