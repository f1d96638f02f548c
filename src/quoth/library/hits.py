"""Finds the passages that suit a query: tantivy proposes many, and their vectors reorder them."""

from typing import NamedTuple

import numpy as np
import tantivy
from tantivy import Occur

from quoth.library.filters import Clause
from quoth.library.fingerprint import has_current_vectors
from quoth.library.keywords import Keywords
from quoth.library.meaning import cosines
from quoth.library.schema import VECTOR_FIELDS, Trait
from quoth.library.snapshot import Address, Snapshot
from quoth.query import Query
from quoth.text.change_logs import CHANGE_LOG

_PROPOSED = 800
_KEPT_FOR_EACH_WANTED = 4  # since threads and documents pool their hits
# What is added to a passage's score, in which its words and its vector each count for up to 1.
_FOR_LENGTH, _LONG_ENOUGH = 0.08, 150  # for each e-fold of its words, up to so many
_FOR_OPENING, _FOR_CHANGE_LOG = 0.04, -0.2
_REPLY_SHARE = 0.8  # of its score: a thread is about what its opener asks


class Hit(NamedTuple):
    score: float
    address: Address
    serial: int
    group: int


def find(snapshot: Snapshot, query: Query, conditions: list[Clause]) -> list[Hit]:
    """The best first. Of passages that say the same under the same heading, only one."""
    keywords = Keywords(snapshot, query)
    wanted = keywords.query
    if conditions:
        # A phrase is reason enough to propose a passage.
        occur = (
            Occur.Should
            if query.phrases and any(map(str.isalnum, "".join(query.phrases)))
            else Occur.Must
        )
        wanted = tantivy.Query.boolean_query([(occur, wanted), *conditions])
    most = _KEPT_FOR_EACH_WANTED * query.limit
    proposed = snapshot.searcher.search(wanted, max(_PROPOSED, most), count=False).hits
    if not proposed:
        return []
    addresses = [address for _, address in proposed]
    scores = np.array([score for score, _ in proposed])
    if keywords.vector.any() and has_current_vectors(snapshot.state.fingerprint):
        columns = [snapshot.column(field, addresses) for field in VECTOR_FIELDS]
        scores += cosines(columns, keywords.vector)
    traits, serials, digests = (
        np.array(snapshot.column(field, addresses)) for field in ("traits", "serial", "digest")
    )
    scores = _with_traits(scores, traits, query).round(5)
    # Of each set of copies, a page stands before its source text, and takes the best score.
    order = np.lexsort((serials, -scores, traits & Trait.PLAIN, digests))
    firsts = np.flatnonzero(np.append(True, np.diff(digests[order]) != 0))
    best = order[firsts]
    scores[best] = np.maximum.reduceat(scores[order], firsts)
    best = best[np.lexsort((serials[best], -scores[best]))[:most]]
    addresses = [addresses[at] for at in best.tolist()]
    groups = snapshot.column("group", addresses)
    return list(map(Hit, scores[best].tolist(), addresses, serials[best].tolist(), groups))


def _with_traits(scores: np.ndarray, traits: np.ndarray, query: Query) -> np.ndarray:
    words = np.minimum(traits // Trait.WORD, _LONG_ENOUGH)
    scores = scores + _FOR_LENGTH * np.log((words + 3) / 3)
    scores += _FOR_OPENING * (traits & Trait.OPENING > 0)
    if not CHANGE_LOG.search(query.text):
        scores += _FOR_CHANGE_LOG * (traits & Trait.CHANGE_LOG > 0)
    return np.where(traits & Trait.REPLY, _REPLY_SHARE * scores, scores)
