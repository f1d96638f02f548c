"""Whatever part of a document a library returns is cited as if the whole had been read."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.msgpack import decode
from msgspec.structs import replace

from quoth.document import Block, BlockKind, Document, Mark
from quoth.library.excerpts import excerpts, whole
from quoth.library.records import records
from quoth.library.schema import Piece
from quoth.selection.citation import location, section
from quoth.text.table import Table

KINDS = [kind for kind in BlockKind if kind < BlockKind.TITLE]
PARENTS = (BlockKind.HEADING, BlockKind.TERM, BlockKind.ITEM)
SENTENCES = ("The kettle is on, and it boils.", "Rinse it with care!", "Is the café open?")


@st.composite
def documents(draw):
    """Any tree of blocks, with long blocks, anchors, lines or pages, and marks."""
    text, blocks, marks, chain = draw(st.sampled_from(["", "\n"])), [], [], [-1]
    places = draw(st.sampled_from(["anchor", "line", "page"]))
    for number in range(draw(st.integers(0, 14))):
        kind = draw(st.sampled_from([*KINDS, *PARENTS, BlockKind.PARAGRAPH]))
        count = 1 if kind in PARENTS[:2] else draw(st.sampled_from([1, 3, 20, 150]))
        own = "\n".join(SENTENCES[(number + at) % 3] for at in range(count))
        del chain[draw(st.integers(1, len(chain))) :]
        start, end = len(text), len(text) + len(own)
        place = {
            "anchor": draw(st.sampled_from(["", f"part-{number}"])),
            "line": text.count("\n") + 1,
            "page": number // 3 + 1,
        }[places]
        first = number if kind == BlockKind.ITEM else -1
        blocks.append(Block(kind, start, end, chain[-1], list_start=first, **{places: place}))
        marks += draw(st.sampled_from([[], [Mark("code", start, start + 3)]]))
        marks += draw(st.sampled_from([[], [], [Mark("index", end, end, "kettles; boiling")]]))
        chain += [number] * (kind in PARENTS)
        text += own + "\n\n"
    title = draw(st.sampled_from(["", "Kettles"]))
    return Document(id="a", title=title, text=text, blocks=tuple(blocks), marks=tuple(marks))


def cited(parts):
    table = Table(parts)
    return {
        (
            table.document_of(row).offset + table.start[row],
            table.document_of(row).offset + table.end[row],
            table.texts[row],
            table.kind[row],
            location(table, row),
            section(table, row),
        )
        for row in table.quotable.nonzero()[0]
    }


def pieces_of(record):
    return [decode(piece["piece"], type=Piece) for piece in record.pieces]


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(st.lists(documents(), min_size=1, max_size=2), st.randoms(use_true_random=True))
def test_excerpts_cite_as_the_whole_document_does(originals, random):
    for original, record in zip(originals, records(originals), strict=True):
        pieces = pieces_of(record)
        assert whole(record.head, pieces) == original
        chosen = [piece for piece in pieces if random.random() < 0.6] or pieces[-1:]
        parts = list(excerpts(record.head, record.language, chosen))
        ranges = [range(piece.start, piece.start + len(piece.text)) for piece in chosen]
        expected = {row for row in cited([original]) if any(int(row[0]) in r for r in ranges)}
        assert cited(parts) == expected
        assert [part.offset for part in parts] == sorted(part.offset for part in parts)
        for part in parts:
            assert part.text == original.text[part.offset : part.offset + len(part.text)]
            moved = {
                replace(m, start=m.start + part.offset, end=m.end + part.offset) for m in part.marks
            }
            assert moved <= set(original.marks)


@pytest.mark.parametrize("kind", [BlockKind.HEADING, BlockKind.ITEM])
def test_deep_nesting_does_not_make_storage_quadratic(kind):
    def stored(depth):
        blocks = []
        for level in range(depth):
            blocks.append(
                Block(kind, 200 * level, 200 * level + 99, 2 * level - 2 if level else -1)
            )
            blocks.append(
                Block(BlockKind.PARAGRAPH, 200 * level + 100, 200 * level + 199, 2 * level)
            )
        [record] = records([Document(id="a", text="word " * 40 * depth, blocks=tuple(blocks))])
        return sum(len(piece["piece"]) for piece in record.pieces)

    assert stored(800) < 2.5 * stored(400)
