"""The sentences of some reports that a brief may quote, and the signals that rank them."""

from functools import cache, cached_property

import numpy as np

from quoth.document import BlockKind
from quoth.kinds.brief.genre import WEEKDAYS
from quoth.kinds.brief.novelty import Seen, date_ranks
from quoth.kinds.brief.reading import Reading
from quoth.models.ranker import Columns
from quoth.signals.aspects import ASPECT_CUES, ASPECT_WORDS, asked_aspects, told_by
from quoth.signals.consensus import consensus
from quoth.signals.cues import Cues
from quoth.signals.position import numbered_within
from quoth.text.vectors import embed, unit

MOST_ROWS = 500
_DISTANCE = """miles kilometers kilometres km north south east west northeast northwest southeast
    southwest depth coast province region capital"""
_CUES = Cues(
    weekday=WEEKDAYS,
    today="today yesterday tonight",
    reported="said says told according reported reports",
    announcement="announced announces agreed approved voted signed ordered unveiled ruled launched",
    first_person="i we my our me us you your",
    third_person="he she they his her them",
    speculation="would could might may should if whether perhaps",
    background="had ago previously since been earlier former",
    present="is are",
    amount="million billion percent thousands hundreds dozens least",
    distance=_DISTANCE,
)
_OPENERS = Cues(
    opens_with_pronoun="it he she they this that these those its his her their there",
    opens_with_link="but and so yet however still also meanwhile",
    opens_with_article="a an",
    opens_with_the="the",
)
_COMPARED = (
    "like_story pairs_in_other_reports term_frequency like_question like_asked_aspect".split()
)
_TOLD = ("why", "who_affected", "damages", "countermeasures", "charges", "sentence")


def shortlist(reading: Reading, rows: np.ndarray) -> np.ndarray:
    """Of very many rows, those that come early or have the question's words."""
    table = reading.table
    if len(rows) <= MOST_ROWS:
        return rows
    is_kept = np.zeros(len(table), bool)
    is_kept[rows] = True
    promise = 1 / np.sqrt(1 + numbered_within(table.document, is_kept)[rows])
    if match := reading.match:
        promise += match.closest[rows] @ match.weights
    recency = table.derived(date_ranks)[table.document[rows]]
    return np.sort(rows[np.lexsort((-recency, -promise))[:MOST_ROWS]])


