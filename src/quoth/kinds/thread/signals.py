"""What the thread ranker knows of each sentence. Votes are left to `standing`."""

import math
from functools import cached_property

import numpy as np

from quoth.document import BlockKind
from quoth.models.ranker import Columns
from quoth.signals.consensus import other_holders
from quoth.signals.cues import Cues
from quoth.signals.match import Match
from quoth.signals.question import Question
from quoth.text.spans import opens_run
from quoth.text.table import Table
from quoth.text.vectors import UNKNOWN, unit, vocabulary
from quoth.text.words import count_capitals

_LEAST_SPREAD = 0.03
_MANY_TERMS, _MANY_PAIRS = 0.45, 0.15  # shares: more is a copy
_POST_POWER = -0.75  # of its post's size: what a sentence weighs in the thread's mean
# The ranker is linear, so a size counts only up to those that it has seen.
_LONG_SENTENCE, LONG_POST, _MANY_COMMAS = 40, 40, 4  # in words, in sentences, in a sentence
_PERSONAL_SHARE = 0.05  # of sentences that say "I": such texts are replies, not extracts
_UNKNOWN_WEIGHT = 1.3  # of a term with no vector, as a multiple of the mean
_USUAL_SENTENCE, _OPENING = 15, 4  # words
_CUES = Cues(
    first_person="i my me mine",
    advises="should recommend suggest best better need must try simply simplest easiest prefer",
    offers="can use using allows lets provides way solution",
    gives_example="example examples instance e eg say imagine suppose",
    refers_elsewhere="see here link http https www read article blog below above following docs",
    refers_to_figure="figure table chapter section",
    is_meta="edit update note answer answers question comment comments post op hope thanks",
    points_back="this these",
    gives_reason="because since reason reasons due cause causes caused why",
    states="is are",
)
_OPENERS = Cues(
    opens_with_article="a an the",
    opens_with_conclusion="so thus therefore basically tl tldr",
    opens_with_verdict="yes no",
    opens_with_but="but however",
    opens_example="for consider imagine suppose let",
)
_OTHERWISE_IN_EXTRACTS = ("earliness", "like_opening", "opens_paragraph", "closeness")


