"""What sort of sentence a row is, whatever the question."""

import numpy as np

from quoth.document import BlockKind
from quoth.models.ranker import Columns
from quoth.signals.cues import INSTRUCTION_VERBS
from quoth.signals.shortlist import Shortlist


def form(shortlist: Shortlist) -> Columns:
    table, rows, heading = shortlist.table, shortlist.rows, shortlist.heading
    tokens, terms, has_heading = table.tokens, shortlist.terms, heading >= 0
    lengths = tokens.lengths[rows]
    commonness = np.log1p(table.term_vectors.per_million[terms])
    is_content = tokens.is_content.take(terms)
    content = shortlist.total(is_content)
    skipped = np.array([table.documents[d].offset for d in shortlist.document.tolist()])
    return {
        "length": lengths,
        "content_share": content / lengths,
        "plain_words": shortlist.total(commonness * is_content) / np.maximum(content, 1),
        "is_code": table.is_kind(BlockKind.CODE)[rows],
        "is_table_row": table.is_kind(BlockKind.ROW)[rows],
        "is_description": table.is_kind(BlockKind.TERM)[heading] & has_heading,
        "heading_length": tokens.lengths[heading] * has_heading,
        "precedes_code": table.is_kind(BlockKind.CODE).take(rows + 1, mode="clip"),
        "ends_in_stop": np.array([table.texts[row][-1] in ".。" for row in rows.tolist()]),
        "place_in_paragraph": rows - table.block[rows],
        "place_in_section": rows - table.section[rows],
        "place_in_page": table.start[rows] + skipped,
        "opens_with_verb": tokens.is_word(INSTRUCTION_VERBS)[tokens.word_ids[tokens.offsets[rows]]],
    }
