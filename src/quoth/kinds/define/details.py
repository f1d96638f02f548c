"""What to say after the definition: how its paragraph goes on, then the best of the rest."""

import re
from collections.abc import Iterator

import numpy as np

from quoth.document import BlockKind
from quoth.kinds.define.definition import Definition
from quoth.models.ranker import Columns, shipped, stack
from quoth.selection.context import announces, antecedents, is_dangling
from quoth.signals.cues import Cues
from quoth.signals.mentions import vocabulary_rows
from quoth.text.table import Table
from quoth.text.vectors import unit, vocabulary

_MOST_FOLLOWING = 4  # sentences
_RELATED = 0.25  # a cosine with the definition
_ENOUGH_OF_AN_ENTRY = 25  # words, after which its next paragraph is another matter
_MOST_DETAILS, _ROWS_FROM_A_PLACE, _MOST_PLACES = 120, 40, 5
# The model judges each sentence alone, but a source's first ones also read better together.
_FOR_LATENESS = 0.05
_ROWS_BEFORE = 5
_SHORTEST_DETAIL = 5  # words
_POINTS_AWAY = re.compile(
    r"\(?(?:See|Refer to|For (?:more|further|details)|More information"
    r"|New in|Changed in|Source code)\b"
)
_NAMES_THIS = re.compile(r"\b(?:calls?|refers? to|terms?) (?:this|these|such)\b|^The term \w+s ")
_CUES = Cues(
    tells_cause="cause causes caused because due leads lead result results",
    tells_parts="include includes including types kinds forms consists contains main",
    tells_signs="symptom symptoms sign signs features properties characterized",
    tells_remedy="treatment treatments treat cure prevent medicines solution",
    tells_use="used use uses help helps purpose",
    tells_frequency="common most usually often many typically",
    addresses_reader="you your",
    hedges="may can might",
    refers_elsewhere="see section chapter figure table page information",
)


def leaned_on(table: Table, row: int) -> list[int]:
    """The earlier rows that a definition needs, the nearest first: "We call this bolting"."""
    follows = row > 0 and table.section[row - 1] == table.section[row] and table.quotable[row - 1]
    return antecedents(table, row) or [row - 1] * bool(
        follows and _NAMES_THIS.search(table.texts[row])
    )


def continuation(definition: Definition, row: int) -> Iterator[int]:
    """The sentences after `row`, for as long as they are about the term."""
    table = definition.table
    place = definition.rows.searchsorted(row)
    is_named = definition.column("name_other_words")[place] == 0
    words = int(table.tokens.lengths[row])
    for following in range(row + 1, min(row + 1 + _MOST_FOLLOWING, len(table))):
        if table.kind[following] == BlockKind.INDEX:
            continue
        if not table.quotable[following] or table.section[following] != table.section[row]:
            return
        if table.block[following] != table.block[row] and (
            words >= _ENOUGH_OF_AN_ENTRY
            or table.kind[following] != BlockKind.PARAGRAPH
            or not (is_named or definition.mentions.counts[following])
        ):
            return
        is_aside = following > row + 1 and announces(table.texts[following])
        if is_aside or not is_informative(definition, following):
            return
        if not (is_named or _goes_on(definition, row, following)):
            return
        words += table.tokens.lengths[following]
        yield following


def is_informative(definition: Definition, row: int) -> bool:
    """Whether the row is a statement, and no question, label or cross-reference."""
    table = definition.table
    text = table.texts[row]
    is_whole = table.tokens.lengths[row] >= _SHORTEST_DETAIL or text[-1] in ".。"
    is_whole &= table.kind[row] != BlockKind.ROW or text[-1] == "."
    return bool(is_whole) and text[-1] != "?" and not _POINTS_AWAY.match(text)


def _goes_on(definition: Definition, row: int, following: int) -> bool:
    table, tokens = definition.table, definition.table.tokens
    if definition.mentions.counts[following] or is_dangling(table.texts[following]):
        return True
    said = tokens.term_ids[tokens.offsets[row] : tokens.offsets[following]]
    if not set(said[tokens.is_content[said]].tolist()).isdisjoint(
        tokens.terms_of(following).tolist()
    ):
        return True
    first, second = definition.mentions.vectors_without(np.array([row, following]))
    return bool(first @ second >= _RELATED)


def pool(definition: Definition, places: list[int]) -> np.ndarray:
    """The rows about the term around these definitions, in reading order.

    Under a heading or title that names the term every sentence is about it; elsewhere, those that
    mention it.
    """
    table, found = definition.table, set()
    for row in places[:_MOST_PLACES]:
        place = definition.rows.searchsorted(row)
        is_titled = definition.column("title_other_words")[place] == 0
        group = table.document if is_titled else table.section
        first, end = group.searchsorted([group[row], group[row] + 1])
        rows = np.arange(max(first, row - _ROWS_BEFORE), min(end, row + _ROWS_FROM_A_PLACE))
        if not (is_titled or definition.column("name_other_words")[place] == 0):
            rows = rows[definition.mentions.counts[rows] > 0]
        found.update(
            rows[table.quotable[rows] & (table.kind[rows] == BlockKind.PARAGRAPH)].tolist()
        )
        if len(found) >= _MOST_DETAILS:
            break
    alone = (row for row in found if not is_dangling(table.texts[row]))
    return np.array(sorted(row for row in alone if is_informative(definition, row)), int)


def ranked(definition: Definition, rows: np.ndarray) -> list[int]:
    if not len(rows):
        return []
    columns, model = detail_signals(definition, rows), shipped("define_details")
    scores = model.score(stack(columns, model.signals, len(rows)))
    scores = scores - _FOR_LATENESS * np.log1p(columns["place_among_details"])
    return rows[np.argsort(-scores, kind="stable")].tolist()


def detail_signals(definition: Definition, rows: np.ndarray) -> Columns:
    table, tokens = definition.table, definition.table.tokens
    positions, offsets = tokens.positions(rows)
    terms, lengths = tokens.term_ids[positions], tokens.lengths[rows]
    content = tokens.is_content[terms]

    def mean(values: np.ndarray) -> np.ndarray:
        return np.add.reduceat(values, offsets[:-1], dtype=np.float32) / lengths

    vectors = definition.mentions.vectors_without(rows)
    documents = table.document[rows]
    per_million = vocabulary().per_million[vocabulary_rows(tokens, terms)]
    return {
        "mentions_term": definition.mentions.counts[rows],
        "place_in_document": rows - table.document.searchsorted(documents),
        "place_in_paragraph": rows - table.block[rows],
        "place_among_details": np.arange(len(rows)) - documents.searchsorted(documents),
        "length": lengths,
        "content_share": mean(content),
        "term_frequency": mean(np.log(np.bincount(terms)[terms]) * content),
        "plain_words": mean(np.log1p(per_million) * content) / np.maximum(mean(content), 0.01),
        "numbers": mean(tokens.is_number[terms]),
        "like_centroid": vectors @ unit(vectors.sum(0)),
        "like_definition": vectors @ definition.evidence.vectors[definition.order[0]],
        **_CUES.anywhere(tokens, rows),
    }
