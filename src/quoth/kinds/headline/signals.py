"""What `auto` knows of each sentence in its post. Training and answering both call this."""

from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from quoth.document import BlockKind
from quoth.kinds.headline.filler import FILLER
from quoth.kinds.headline.posts import Posts
from quoth.signals.position import numbered_within
from quoth.text.vectors import TermVectors, unit

_POINTERS = frozenset("it this that these those they them such so there here above".split())
_SELF = frozenset("i my me we our".split())
_JOINERS = frozenset("and or but also if so however then additionally".split())
_LIKELY_IN_TITLE = 0.4


class Signals:
    """Two steps: how likely each term of a post is to be in its title, then the sentences."""

    def __init__(self, posts: Posts) -> None:
        self.posts, self._tokens = posts, posts.tokens
        tokens = posts.tokens
        self._vectors = TermVectors(tokens)
        self._is_filler = posts.is_among(FILLER)
        self.substance = tokens.total(posts.is_content & ~self._is_filler)
        # An entry is a content term of one post, and a mention its first use in one sentence.
        content = np.flatnonzero(posts.is_content)
        sentences = tokens.row_ids[content]
        keys = posts.post[sentences] * len(tokens.terms) + tokens.term_ids[content]
        order = np.argsort(keys, kind="stable")
        content, sentences = content[order], sentences[order]
        opens_entry = np.diff(keys[order], prepend=-1) > 0
        is_mention = opens_entry | (np.diff(sentences, prepend=-1) > 0)
        self.first_token = content[opens_entry]
        self._uses = np.diff(np.flatnonzero(opens_entry), append=len(content))
        self._mentioned_in = sentences[is_mention]
        self._entry = np.cumsum(opens_entry[is_mention]) - 1
        self._first_mention = np.flatnonzero(opens_entry[is_mention])
        self.entry_post = posts.post[sentences[opens_entry]]

    def of_terms(self, wording: np.ndarray) -> dict[str, np.ndarray]:
        """Columns for the entries, given the log-odds of each sentence's wording."""
        posts, tokens = self.posts, self._tokens
        first, terms = tokens.row_ids[self.first_token], tokens.term_ids[self.first_token]

        def highest(values: np.ndarray) -> np.ndarray:
            return np.maximum.reduceat(values[self._mentioned_in], self._first_mention)

        return {
            "uses": self._uses,
            "sentences": np.bincount(self._entry),
            "questions": np.bincount(self._entry, posts.is_interrogative[self._mentioned_in]),
            "first_at": self.first_token - tokens.offsets[posts.offsets[self.entry_post]],
            "first_sentence": posts.place[first],
            "last_from_end": -highest(posts.place - posts.size),
            "best_wording": highest(wording - posts.most(wording)),
            "best_likeness": highest(self._likeness - posts.most(self._likeness)),
            "shortest_sentence": -highest(-tokens.lengths),
            "terms_in_post": np.bincount(self.entry_post)[self.entry_post],
            "frequency": self._vectors.per_million[terms],
            "weight": self._vectors.lengths[terms],
            "is_filler": self._is_filler[self.first_token],
            "is_number": tokens.is_number[terms],
        }

    def of_sentences(self, wording: np.ndarray, chances: np.ndarray) -> dict[str, np.ndarray]:
        """Columns for the sentences, given also each entry's chance of being in the title."""
        posts = self.posts
        asks = posts.is_interrogative
        behind = wording - posts.most(wording)
        return {
            "wording": wording,
            "wording_behind_best": behind,
            "wording_share": np.exp(behind) / posts.total(np.exp(behind)),
            "wording_before": self._before(wording, -9),
            "wording_after": self._after(wording, -9),
            "asks": asks,
            "questions_before": numbered_within(posts.post, asks),
            "questions_in_post": posts.total(asks),
            "full_questions_before": numbered_within(posts.post, asks & (self.substance > 2)),
            "likeness_to_post": self._likeness,
            "likeness_behind_best": self._likeness - posts.most(self._likeness),
            **self._title_words(chances),
            **self._form(),
            **self._layout(),
        }

    def _title_words(self, chances: np.ndarray) -> dict[str, np.ndarray]:
        posts = self.posts

        def held(values: np.ndarray) -> np.ndarray:
            return np.bincount(self._mentioned_in, values[self._entry], len(posts))

        def of_post(values: np.ndarray) -> np.ndarray:
            return np.bincount(self.entry_post, values, len(posts.offsets))[posts.post]

        expected, in_title = held(chances), of_post(chances) + 1
        terms, is_key = held(np.ones(len(chances))), chances > _LIKELY_IN_TITLE
        overlap = 2 * expected / (terms + in_title)
        fit = 2 * expected / (self._tokens.lengths + 2 * in_title)
        asked = fit * posts.is_interrogative
        return {
            "title_overlap": overlap,
            "title_overlap_behind_best": overlap - posts.most(overlap),
            "title_fit_behind_best": fit - posts.most(fit),
            "title_fit_behind_questions": fit - posts.most(asked),
            "title_precision": expected / np.maximum(terms, 1),
            "title_recall": expected / in_title,
            "key_terms": held(chances**2) / (of_post(chances**2) + 1e-3),
            "key_terms_missing": of_post(is_key) - held(is_key),
            "repeated_terms": held(self._uses > 1) / np.maximum(terms, 1),
        }

    def _form(self) -> dict[str, np.ndarray]:
        posts, tokens = self.posts, self._tokens
        joins = np.append(posts.is_among(_JOINERS), False)[tokens.offsets[:-1]]
        characters = np.fromiter(map(len, posts.texts), int)
        return {
            "length": tokens.lengths,
            "word_length": characters / np.maximum(tokens.lengths, 1),
            "substance": self.substance,
            "filler": tokens.total(self._is_filler),
            "points_elsewhere": tokens.total(posts.is_among(_POINTERS)),
            "first_person": tokens.total(posts.is_among(_SELF)),
            "numbers": tokens.total(tokens.is_number[tokens.term_ids]),
            "commas": np.array([text.count(",") for text in posts.texts]),
            "has_brackets": np.array(["(" in text for text in posts.texts]),
            "continues": joins,
            "is_continued": self._after(joins, 0),
            "ends_in_question_mark": posts.ends_in("?"),
            "ends_in_colon": posts.ends_in(":"),
            "ends_in_stop": posts.ends_in("."),
            "follows_colon": self._before(posts.ends_in(":"), 0),
        }

    def _layout(self) -> dict[str, np.ndarray]:
        posts, table = self.posts, self.posts.table
        block = table.block[posts.rows]
        return {
            "place": posts.place,
            "place_from_end": posts.size - posts.place,
            "sentences_in_post": posts.size,
            "place_in_paragraph": posts.rows - block,
            "paragraph_length": np.bincount(table.block)[block],
            "is_item": table.kind[posts.rows] == BlockKind.ITEM,
            "emphasis": self._emphasis(),
        }

    def _emphasis(self) -> np.ndarray:
        """The share of each sentence that is bold, italic or a heading."""
        table, rows = self.posts.table, self.posts.rows
        # Each document's offsets are moved to a range of their own.
        marks = [
            ((number << 32) + mark.start, (number << 32) + mark.end)
            for number, document in enumerate(table.documents)
            for mark in document.marks
            if mark.kind in ("strong", "emphasis")
        ]
        first, last = np.array([(-1, -1), *marks]).T
        base = table.document[rows].astype(np.int64) << 32
        start, end = base + table.start[rows], base + table.end[rows]
        nearest = first.searchsorted(end - 1) - 1
        covered = np.minimum(last[nearest], end) - np.maximum(first[nearest], start)
        share = covered.clip(0) / np.maximum(end - start, 1)
        return np.where(table.kind[rows] == BlockKind.HEADING, 1, share)

    @cached_property
    def _likeness(self) -> np.ndarray:
        """The cosine of each sentence and the rest of its post."""
        posts, size = self.posts, len(self.posts)
        vectors = self._vectors.pooled(self._tokens.offsets)
        members = csr_array((np.ones(size, np.float32), np.arange(size), posts.offsets))
        return np.einsum("ij,ij->i", vectors, unit((members @ vectors)[posts.post] - vectors))

    def _before(self, values: np.ndarray, missing: float) -> np.ndarray:
        return np.where(self.posts.place > 0, np.roll(values, 1), missing)

    def _after(self, values: np.ndarray, missing: float) -> np.ndarray:
        return np.where(self.posts.place + 1 < self.posts.size, np.roll(values, -1), missing)
