"""The signals that a candidate is the definition: its wording, its markup and its place."""

import re
from bisect import bisect_left
from functools import cached_property
from operator import attrgetter

import numpy as np

from quoth.document import BlockKind
from quoth.kinds.define.candidates import THE_TERM, Candidates
from quoth.kinds.define.naming import Naming
from quoth.models.ranker import chance_of, shipped
from quoth.signals import defining
from quoth.signals.mentions import Mention, vocabulary_rows
from quoth.text.change_logs import is_change_log
from quoth.text.vectors import unit, vocabulary

Columns = dict[str, np.ndarray | float]

NO_WORDING = -8.0  # the log-odds of a sentence that does not mention the term
_MOST_IN_A_ROW = 3  # mentions
_NEAR = 6  # rows
_GLOSSARY = re.compile(r"glossar|terminolog|definitions|\bterms\b|concepts|vocabulary", re.I)
_OVERVIEW = re.compile(
    r"\b(?:introduction|overview|description|name|what (?:is|are)|about)\b", re.I
)
_MARKS = ("strong", "emphasis", "code", "link")
_ILLUSTRATES = ("For example", "For instance", "Example", "An example", "Consider", "Imagine")
_EXPLAINS = ("This ", "It ", "These ", "They ", "That is", "In other words")
_START = attrgetter("start")