class Sentences:
    """`rows` are in reading order, and there is at least one."""

    def __init__(self, reading: Reading, rows: np.ndarray) -> None:
        self.reading, self.table, self.rows = reading, reading.table, rows
        self.numbers = numbered_within(self.table.document, reading.is_prose)[rows]
        self.seen = Seen(reading, rows) if reading.is_update else None
        self.cues = ASPECT_CUES.anywhere(self.table.tokens, rows)
        self.asked = asked_aspects(reading.match.question.words) if reading.match else []
        self.vectors = self.table.vectors_of(rows)
        documents = self.table.document[rows]
        self._report = np.cumsum(np.append(False, documents[1:] != documents[:-1]))

    @cached_property
    def signals(self) -> Columns:
        shared = consensus(self.table, self.rows, self._report, self.vectors)
        columns: dict[str, np.ndarray | float] = {
            name.replace("post", "report").replace("thread", "story"): values
            for name, values in shared.items()
        }
        columns |= self._place() | self._form() | self._likeness() | self._asked() | self._novelty()
        for name in _COMPARED:
            columns[f"{name}_behind_best"] = np.max(columns[name]) - columns[name]
        return columns

    def _place(self) -> dict[str, np.ndarray | float]:
        sizes = np.bincount(self._report)[self._report]
        return {
            "position": self.numbers,
            "report_length": sizes,
            "reports": self._report[-1] + 1,
        }

    def _form(self) -> dict[str, np.ndarray | float]:
        tokens, rows = self.table.tokens, self.rows
        texts = [self.table.texts[row] for row in rows.tolist()]
        lengths = tokens.lengths[rows]
        # Counted in bytes, since a loop over characters would cost more than all other signals.
        data = [text.encode(errors="replace") for text in texts]
        starts = np.cumsum([0, *map(len, data)])
        letters = np.frombuffer(b"".join(data), np.uint8)

        def count(low: str, high: str) -> np.ndarray:
            is_within = (letters >= ord(low)) & (letters <= ord(high))
            return np.add.reduceat(is_within, starts[:-1], dtype=np.int32)

        return {
            "length": lengths,
            "capitals": count("A", "Z") / lengths,
            "digits": count("0", "9"),
            "commas": count(",", ","),
            "colons": count(":", ";"),
            "money": np.array(["$" in text or "£" in text or "€" in text for text in texts]),
            "quotation": np.array(['"' in text or "“" in text for text in texts]),
            "ends_in_stop": letters[starts[1:] - 1] == ord("."),
            **_CUES.anywhere(tokens, rows),
            **_OPENERS.opening(tokens, rows),
            **{f"tells_{aspect}": self.cues[aspect] for aspect in _TOLD},
        }

    def _likeness(self) -> dict[str, np.ndarray | float]:
        table, vectors = self.table, self.vectors
        leads = vectors[self._report.searchsorted(np.arange(self._report[-1] + 1))]
        firsts = table.document.searchsorted(table.document[self.rows])
        has_title = table.kind[firsts] == BlockKind.TITLE
        columns: dict[str, np.ndarray | float] = {
            "like_own_lead": np.einsum("ij,ij->i", vectors, leads[self._report]),
            "like_leads": vectors @ unit(leads.sum(0)),
            "like_titles": -1.0,
            "like_own_title": -1.0,
            "terms_in_titles": 0.0,
        }
        if has_title.any():
            titles, own = np.unique(firsts[has_title], return_inverse=True)
            likeness = vectors @ table.vectors_of(titles).T
            of_own = np.full(len(vectors), -1.0)
            of_own[has_title] = likeness[has_title, own]
            tokens = table.tokens
            named = np.bincount(
                tokens.term_ids[tokens.positions(titles)[0]], minlength=len(tokens.terms)
            )
            shared = tokens.total((named * tokens.is_content)[tokens.term_ids])[self.rows]
            columns["terms_in_titles"] = shared / tokens.lengths[self.rows] / len(titles)
            columns |= {"like_titles": likeness.mean(1), "like_own_title": of_own}
        return columns

    def _asked(self) -> dict[str, np.ndarray | float]:
        columns: dict[str, np.ndarray | float] = dict.fromkeys(
            ("question_words", "like_question", "tells_asked_aspect", "like_asked_aspect"), -1.0
        )
        columns["asked_aspect_told_before"] = -1.0
        aspects = self.asked
        if match := self.reading.match:
            columns["question_words"] = match.closest[self.rows] ** 2 @ match.weights
            columns["like_question"] = self.vectors @ match.vector
        if aspects:
            texts = [self.table.texts[row] for row in self.rows.tolist()]
            told = np.sum([told_by(aspect, texts, self.cues) for aspect in aspects], 0)
            columns["tells_asked_aspect"] = told
            columns["asked_aspect_told_before"] = numbered_within(self._report, told > 0)
            columns["like_asked_aspect"] = self.vectors @ unit(
                np.sum(list(map(_meaning, aspects)), 0)
            )
        return columns | {"asks_where": "where" in aspects}

    def _novelty(self) -> dict[str, np.ndarray | float]:
        seen = self.seen
        return {
            "seen_in_one_sentence": seen.in_one_sentence if seen else -1.0,
            "terms_seen": seen.anywhere if seen else -1.0,
            "terms_familiar": seen.familiarity if seen else -1.0,
        }


@cache
def _meaning(aspect: str) -> np.ndarray:
    words = " ".join(sorted(ASPECT_WORDS.get(aspect, ())))
    return embed([f"{words} {_DISTANCE}" if aspect == "where" else words])[0]
