"""What the other posts of a thread say too: their terms, their word pairs and their meaning."""

import numpy as np
from scipy.sparse import csr_array

from quoth.text.table import Table
from quoth.text.vectors import unit

_MOST_PAIRS = 2**32 - 5  # a prime: pairs of a huge vocabulary wrap around, and nothing overflows


def consensus(
    table: Table, rows: np.ndarray, post: np.ndarray, vectors: np.ndarray
) -> dict[str, np.ndarray]:
    """Signals for `rows`, in reading order. `post` numbers their posts from 0, without gaps."""
    tokens, posts = table.tokens, int(post[-1]) + 1
    positions, offsets = tokens.positions(rows)
    terms = tokens.term_ids[positions].astype(np.int64)
    owners = np.repeat(np.arange(len(rows)), np.diff(offsets))
    content = tokens.is_content[terms]
    words, word_owners = terms[content], owners[content]
    sizes = np.maximum(np.bincount(word_owners, minlength=len(rows)), 1)

    def mean_of_content(values: np.ndarray) -> np.ndarray:
        return np.bincount(word_owners, values, len(rows)) / sizes

    holders, is_first = _holders(words, post[word_owners])
    others = max(posts - 1, 1)

    starts = np.searchsorted(post, np.arange(posts + 1))
    sums = csr_array((np.ones(len(rows), np.float32), np.arange(len(rows)), starts)) @ vectors
    of_post = unit(sums)
    of_others = unit(of_post.sum(0) - of_post)
    return {
        "terms_in_other_posts": mean_of_content(holders - 1) / others,
        "terms_in_no_other_post": mean_of_content(holders == 1),
        "pairs_in_other_posts": shared_pairs(terms, content, owners, post)
        / (np.diff(offsets) * others),
        "term_frequency": mean_of_content(np.log(np.bincount(words)[words])),
        "terms_new_in_post": mean_of_content(is_first),
        "term_weight": mean_of_content(table.term_vectors.lengths[words]),
        "like_thread": vectors @ unit(of_post.sum(0)),
        "like_other_posts": np.einsum("ij,ij->i", vectors, of_others[post]),
        "like_rest_of_post": np.einsum("ij,ij->i", vectors, unit(sums[post] - vectors)),
        "post_like_others": np.einsum("ij,ij->i", of_post, of_others)[post],
    }


def shared_pairs(
    terms: np.ndarray, content: np.ndarray, owners: np.ndarray, post: np.ndarray
) -> np.ndarray:
    """For each sentence, the other posts that have each of its word pairs, added up.

    The first three have a value for each token: its term, whether that is content, its sentence.
    """
    is_pair = (owners[1:] == owners[:-1]) & (content[1:] | content[:-1])
    pairs = (terms[:-1] * (terms.max(initial=0) + 1) + terms[1:])[is_pair] % _MOST_PAIRS
    pair_owners = owners[1:][is_pair]
    return np.bincount(pair_owners, _holders(pairs, post[pair_owners])[0] - 1, len(post))


def _holders(items: np.ndarray, post: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For each item, how many posts have it, and whether this is its first time in its post."""
    # Sorting values is much quicker than a stable argsort, so each carries its own place.
    ordered, order = np.divmod(np.sort(items * len(items) + np.arange(len(items))), len(items) or 1)
    opens_item, opens_post = np.ones((2, len(items)), bool)
    opens_item[1:] = ordered[1:] != ordered[:-1]
    opens_post[1:] = opens_item[1:] | (np.diff(post[order]) != 0)
    numbers = np.cumsum(opens_item) - 1
    holders, is_first = np.empty(len(items)), np.empty(len(items), bool)
    holders[order], is_first[order] = np.bincount(numbers, opens_post)[numbers], opens_post
    return holders, is_first