class Evidence:
    """Columns for `rows`: the candidates, less those whose mention proved to be none."""

    def __init__(self, candidates: Candidates) -> None:
        self.candidates, self.mentions = candidates, candidates.mentions
        self.table = candidates.table
        self._found = found = {
            row: self.mentions.in_row(row) or _stand_in(self.table.texts[row])
            for row in candidates.rows.tolist()
        }
        named = candidates.under.keys() | candidates.indexed.keys()
        kept = [row for row in found if found[row] or row in named]
        self.rows = np.array(kept, int)
        spans = [(row, span) for row in kept for span in found[row][:_MOST_IN_A_ROW]]
        matrix = defining.wording([span[:3] for _, span in spans])
        odds = shipped("define_wording").score(matrix).tolist()
        best: dict[int, int] = {}
        for place, (row, _) in enumerate(spans):
            if row not in best or odds[place] > odds[best[row]]:
                best[row] = place
        # For each row, the mention that is most like a definition.
        self.mention = {row: spans[place][1] for row, place in best.items()}
        places = [best.get(row, -1) for row in kept]
        self.wording = np.array([*odds, NO_WORDING])[places]
        self._worded = np.vstack([matrix, np.zeros(matrix.shape[1], np.float32)])[places]

    @cached_property
    def vectors(self) -> np.ndarray:
        """What each row says besides the term."""
        return self.mentions.vectors_without(self.rows)

    @cached_property
    def columns(self) -> Columns:
        """There must be a row."""
        columns: Columns = dict(zip(defining.SIGNALS, self._worded.T, strict=True))
        return columns | self._rivalry() | self._spelling() | self._names() | self._place()

    def _rivalry(self) -> Columns:
        table, rows, wording = self.table, self.rows, self.wording
        chance = chance_of(wording)
        earlier = np.cumsum(chance) - chance
        documents = table.document[rows]
        own = vocabulary_rows(table.tokens, np.array(self.mentions.terms, int))
        meaning = self.vectors @ unit(vocabulary().vectors(own).sum(0))
        return {
            "wording": wording,
            "wording_behind_best": wording.max() - wording,
            "definitions_before": earlier - earlier[documents.searchsorted(documents)],
            "likelier_before": wording - np.maximum.accumulate(np.append(NO_WORDING, wording[:-1])),
            "definitions_elsewhere": chance.sum() - chance,
            "meaning": meaning,
            "meaning_behind_best": meaning.max() - meaning,
            "like_other_definitions": self.vectors @ (chance @ self.vectors) - chance,
            "mentions": np.log(len(self.mentions.rows)),
        }

    def _spelling(self) -> Columns:
        """How the row writes the term."""
        values = np.zeros((len(self.rows), 5 + len(_MARKS)), np.float32)
        for place, row in enumerate(self.rows.tolist()):
            if found := self.mention.get(row):
                marks = self._marks(row, found)
                values[place] = (
                    found.is_exact,
                    found.written[1:] == self.mentions.names[0][1:],
                    found.written.lower() == self.mentions.names[0].lower(),
                    found.name > 0,
                    len({other.name for other in self._found[row]}),
                    *(kind in marks for kind in _MARKS),
                )
        names = ["exact_form", "same_case", "same_letters", "other_name", "names_given"]
        names += [f"is_{kind}" for kind in _MARKS]
        return dict(zip(names, values.T, strict=True))

    def _marks(self, row: int, found: Mention) -> list[str]:
        """The markup that sets off the mention and little else."""
        marks = self.table.document_of(row).marks
        if not marks:
            return []
        start, end = (int(self.table.start[row]) + place for place in (found.start, found.end))
        near = marks[
            bisect_left(marks, start - 2, key=_START) : bisect_left(marks, end, key=_START)
        ]
        return [mark.kind for mark in near if end <= mark.end <= end + 3]

    def _names(self) -> Columns:
        """Whether the row stands under the term's name."""
        table, candidates = self.table, self.candidates
        titles = table.document.searchsorted(table.document[self.rows])
        titles[table.kind[titles] != BlockKind.TITLE] = -1
        values, pages = [], {}
        for row, above, title in zip(
            self.rows.tolist(), table.above[self.rows].tolist(), titles.tolist(), strict=True
        ):
            name, place = candidates.under.get(row, (above, 9))
            document = table.document_of(row)
            if document.id not in pages:
                is_glossary = bool(_GLOSSARY.search(f"{document.title} {document.id[-30:]}"))
                pages[document.id] = is_glossary, is_change_log(document)
            heading = table.texts[above][:80] if above >= 0 else ""
            values.append(
                (
                    *candidates.naming(name),
                    place,
                    name >= 0 and table.kind[name] == BlockKind.TERM,
                    name >= 0 and not table.is_name[name],
                    name == above,
                    *candidates.naming(title)[:3],
                    candidates.naming(candidates.indexed.get(row, -1)).all_other_words,
                    bool(heading and _OVERVIEW.search(heading)),
                    *pages[document.id],
                    table.texts[row][-1] == ":",
                    table.texts[row][-1] == ".",
                    row + 1 < len(table) and table.texts[row + 1].startswith(_ILLUSTRATES),
                    row + 1 < len(table) and table.texts[row + 1].startswith(_EXPLAINS),
                )
            )
        names = """place_under_name name_is_term name_is_label name_is_nearest title_other_words
            title_all_other_words title_has_brackets index_other_words
            in_overview in_glossary in_change_log ends_in_colon ends_in_stop
            example_follows explanation_follows""".split()
        names = [*(f"name_{field}" for field in Naming._fields), *names]
        return dict(zip(names, np.array(values, np.float32).T, strict=True))

    def _content_share(self) -> np.ndarray:
        tokens = self.table.tokens
        positions, offsets = tokens.positions(self.rows)
        content = np.add.reduceat(
            tokens.is_content[tokens.term_ids[positions]], offsets[:-1], dtype=int
        )
        return content / tokens.lengths[self.rows]

    def _place(self) -> Columns:
        """A term is defined where the text starts to dwell on it."""
        table, rows, mentions = self.table, self.rows, self.mentions
        documents, kind = table.document[rows], table.kind[rows]
        first, end = table.document.searchsorted([documents, documents + 1])
        offsets = [table.documents[number].offset for number in documents.tolist()]
        section = table.section[rows]
        section_end = table.section.searchsorted(section, "right")
        block_end = table.block.searchsorted(rows, "right")
        in_text = mentions.rows[table.quotable[mentions.rows]]
        near_start, near_end = np.maximum(rows - _NEAR, first), np.minimum(rows + 1 + _NEAR, end)
        up_to, through = in_text.searchsorted([rows, rows + 1])
        before = up_to - in_text.searchsorted([first, section, table.block[rows], near_start])
        after = in_text.searchsorted([near_end, section_end, end]) - through
        in_document = before[0] + through - up_to + after[2]
        return {
            "earlier_in_document": before[0],
            "earlier_in_section": before[1],
            "earlier_in_paragraph": before[2],
            "just_before": before[3],
            "in_sentence": through - up_to,
            "just_after": after[0],
            "later_in_section": after[1],
            "earlier_share": before[0] / np.maximum(in_document, 1),
            "document_share": in_document / max(len(in_text), 1),
            "document_behind_best": in_document / max(in_document.max(), 1),
            "place_in_document": np.minimum(table.start[rows] + offsets, 20_000),
            "is_excerpt": float(table.documents[documents[0]].is_excerpt),
            "place_in_section": np.minimum(rows - section, 20),
            "place_in_paragraph": rows - table.block[rows],
            "later_in_paragraph": block_end - rows,
            "length": table.tokens.lengths[rows],
            "content_share": self._content_share(),
            "is_item": kind == BlockKind.ITEM,
            "is_table_row": kind == BlockKind.ROW,
        }


def _stand_in(text: str) -> list[Mention]:
    """A subject such as "The term", which stands for the name that has just been given."""
    found = THE_TERM.match(text)
    return [Mention(text, 0, found.end(), 0, is_exact=True)] if found else []
