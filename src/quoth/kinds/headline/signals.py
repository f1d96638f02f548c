"""What `auto` knows of each sentence in its post. Training and answering both call this."""

import numpy as np

from quoth.kinds.headline.filler import FILLER
from quoth.kinds.headline.posts import Posts
from quoth.signals.cues import Cues
from quoth.signals.position import numbered_within
from quoth.text.spans import opens_run
from quoth.text.vectors import TermVectors, vocabulary

_POINTERS = frozenset("it this that these those they them such so there here above".split())
_OPENERS = Cues(continues="and or but also if so however then additionally")
_NEVER_ASKED = 9  # for the number of the first question that has a term
_NO_WORDING = -9.0  # the log-odds of the sentences before the first and after the last


class Signals:
    """Two steps: how likely each term of a post is to be in its title, then the sentences.

    An entry is a content term of one post. `first_token` has each one's first use.
    """

    def __init__(self, posts: Posts) -> None:
        self.posts, tokens = posts, posts.tokens
        self._is_filler = posts.is_among(FILLER)
        self.substance = tokens.total(posts.is_content & ~self._is_filler)
        self._questions_before = numbered_within(posts.post, posts.is_interrogative)
        content = posts.is_content.nonzero()[0]
        keys = posts.post[tokens.row_ids[content]] * tokens.term_count + tokens.term_ids[content]
        order = keys.argsort(kind="stable")
        content, keys = content[order], keys[order]
        sentences = tokens.row_ids[content]
        # A mention is an entry's first use in one sentence.
        opens_entry = opens_run(keys)
        is_mention = opens_entry | opens_run(sentences)
        entries = opens_entry.cumsum() - 1
        self.first_token, self._uses = content[opens_entry], np.bincount(entries)
        self._mentioned_in, self._entry = sentences[is_mention], entries[is_mention]
        self._first_mention = opens_entry[is_mention].nonzero()[0]
        self.entry_post = posts.post[sentences[opens_entry]]

    def of_terms(self, wording: np.ndarray) -> dict[str, np.ndarray]:
        """Columns for the entries, given the log-odds of each sentence's wording."""
        posts, tokens, known = self.posts, self.posts.tokens, vocabulary()
        rows = TermVectors(tokens).rows[tokens.term_ids[self.first_token]]
        question = np.where(posts.is_interrogative, self._questions_before, _NEVER_ASKED)

        def least(values: np.ndarray) -> np.ndarray:
            return np.minimum.reduceat(values[self._mentioned_in], self._first_mention)

        return {
            "uses": self._uses,
            "sentences": np.bincount(self._entry),
            "questions": np.bincount(self._entry, posts.is_interrogative[self._mentioned_in]),
            "first_at": self.first_token - tokens.offsets[posts.offsets[self.entry_post]],
            "first_sentence": least(posts.place),
            "first_question": least(question),
            "last_from_end": least(posts.size - posts.place),
            "wording_behind_best": least(posts.most(wording) - wording),
            "shortest_sentence": least(tokens.lengths),
            "terms_in_post": np.bincount(self.entry_post)[self.entry_post],
            "frequency": known.per_million[rows],
            "weight": known.lengths[rows],
            "necessity": known.necessity[rows],
            "concreteness": known.concreteness[rows],
            "is_filler": self._is_filler[self.first_token],
        }

    def of_sentences(self, wording: np.ndarray, chances: np.ndarray) -> dict[str, np.ndarray]:
        """Columns for the sentences, given also each entry's chance of being in the title."""
        posts, tokens, asks = self.posts, self.posts.tokens, self.posts.is_interrogative
        behind, from_end = wording - posts.most(wording), posts.size - posts.place
        padded = np.concatenate(([_NO_WORDING], wording, [_NO_WORDING]))
        return {
            "wording": wording,
            "wording_behind_best": behind,
            "wording_share": np.exp(behind) / posts.total(np.exp(behind)),
            "wording_before": np.where(posts.place > 0, padded[:-2], _NO_WORDING),
            "wording_after": np.where(from_end > 1, padded[2:], _NO_WORDING),
            "asks": asks,
            "ends_in_question_mark": posts.ends_in("?"),
            "questions_before": self._questions_before,
            "length": tokens.lengths,
            "substance": self.substance,
            "filler": tokens.total(self._is_filler),
            "points_elsewhere": tokens.count_of(_POINTERS),
            **_OPENERS.opening(tokens, np.arange(len(posts))),
            "place": posts.place,
            "place_from_end": from_end,
            "place_in_paragraph": posts.rows - posts.table.block[posts.rows],
            "sentences_in_post": posts.size,
            **self._title_words(chances),
        }

    def _title_words(self, chances: np.ndarray) -> dict[str, np.ndarray]:
        posts = self.posts

        def held(values: np.ndarray) -> np.ndarray:
            return np.bincount(self._mentioned_in, values[self._entry], len(posts))

        def of_post(values: np.ndarray) -> np.ndarray:
            return np.bincount(self.entry_post, values, len(posts.offsets))[posts.post]

        expected, in_title = held(chances), of_post(chances) + 1
        terms = np.maximum(np.bincount(self._mentioned_in, minlength=len(posts)), 1)
        overlap = 2 * expected / (terms + in_title)
        fit = 2 * expected / (posts.tokens.lengths + 2 * in_title)
        return {
            "title_overlap": overlap,
            "title_overlap_behind_best": overlap - posts.most(overlap),
            "title_fit_behind_best": fit - posts.most(fit),
            "title_fit_behind_questions": fit - posts.most(fit * posts.is_interrogative),
            "title_precision": expected / terms,
            "title_recall": expected / in_title,
            "key_terms": held(chances**2) / (of_post(chances**2) + 1e-3),
            "repeated_terms": held(self._uses > 1) / terms,
        }
