"""The signals that a candidate is the definition: its wording, its markup and its place."""

import re
from bisect import bisect_left
from operator import attrgetter

import numpy as np

from quoth.document import BlockKind
from quoth.kinds.define.candidates import THE_TERM, Candidates
from quoth.kinds.define.naming import Naming
from quoth.models.ranker import chance_of, shipped
from quoth.signals import defining
from quoth.signals.mentions import Mention
from quoth.text.change_logs import is_change_log

NO_WORDING = -8.0  # the log-odds of a sentence that does not mention the term
DEFINING = 1.0  # the log-odds from which a sentence is worded as a definition
_MOST_IN_A_ROW = 2  # mentions
_NEAR = 6  # rows
_GLOSSARY = re.compile(r"glossar|terminolog|definitions|\bterms\b|concepts|vocabulary", re.I)
_OVERVIEW = re.compile(
    r"\b(?:introduction|overview|description|name|what (?:is|are)|about)\b", re.I
)
_GLUED = re.compile(r"[-.:/][\w<*]|[(=>]")  # after a word, it is part of a key or a call
_ARTICLES = {"a": 2, "an": 2, "the": 1}
_START = attrgetter("start")

_WORDED = """is_subject_like predicate_is_a naming_earlier words_before words_after is_sentence
    word_before_is_name is_quoted before_joined before_naming before_nothing aside_sort
    relative_clause""".split()
_WORDED_NUMBERS = np.array([defining.SIGNALS.index(name) for name in _WORDED])
# In the order of `_spelling`, `_opening`, `_name` and `_page`.
_OF_A_ROW = [
    *"exact_form same_case same_letters names_given is_strong is_code".split(),
    *"opens_with_article opens_with_verb".split(),
    *(f"name_{field}" for field in Naming._fields),
    *"place_under_name name_is_term index_other_words in_overview".split(),
    *"title_other_words title_all_other_words title_has_brackets in_glossary in_change_log".split(),
]


