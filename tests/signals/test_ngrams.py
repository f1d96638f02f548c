import numpy as np

from quoth.signals.ngrams import SLOTS, NgramModel, Ngrams, codes


def slots(*sentences):
    words = [sentence.split() for sentence in sentences]
    offsets = np.cumsum([0, *map(len, words)])
    layer = codes(word for sentence in words for word in sentence)
    rows = Ngrams([layer], offsets, codes("." * len(words))).matrix
    return [set(own) for own in np.split(rows.indices, rows.indptr[1:-1])]


def test_no_ngram_reaches_into_the_next_sentence():
    assert slots("a b c", "", "d e") == [*slots("a b c"), *slots(""), *slots("d e")]


def test_a_model_scores_as_the_matrix_that_it_is_fitted_to():
    ngrams = Ngrams([codes("abcde"), codes("xyxyx")], np.array([0, 3, 3, 5]), codes("?.."))
    weights = np.random.default_rng(0).normal(size=SLOTS + 1)
    expected = ngrams.matrix @ weights[:-1] + weights[-1]
    np.testing.assert_allclose(NgramModel(weights).log_odds(ngrams), expected, atol=1e-5)


def test_order_counts_beyond_single_words():
    first, second = slots("a b c", "c b a")
    assert len(first & second) == len(["a", "b", "c", "."])
