"""Turns chosen rows into quotes, each with the place that a person opens."""

from itertools import accumulate, pairwise
from urllib.parse import quote as escape

from quoth.answer import Quote, Source
from quoth.document import BlockKind, Document
from quoth.selection.draft import Draft, Pick
from quoth.text.table import Table

_LEGAL_IN_FRAGMENT = "/?:@!$&'()*+,;=%"


def location(table: Table, row: int) -> str:
    document, block = table.document_of(row), table.block_of(row)
    place = document.url or document.path or document.id
    if block.page:
        return f"{place}#page={block.page}"
    if block.line and not document.url:
        return f"{place}:{block.line + _lines_into_block(table, row)}"
    if document.thread:  # a post's link already points at the post
        return place
    anchors = (table.block_of(above).anchor for above in (row, *table.ancestors(row)))
    anchor = next(filter(None, anchors), "")
    return (
        f"{place.partition('#')[0] if document.url else place}#{escape(anchor, _LEGAL_IN_FRAGMENT)}"
        if anchor
        else place
    )


def _lines_into_block(table: Table, row: int) -> int:
    """A block's rows are counted together, so that quoting all of a huge one stays linear."""
    counted, first = table.derived(_line_counts), table.block.item(row)
    if row != first and first not in counted:
        text, starts = table.document_of(row).text, table.start.take(table.block_rows(row)).tolist()
        counted[first] = list(accumulate(text.count("\n", *span) for span in pairwise(starts)))
    return counted[first][row - first - 1] if row != first else 0


def _line_counts(table: Table) -> dict[int, list[int]]:
    return {}


def section(table: Table, row: int) -> tuple[str, ...]:
    """The headings and terms above `row`, the outermost first."""
    named = (BlockKind.HEADING, BlockKind.TERM)
    above = [above for above in reversed(table.ancestors(row)) if table.kinds[above] in named]
    return tuple(_name(table, row) for row in above)


def _name(table: Table, row: int) -> str:
    # Each line of a term is another way to write it, such as -m and --message.
    lines = (" ".join(line.split()) for line in table.texts[row].splitlines())
    return (", " if table.kinds[row] == BlockKind.TERM else " ").join(filter(None, lines))


def quote(draft: Draft, pick: Pick, *, explain: bool) -> Quote:
    table, row = draft.table, pick.row
    document = table.document_of(row)
    start, end = pick.span or (int(table.start[row]), int(table.end[row]))
    text = document.text[start:end]
    path = section(table, row)
    return Quote(
        text=text if table.kinds[row] == BlockKind.CODE else " ".join(text.split()),
        role=pick.role,
        document=document.id,
        start=document.offset + start,
        end=document.offset + end,
        location=location(table, row),
        section=path,
        score=round(float(pick.score), 4),
        term=path[-1] if table.is_described(row) else "",
        item=pick.item,
        predicates=pick.predicates,
        agreeing=pick.agreeing,
        aspects=pick.aspects,
        signals=_signals(draft, row) if explain else None,
    )


def _signals(draft: Draft, row: int) -> dict[str, float]:
    signals = draft.explain(row) if draft.explain else {}
    return {name: float(value) for name, value in signals.items()}


def cited_documents(draft: Draft) -> list[Document]:
    """The documents that are quoted, then those that agree with a quote."""
    cited = {d.id: d for d in (draft.table.document_of(pick.row) for pick in draft.picks)}
    if agreeing := {name for pick in draft.picks for name in pick.agreeing or ()}:
        cited |= {d.id: d for d in draft.table.documents if d.id in agreeing}
    return list(cited.values())


def source(document: Document, text: str | None) -> Source:
    return Source(
        id=document.id,
        title=document.title,
        url=document.url,
        path=document.path,
        author=document.author,
        date=document.date,
        text=text,
    )
