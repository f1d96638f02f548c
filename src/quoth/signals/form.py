"""What sort of sentence a row is, whatever the question."""

import numpy as np

from quoth.document import BlockKind
from quoth.signals.cues import INSTRUCTION_VERBS, NEGATIONS, Cues
from quoth.text.table import Table

_CUES = Cues(
    gives_reason="because since reason reasons due therefore thus why advantage advantages so",
    defines="means refers called known defined stands term represents denotes",
    addresses_reader="you your",
    offers="can use using allows lets provides way",
    gives_example="example examples instance",
    negates=NEGATIONS,
    refers_elsewhere="see section chapter documentation details refer",
    tells_history="deprecated changed added removed previously formerly fixed obsolete",
    names_time="""january february march april june july august september october november december
        century centuries year years ago day days month months hour hours minutes seconds""",
    spells_number="""two three four five six seven eight nine ten eleven twelve twenty hundred
        thousand million billion half percent""",
)
_OPENERS = Cues(
    opens_with_verb=INSTRUCTION_VERBS,
    opens_with_pronoun="it this these they that its such he she",
    opens_with_article="a an the",
    opens_with_to="to",
    opens_with_condition="if when unless",
    opens_with_aside="note however also but see for",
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
        "numbers": np.bincount(owners, tokens.is_number[terms], len(rows)),
        "first_copula_at": first_copula,
        "is_code": kind == BlockKind.CODE,
        "is_item": kind == BlockKind.ITEM,
        "is_table_row": kind == BlockKind.ROW,
        "is_description": (table.kind[above] == BlockKind.TERM) & (above >= 0),
        "heading_length": tokens.lengths[above] * (above >= 0),
        "precedes_code": table.kind[after] == BlockKind.CODE,
        "ends_in_stop": (ends == ".") | (ends == "。"),
        "ends_in_colon": ends == ":",
        "ends_in_question_mark": ends == "?",
        "in_call_out": table.notice[rows] != "",
        "place_in_paragraph": rows - table.block[rows],
        "place_in_section": rows - table.section[rows],
        **_CUES.anywhere(tokens, rows),
        **_OPENERS.opening(tokens, rows),
    }
