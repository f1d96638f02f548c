"""Which documents are about the same story."""

import numpy as np
from scipy.sparse import csr_array

from quoth.text.table import Table

_SAME_STORY, _RELATED = 0.27, 0.19  # cosines
_MOST_COMPARED = 500  # documents, the newest
_FEW_DOCUMENTS, _SHORT_DOCUMENT = 3, 250  # too little to tell stories apart by; words
_MAIN_STORY = 0.6  # of the documents


def term_weights(table: Table) -> np.ndarray:
    """How much each term tells of a subject: the rarer in general English, the more."""
    tokens = table.tokens
    rarity = np.log1p(3000 / np.maximum(table.term_vectors.per_million, 5))
    return (rarity * (tokens.is_content & ~tokens.is_number)).astype(np.float32)


def document_terms(table: Table) -> csr_array:
    """A unit row of weighted terms for each document."""
    starts = table.document.searchsorted(np.arange(len(table.documents) + 1))
    matrix = table.tokens.matrix(table.tokens.offsets[starts]).copy()
    matrix.sum_duplicates()
    matrix.data = (1 + np.log(matrix.data)) * table.derived(term_weights)[matrix.indices]
    owners = np.repeat(np.arange(matrix.shape[0]), np.diff(matrix.indptr))
    matrix.data /= np.sqrt(np.bincount(owners, matrix.data**2)).clip(1e-9)[owners]
    return matrix


def may_share_story(table: Table, one: int, other: int) -> bool:
    """Whether two documents are alike, or one is too short to tell."""
    firsts = table.document.searchsorted([one, one + 1, other, other + 1])
    if np.diff(table.tokens.offsets[firsts])[::2].min() < _SHORT_DOCUMENT / 2:
        return True
    vectors = table.derived(document_terms)
    return bool((vectors[[one]] @ vectors[[other]].T).sum() >= _RELATED / 2)


def separate_stories(table: Table, rows: np.ndarray) -> list[list[int]]:
    """The documents of each story in these rows: the most reported, then the newest, first.

    Empty if there is one story, or one that has most of the documents.
    """
    numbers = np.unique(table.document[rows]).tolist()
    is_slight = table.tokens.lengths[rows].sum() < _SHORT_DOCUMENT * len(numbers)
    if len(numbers) < 2 or (len(numbers) <= _FEW_DOCUMENTS and is_slight):
        return []
    numbers.sort(key=lambda number: table.documents[number].date, reverse=True)
    vectors = table.derived(document_terms)[numbers[:_MOST_COMPARED]]
    likeness = (vectors @ vectors.T).toarray()
    if (likeness >= _RELATED).mean(1).max() >= _MAIN_STORY:
        return []
    # Each story gathers around one document. Chains of likeness would join a whole feed.
    stories, is_free = [], np.ones(len(likeness), bool)
    for first in range(len(likeness)):
        if is_free[first]:
            members = np.union1d(np.flatnonzero(is_free & (likeness[first] >= _SAME_STORY)), first)
            is_free[members] = False
            stories.append([numbers[member] for member in members.tolist()])
    return sorted(stories, key=len, reverse=True) + [[n] for n in numbers[_MOST_COMPARED:]]