class Sentences:
    """The quotable rows of some answers, beside their question. There must be such a row.

    A place is an index into `rows`. `terms` are the rows' content words in order, as term
    numbers, and `owners` the place of each.
    """

    def __init__(self, table: Table, question: Question) -> None:
        self.table, self.question, tokens = table, question, table.tokens
        self.rows = table.quotable.nonzero()[0]
        self._opens = opens_run(table.document[self.rows])
        self.post = self._opens.cumsum() - 1
        self.vectors = table.vectors if len(self.rows) == len(table) else table.vectors[self.rows]
        self._lengths = tokens.lengths[self.rows]
        terms = tokens.term_ids[table.quotable.repeat(tokens.lengths)].astype(np.int64)
        owners = np.arange(len(self.rows)).repeat(self._lengths)
        is_content = tokens.is_content.take(terms)
        self._all_tokens = terms, is_content, owners
        kept = is_content.nonzero()[0]
        self.terms, self.owners = terms.take(kept), owners.take(kept)

    @cached_property
    def match(self) -> Match:
        return Match(self.table, self.question)

    @cached_property
    def keyword_shares(self) -> np.ndarray:
        """A keyword that few sentences have says more of which one answers."""
        holders = (self.match.closest == 1).sum(0)
        rarity = np.log((len(self.table) + 2) / (holders + 0.5))
        return vocabulary().shares(self.match.vocabulary_rows, rarity, holders > 0)

    @cached_property
    def meaning(self) -> np.ndarray:
        """Nearness to the question or, without one, to what the posts say together."""
        return self.vectors @ self.question.vector if self.question.words else self._centrality

    @cached_property
    def _centrality(self) -> np.ndarray:
        """Nearness to the mean of the posts. A long post counts for more, but not in proportion."""
        shares = np.bincount(self.post).astype(np.float32)[self.post] ** _POST_POWER
        return self.vectors @ unit(shares @ self.vectors)

    def _of_previous(self, values: np.ndarray) -> np.ndarray:
        return np.concatenate((values[:1], values[:-1])) * ~self._opens

    @cached_property
    def signals(self) -> Columns:
        signals = {**self._place(), **self._form(), **self._relevance(), **self._shared_words()}
        if self.post[-1]:
            # Extracts of reference works were not written for the question, and seldom lead with
            # its answer.
            personal = (np.count_nonzero(signals["first_person"]) + 0.5) / len(self.rows)
            extracts = math.exp(-personal / _PERSONAL_SHARE)
        else:
            extracts = 0.0
        for name in _OTHERWISE_IN_EXTRACTS:
            signals[f"{name}_in_extracts"] = signals[name] * extracts
        return signals

    def _place(self) -> Columns:
        table, rows = self.table, self.rows
        # What follows a quoted reply answers it afresh, as a post's first sentence does.
        opens = self._opens | table.is_kind(BlockKind.QUOTED)[rows - 1]
        part = opens.cumsum() - 1
        first = opens.nonzero()[0][part]
        place = np.arange(len(rows)) - first
        before = self._lengths.cumsum() - self._lengths
        likeness = np.zeros(len(rows))
        likeness[1:] = np.vecdot(self.vectors[1:], self.vectors[:-1])
        return {
            "earliness": 1 / (1 + place),
            "words_earlier": 1 / (1 + (before - before[first]) / _USUAL_SENTENCE),
            "is_first": opens,
            "is_second": place == 1,
            "opens_long_post": opens * np.log(np.minimum(np.bincount(part), LONG_POST))[part],
            "opens_paragraph": rows == table.block[rows],
            "ends_paragraph": table.block.take(rows + 1, mode="wrap") != table.block[rows],
            "like_previous": likeness * ~opens,
            "like_opening": np.vecdot(self.vectors, self.vectors.take(first, 0)),
        }

    def _form(self) -> Columns:
        table, rows, tokens = self.table, self.rows, self.table.tokens
        texts = [table.texts[row] for row in rows.tolist()]
        edges = "".join([text[0] + text[-1] for text in texts])
        starts, ends = np.array([edges], f"U{len(edges)}").view(np.uint32).reshape(-1, 2).T
        cues, asks = _CUES.anywhere(tokens, rows), ends == ord("?")
        cues["gives_reason"] &= "why" in self.question.words
        return {
            "capitals": np.log1p(count_capitals(texts, start=1)),
            "length": np.log(np.minimum(self._lengths, _LONG_SENTENCE)),
            "commas": np.minimum([text.count(",") for text in texts], _MANY_COMMAS),
            "is_item": table.is_kind(BlockKind.ITEM)[rows],
            "opens_with_bracket": starts == ord("("),
            "ends_in_stop": (ends == ord(".")) | (ends == ord("。")),
            "ends_in_question_mark": asks,
            "follows_question": self._of_previous(asks),
            "follows_example": self._of_previous(cues["gives_example"]),
            **cues,
            **_OPENERS.opening(tokens, rows),
        }

    def _relevance(self) -> Columns:
        closeness = _standardized(self.meaning + self._centrality)
        tokens = self.table.tokens
        places = np.minimum(np.arange(_OPENING)[:, None], self._lengths - 1)
        openings = tokens.term_ids.take(tokens.offsets[self.rows] + places)
        return {
            "opens_on_subject": self.match.is_keyword.any(1).take(openings).any(0),
            "closeness": closeness,
            "closeness_of_previous": self._of_previous(closeness),
            "like_words": _standardized((self.match.closest @ self.keyword_shares)[self.rows])
            if self.question.keywords
            else 0.0,
        }

    def _shared_words(self) -> Columns:
        terms, owners, count = self.terms, self.owners, len(self.rows)
        firsts = np.full(self.table.tokens.term_count, count - 1)
        np.minimum.at(firsts, terms, owners)
        uses = np.bincount(terms, minlength=len(firsts))
        subject = np.bincount(firsts, np.log(uses + (uses == 0)) * self.term_weights, count)
        return {
            "introduces_subject": _standardized(subject / (subject.sum() + 1e-6)),
            "has_number": np.bincount(owners, self.table.tokens.is_number.take(terms), count) > 0,
            **self._in_other_posts(),
        }

    @cached_property
    def term_weights(self) -> np.ndarray:
        """How much each term tells. One with no vector is likely a name, which tells more."""
        vectors, tokens = self.table.term_vectors, self.table.tokens
        is_known = vectors.rows != UNKNOWN
        usual = vectors.lengths[is_known & tokens.is_content]
        unknown = _UNKNOWN_WEIGHT * usual.sum() / len(usual) if len(usual) else 1.0
        return np.where(is_known, vectors.lengths, unknown)

    def _in_other_posts(self) -> Columns:
        if not (others := self.post[-1]):
            return {"terms_in_other_posts": 0.0, "pairs_in_other_posts": 0.0}
        terms, is_content, owners = self._all_tokens
        count, width = len(self.rows), self.table.tokens.term_count
        at = ((owners[1:] == owners[:-1]) & (is_content[1:] | is_content[:-1])).nonzero()[0]
        pairs, owners = (terms[:-1] * width + terms[1:]).take(at), owners.take(at)
        of_pairs = np.bincount(owners, other_holders(pairs, self.post.take(owners)), count)
        holders = other_holders(self.terms, self.post.take(self.owners))
        of_terms = np.bincount(self.owners, holders, count)
        sizes = np.bincount(self.owners, minlength=count) + 1
        return {
            "terms_in_other_posts": np.minimum(of_terms / (sizes * others), _MANY_TERMS),
            "pairs_in_other_posts": np.minimum(of_pairs / (self._lengths * others), _MANY_PAIRS),
        }


def _standardized(values: np.ndarray) -> np.ndarray:
    deviations = values - values.sum() / len(values)
    return deviations / (math.sqrt(deviations @ deviations / len(values)) + _LEAST_SPREAD)
