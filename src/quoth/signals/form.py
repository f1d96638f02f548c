"""What sort of sentence a row is, whatever the question."""

import numpy as np

from quoth.document import BlockKind
from quoth.signals.cues import INSTRUCTION_VERBS, Cues
from quoth.text.table import Table

_OPENERS = Cues(
    opens_with_verb=INSTRUCTION_VERBS,
    opens_with_pronoun="it this these they that its such he she",
    opens_with_article="a an the",
    opens_with_to="to",
    opens_with_condition="if when unless",
)
_COPULAS = ("is", "are", "was", "were")


def form(table: Table, rows: np.ndarray) -> dict[str, np.ndarray]:
    tokens, kind = table.tokens, table.kind[rows]
    above, after = table.above[rows], np.minimum(rows + 1, len(table) - 1)
    ends = np.array([table.texts[row][-1] for row in rows.tolist()])
    positions, offsets = tokens.positions(rows)
    owners = np.repeat(np.arange(len(rows)), np.diff(offsets))
    terms = tokens.term_ids[positions]
    copulas = np.flatnonzero(tokens.is_word(_COPULAS)[tokens.word_ids[positions]])
    first_copula = np.full(len(rows), 40)
    np.minimum.at(first_copula, owners[copulas], copulas - offsets[owners[copulas]])
    lengths = tokens.lengths[rows]
    return {
        "length": lengths,
        "content_share": np.bincount(owners, tokens.is_content[terms], len(rows)) / lengths,
        "first_copula_at": first_copula,
        "is_code": kind == BlockKind.CODE,
        "is_table_row": kind == BlockKind.ROW,
        "is_description": table.is_kind(BlockKind.TERM)[above] & (above >= 0),
        "heading_length": tokens.lengths[above] * (above >= 0),
        "precedes_code": table.is_kind(BlockKind.CODE)[after],
        "ends_in_stop": (ends == ".") | (ends == "。"),
        "ends_in_colon": ends == ":",
        "ends_in_question_mark": ends == "?",
        "place_in_paragraph": rows - table.block[rows],
        "place_in_section": rows - table.section[rows],
        **_OPENERS.opening(tokens, rows),
    }
