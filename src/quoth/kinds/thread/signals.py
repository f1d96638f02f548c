"""What the thread ranker knows of each sentence. Votes are left to `standing`."""

from functools import cached_property

import numpy as np

from quoth.document import BlockKind
from quoth.models.ranker import Columns
from quoth.signals.consensus import consensus
from quoth.signals.cues import INSTRUCTION_VERBS, NEGATIONS, Cues
from quoth.signals.match import Match
from quoth.signals.question import Question
from quoth.text.table import Table
from quoth.text.vectors import unit

_LEAST_SPREAD = 0.03
_CUES = Cues(
    first_person="i my me mine",
    addresses_reader="you your",
    advises="should recommend suggest best better need must try simply simplest easiest prefer",
    offers="can use using allows lets provides way solution",
    gives_reason="because since reason due therefore thus caused causes why means",
    gives_example="example examples instance e eg say imagine suppose",
    negates=NEGATIONS,
    refers_elsewhere="see here link http https www read article blog below above following docs",
    is_meta="edit update note answer answers question comment comments post op hope thanks",
    sums_up="short basically summary essentially generally main difference usually",
    contrasts="but however whereas while although though instead",
    is_past="was were had did",
)
_OPENERS = Cues(
    opens_with_verb=INSTRUCTION_VERBS,
    opens_with_pronoun="it this these they that its such he she those",
    opens_with_article="a an the",
    opens_with_condition="if when unless to",
    opens_with_link="also but and so then however or now for",
    opens_with_verdict="yes no",
)


class Sentences:
    """The quotable rows of some answers, of which there must be one, beside their question."""

    def __init__(self, table: Table, question: Question) -> None:
        self.table, self._question = table, question
        self.rows = np.flatnonzero(table.quotable)
        self.match = Match(table, question) if question.keywords else None
        documents = table.document[self.rows]
        opens = np.append(True, documents[1:] != documents[:-1])
        self.post, self._firsts = np.cumsum(opens) - 1, np.flatnonzero(opens)
        self.vectors = table.vectors[self.rows]

    def _best_in_post(self, values: np.ndarray) -> np.ndarray:
        return np.maximum.reduceat(values, self._firsts)[self.post]

    @cached_property
    def signals(self) -> Columns:
        columns = {
            **self._place(),
            **self._form(),
            **self._relevance(),
            **consensus(self.table, self.rows, self.post, self.vectors),
        }
        columns["closeness"] = columns["meaning"] + columns["like_thread"]
        for name in ("closeness", "meaning", "like_words", "like_thread"):
            columns[f"{name}_in_thread"] = _standardized(np.asarray(columns[name]))
        columns["closeness_rank"] = np.argsort(np.argsort(-columns["closeness"], kind="stable"))
        columns["question_words"] = len(self._question.words)
        for word in ("why", "how", "what"):
            columns[f"asks_{word}"] = word in self._question.words[:4]
        return columns

    def _place(self) -> Columns:
        table, rows = self.table, self.rows
        # What follows a quoted reply answers it afresh, as a post's first sentence does.
        opens = table.kind[rows - 1] == BlockKind.QUOTED
        opens[self._firsts] = True
        part = np.cumsum(opens) - 1
        first = np.flatnonzero(opens)[part]
        lengths = table.tokens.lengths[rows]
        place, size = np.arange(len(rows)) - first, np.bincount(part)[part]
        before = np.cumsum(lengths) - lengths
        likeness = np.einsum("ij,ij->i", self.vectors[1:], self.vectors[:-1])
        return {
            "length": lengths,
            "place": place,
            "place_share": place / size,
            "place_from_end": size - 1 - place,
            "words_before": before - before[first],
            "post_sentences": size,
            "post_words": np.bincount(part, lengths)[part],
            "posts": len(self._firsts),
            "opens_paragraph": rows == table.block[rows],
            "like_previous": np.append(0, likeness) * (place > 0),
            "like_opening": np.einsum("ij,ij->i", self.vectors, self.vectors[first]),
        }

    def _form(self) -> Columns:
        table, rows = self.table, self.rows
        edges = "".join(
            [text[0] + text[-1] for text in map(table.texts.__getitem__, rows.tolist())]
        )
        starts, ends = np.array([edges], f"U{len(edges)}").view("U1").reshape(-1, 2).T
        tokens = table.tokens
        content = tokens.total(tokens.is_content[tokens.term_ids])[rows]
        return {
            "content_share": content / tokens.lengths[rows],
            "has_number": tokens.total(tokens.is_number[tokens.term_ids])[rows] > 0,
            "is_item": table.kind[rows] == BlockKind.ITEM,
            "opens_in_lower_case": np.strings.islower(starts),
            "opens_with_bracket": starts == "(",
            "ends_in_stop": (ends == ".") | (ends == "。"),
            "ends_in_colon": ends == ":",
            "follows_colon": np.append(False, ends[:-1] == ":"),
            "ends_in_question_mark": ends == "?",
            "follows_question": np.append(False, ends[:-1] == "?"),
            **_CUES.anywhere(table.tokens, rows),
            **_OPENERS.opening(table.tokens, rows),
        }

    def _relevance(self) -> Columns:
        """Without a question, what the posts say together stands in for it."""
        match, vectors = self.match, self.vectors
        meaning = vectors @ (match.vector if match else unit(vectors.sum(0)))
        words = like_words = new_words = post_words = meaning.clip(0)
        if match:
            closest = match.closest[self.rows]
            words, like_words = (closest == 1) @ match.weights, closest**2 @ match.weights
            # Each post is lifted above the one before, so that one running maximum serves all.
            lift = 2 * self.post[:, None]
            so_far = np.maximum.accumulate(closest + lift)
            earlier = (np.vstack([so_far[:1] * 0, so_far[:-1]]) - lift).clip(0)
            new_words = (closest**2 - earlier**2).clip(0) @ match.weights
            post_words = self._best_in_post(closest) ** 2 @ match.weights
        is_first = np.append(True, self.post[1:] != self.post[:-1])
        return {
            "meaning": meaning,
            "words": words,
            "like_words": like_words,
            "words_new_in_post": new_words,
            "words_in_post": post_words,
            "meaning_of_post": self._best_in_post(meaning),
            "meaning_behind_post": self._best_in_post(meaning) - meaning,
            "words_behind_post": self._best_in_post(like_words) - like_words,
            "meaning_behind_best": meaning.max() - meaning,
            "meaning_of_previous": np.where(is_first, -1, np.roll(meaning, 1)),
            "meaning_of_next": np.where(np.roll(is_first, -1), -1, np.roll(meaning, -1)),
        }


def _standardized(values: np.ndarray) -> np.ndarray:
    deviations = values - values.mean()
    return deviations / (np.sqrt(deviations @ deviations / len(values)) + _LEAST_SPREAD)
