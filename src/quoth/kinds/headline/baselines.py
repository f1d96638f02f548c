"""The unsupervised baselines of Ishigaki et al. (2020), besides Lead and LexRank."""

import numpy as np
from scipy.sparse import coo_array

from quoth.kinds.headline.posts import Posts
from quoth.kinds.headline.strategies import Scorer, preference
from quoth.text.vectors import RAREST, TermVectors, unit

_MOST_TERMS = 150  # of a post, the most frequent, for moving words
_SOLVED = 8  # sentences of a post whose exact distance is computed
_FARTHEST = 2.0  # two unit vectors


def _first_interrogative(posts: Posts) -> np.ndarray:
    """Lead, where there is none."""
    values = preference("init", posts, 1 / (1 + posts.place))
    return values / posts.most(values)


def _tfidf(posts: Posts) -> np.ndarray:
    """The mean over a sentence's words of their count in the post times their general rarity."""
    tokens = posts.tokens
    rarity = np.log(1e6 / TermVectors(tokens).per_million.clip(RAREST))
    keys = posts.post[tokens.row_ids] * tokens.term_count + tokens.term_ids
    _, entry, counts = np.unique(keys, return_inverse=True, return_counts=True)
    means = tokens.total(counts[entry] * rarity[tokens.term_ids]) / tokens.lengths.clip(1)
    return means / posts.most(means).clip(1e-9)


def _simemb(posts: Posts) -> np.ndarray:
    """Nearness to the post by Word Mover's Distance (Kusner et al. 2015), over content words."""
    tokens = posts.tokens
    vectors = unit(TermVectors(tokens).directions)
    has_vector = np.count_nonzero(vectors, axis=1)[tokens.term_ids] > 0
    bags = np.split(
        np.where(posts.is_content & has_vector, tokens.term_ids, -1), tokens.offsets[1:]
    )
    distances = [
        _distances([bags[i][bags[i] >= 0] for i in sentences], vectors)
        for sentences in posts.ranges()
    ]
    return (1 - np.concatenate(distances) / _FARTHEST).clip(0, 1)


def _distances(sentences: list[np.ndarray], vectors: np.ndarray) -> np.ndarray:
    """As Kusner et al. do, the relaxed distance picks the few that are worth solving."""
    terms, counts = np.unique(np.concatenate(sentences), return_counts=True)
    kept = np.lexsort((vectors[terms, 0], -counts))[:_MOST_TERMS]
    whole, demand = vectors[terms[kept]], counts[kept] / counts[kept].sum()
    problems = []
    for number, sentence in enumerate(sentences):
        own, supply = np.unique(sentence, return_counts=True)
        if 0 < len(own) <= _MOST_TERMS:
            costs = np.sqrt((2 - 2 * vectors[own] @ whole.T).clip(0))
            problems.append((costs.min(0) @ demand, number, costs, supply / supply.sum()))
    distances = np.full(len(sentences), _FARTHEST)
    for _, number, costs, shares in sorted(problems)[:_SOLVED]:
        distances[number] = _transport(costs, shares, demand)
    return distances


def _transport(costs: np.ndarray, supply: np.ndarray, demand: np.ndarray) -> float:
    """The least cost of moving one distribution onto the other."""
    from scipy.optimize import linprog

    rows, columns = costs.shape
    flows = np.arange(costs.size)
    places = np.append(flows // columns, rows + flows % columns), np.tile(flows, 2)
    sums = coo_array((np.ones(2 * costs.size), places))
    solved = linprog(
        costs.ravel(), A_eq=sums, b_eq=np.append(supply, demand), options={"presolve": False}
    )
    return float(solved.fun)


first_question = Scorer("first_question", _first_interrogative, variants=())
tfidf = Scorer("tfidf", _tfidf)
simemb = Scorer("simemb", _simemb)