class Evidence:
    """Columns for `rows`: the candidates, less those whose mention proved to be none.

    `mention` has, for each row that has any, the one that is most like a definition.
    """

    def __init__(self, candidates: Candidates, asks_kind: bool) -> None:
        self.candidates, self.mentions = candidates, candidates.mentions
        self.table, self._asks_kind = candidates.table, asks_kind
        self._found = found = {
            row: self.mentions.in_row(row) or _stand_in(self.table.texts[row])
            for row in candidates.rows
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
        self.mention = {row: spans[place][1] for row, place in best.items()}
        places = np.array([best.get(row, -1) for row in kept], int)
        self.wording = np.array([*odds, NO_WORDING])[places]
        worded = np.zeros((len(_WORDED), len(spans) + 1), np.float32)
        worded[:, :-1] = matrix.T[_WORDED_NUMBERS]
        self._worded = worded.take(places, 1)

    def columns(self) -> dict[str, np.ndarray]:
        """There must be a row."""
        documents = self.table.document[self.rows]
        pages = {number: self._page(number) for number in set(documents.tolist())}
        values = [
            (*self._spelling(row), *self._opening(row), *self._name(row), *pages[number])
            for row, number in zip(self.rows.tolist(), documents.tolist(), strict=True)
        ]
        columns = dict(zip(_OF_A_ROW, np.array(values, np.float32).T, strict=True))
        columns.update(zip(_WORDED, self._worded, strict=True))
        return columns | self._sort(columns) | self._rivalry(documents) | self._place(documents)

    def _sort(self, columns: dict[str, np.ndarray]) -> dict[str, np.ndarray]:
        """A command's or a field's description does not say what a kind of thing is."""
        asks_kind = np.full(len(self.rows), self._asks_kind)
        is_listed = (columns["name_is_term"] > columns["in_glossary"]) & (self.wording < DEFINING)
        says_is_a = columns["is_subject_like"] * columns["predicate_is_a"]
        return {
            "asks_kind": asks_kind,
            "is_action": asks_kind * columns["opens_with_verb"],
            "is_listing": asks_kind & is_listed,
            "says_is_a": says_is_a > columns["is_code"],
        }

    def _spelling(self, row: int) -> tuple[float, ...]:
        """How the row writes the term."""
        if not (found := self.mention.get(row)):
            return (0,) * 6
        written, term, marks = found.written, self.mentions.names[0], self._marks(row, found)
        return (
            found.is_exact,
            written[1:] == term[1:],
            written.lower() == term.lower(),
            len({other.name for other in self._found[row]}),
            "strong" in marks,
            "code" in marks or _GLUED.match(found.text, found.end) is not None,
        )

    def _marks(self, row: int, found: Mention) -> list[str]:
        """The markup that sets off the mention and little else."""
        if not (marks := self.table.document_of(row).marks):
            return []
        start, end = (self.table.start.item(row) + place for place in (found.start, found.end))
        first, last = (bisect_left(marks, place, key=_START) for place in (start - 2, end))
        return [mark.kind for mark in marks[first:last] if end <= mark.end <= end + 3]

    def _opening(self, row: int) -> tuple[float, ...]:
        """A glossary says "A ditch that ...", and a list of commands "Opens the ..."."""
        word = self.table.texts[row].partition(" ")[0].lower()
        is_term = row in self.mention and self.mention[row].start == 0
        return _ARTICLES.get(word, 0), 0 if is_term else defining.word_uses(word).verb

    def _name(self, row: int) -> tuple[float, ...]:
        """Whether the row stands under the term's name."""
        table, candidates = self.table, self.candidates
        above = table.above.item(row)
        name, place = candidates.under.get(row, (above, 9))
        return (
            *candidates.naming(name),
            place,
            name >= 0 and table.kinds[name] == BlockKind.TERM,
            candidates.naming(candidates.indexed.get(row, -1)).all_other_words,
            above >= 0 and _OVERVIEW.search(table.texts[above], 0, 80) is not None,
        )

    def _page(self, number: int) -> tuple[float, ...]:
        document = self.table.documents[number]
        title = int(self.table.document.searchsorted(number)) if document.title else -1
        return (
            *self.candidates.naming(title)[:3],
            _GLOSSARY.search(f"{document.title} {document.id[-30:]}") is not None,
            is_change_log(document),
        )

    def _rivalry(self, documents: np.ndarray) -> dict[str, np.ndarray]:
        wording, chance = self.wording, chance_of(self.wording)
        earlier, likeliest = chance.cumsum() - chance, np.maximum.accumulate(wording)
        return {
            "wording": wording,
            "wording_behind_best": likeliest[-1] - wording,
            "definitions_before": earlier - earlier[documents.searchsorted(documents)],
            "likelier_before": wording - np.concatenate(([NO_WORDING], likeliest[:-1])),
        }

    def _place(self, documents: np.ndarray) -> dict[str, np.ndarray]:
        """A term is defined where the text starts to dwell on it."""
        table, rows = self.table, self.rows
        first, end = table.document.searchsorted([documents, documents + 1])
        offsets = [table.documents[number].offset for number in documents.tolist()]
        section = table.section[rows]
        in_text = self.mentions.rows[table.quotable[self.mentions.rows]]
        bounds = first, section, rows, rows + 1, np.minimum(rows + 1 + _NEAR, end), end
        at_first, at_section, up_to, through, at_near, at_end = in_text.searchsorted(bounds)
        earlier, in_document = up_to - at_first, np.maximum(at_end - at_first, 1)
        previous = np.concatenate(([0], in_text))[up_to]
        return {
            "earlier_in_document": earlier,
            "earlier_in_section": up_to - at_section,
            "earlier_share": earlier / in_document,
            "rows_since_mention": np.where(earlier, rows - previous, 1000),
            "just_after": at_near - through,
            "document_share": in_document / max(len(in_text), 1),
            "document_behind_best": in_document / in_document.max(),
            "place_in_document": np.minimum(table.start[rows] + offsets, 20_000),
            "place_in_section": np.minimum(rows - section, 20),
            "length": table.tokens.lengths[rows],
            "is_table_row": table.is_kind(BlockKind.ROW)[rows],
        }


def _stand_in(text: str) -> list[Mention]:
    """A subject such as "The term", which stands for the name that has just been given."""
    found = THE_TERM.match(text)
    return [Mention(text, 0, found.end(), 0, is_exact=True)] if found else []
