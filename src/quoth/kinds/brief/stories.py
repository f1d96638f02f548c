"""Which documents are about the same story."""

import numpy as np
from scipy.sparse import csr_array

from quoth.text.table import Table

FEW_TERMS = 60  # a document with fewer says too little to tell its story by

_SAME_STORY, _RELATED = 0.27, 0.19  # cosines
_MOST_COMPARED = 500  # documents, the newest
_FEW_DOCUMENTS, _SHORT_DOCUMENT = 3, 250  # too little to tell stories apart by; words
_MAIN_STORY = 0.6  # of the documents


def term_weights(table: Table) -> np.ndarray:
    """How much each term tells of a subject: the rarer in general English, the more."""
    rarity = np.log1p(3000 / np.maximum(table.term_vectors.per_million, 5))
    return (rarity * table.tokens.is_telling).astype(np.float32)


def document_terms(table: Table) -> csr_array:
    """A unit row of weighted terms for each document."""
    tokens, weights = table.tokens, table.derived(term_weights)
    places = (weights > 0).take(tokens.term_ids).nonzero()[0]
    keys = table.document.astype(np.int64)[tokens.row_ids[places]] << 32 | tokens.term_ids[places]
    keys.sort()
    is_bound = np.ones(len(keys) + 1, bool)
    is_bound[1:-1] = keys[1:] != keys[:-1]
    bounds = is_bound.nonzero()[0]
    keys = keys[bounds[:-1]]
    owners, terms = keys >> 32, keys.astype(np.int32)
    values = (1 + np.log(bounds[1:] - bounds[:-1])) * weights[terms]
    values /= np.sqrt(np.bincount(owners, values**2))[owners]
    starts = owners.searchsorted(np.arange(len(table.documents) + 1)).astype(np.int32)
    return csr_array((values, terms, starts), (len(table.documents), tokens.term_count))


def may_share_story(table: Table, one: int, other: int) -> bool:
    """Whether two documents are alike, or one is too short to tell."""
    vectors = table.derived(document_terms)
    own, theirs = (slice(*vectors.indptr[number : number + 2]) for number in (one, other))
    if min(own.stop - own.start, theirs.stop - theirs.start) < FEW_TERMS:
        return True
    return bool(
        _terms_of(vectors, one)[vectors.indices[theirs]] @ vectors.data[theirs] >= _RELATED / 2
    )


def _terms_of(vectors: csr_array, number: int) -> np.ndarray:
    """One row as a plain array, which SciPy's own indexing takes ten times as long to give."""
    own, row = slice(*vectors.indptr[number : number + 2]), np.zeros(vectors.shape[1])
    row[vectors.indices[own]] = vectors.data[own]
    return row


def separate_stories(table: Table, rows: np.ndarray) -> list[list[int]]:
    """The documents of each story in these rows: the most reported, then the newest, first.

    Empty if there is one story, or one that has most of the documents.
    """
    numbers = np.bincount(table.document[rows]).nonzero()[0].tolist()
    is_slight = table.tokens.lengths[rows].sum() < _SHORT_DOCUMENT * len(numbers)
    if len(numbers) < 2 or (len(numbers) <= _FEW_DOCUMENTS and is_slight):
        return []
    numbers.sort(key=lambda number: table.documents[number].date, reverse=True)
    vectors, compared = table.derived(document_terms), np.array(numbers[:_MOST_COMPARED])
    if len(table.documents) > _MOST_COMPARED:
        vectors, compared = vectors[compared], np.arange(len(compared))
    # Each story gathers around one document. Chains of likeness would join a whole feed.
    stories, is_free = [], np.ones(len(compared), bool)
    for first, number in enumerate(compared.tolist()):
        likeness = (vectors @ _terms_of(vectors, number))[compared]
        if np.count_nonzero(likeness >= _RELATED) >= _MAIN_STORY * len(compared):
            return []
        if is_free[first]:
            likeness[first] = 1
            members = (is_free & (likeness >= _SAME_STORY)).nonzero()[0]
            is_free[members] = False
            stories.append([numbers[member] for member in members.tolist()])
    return sorted(stories, key=len, reverse=True) + [[n] for n in numbers[_MOST_COMPARED:]]
