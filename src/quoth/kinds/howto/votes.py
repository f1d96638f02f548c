"""How often a sentence's word pairs and things recur, in other guides and in its own."""

import numpy as np

from quoth.signals.consensus import other_holders, term_pairs
from quoth.text.spans import owners_of
from quoth.text.tokens import Tokens

_ARTICLES = frozenset({"the", "a", "your"})


def votes(tokens: Tokens, rows: np.ndarray, guides: np.ndarray) -> dict[str, np.ndarray]:
    """Means over each row's word pairs. `guides` numbers each row's guide from 0.

    `*_votes` is the share of the other guides that have a pair; content pairs, such as "preheat
    oven", stand in for relations. `*_echoes` counts repeats, which tell what a lone guide is about.
    """
    positions, offsets = tokens.positions(rows)
    owners, terms = owners_of(offsets), tokens.term_ids[positions]
    pairs, starts = term_pairs(terms, owners, tokens.term_count)
    first, second, owners = terms[starts], terms[starts + 1], owners[starts]
    sizes = np.maximum(offsets[1:] - offsets[:-1] - 1, 1)

    def mean(values: np.ndarray) -> np.ndarray:
        return np.bincount(owners, values, len(rows)) / sizes

    names_thing = tokens.is_word(_ARTICLES)[tokens.word_ids[positions[starts]]]
    columns = dict.fromkeys(
        ("word_pair_votes", "content_pair_votes", "word_pair_echoes"), np.zeros(len(rows))
    )
    columns["thing_echoes"] = mean(names_thing * np.log(np.bincount(terms)[second]))
    if others := guides.item(-1):
        share = other_holders(pairs, guides[owners]) / others
        is_content = tokens.is_content[first] & tokens.is_content[second]
        columns["word_pair_votes"] = mean(share)
        columns["content_pair_votes"] = mean(share * is_content)
    else:
        columns["word_pair_echoes"] = mean(np.log1p(other_holders(pairs, starts)))
    return columns
