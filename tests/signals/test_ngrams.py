import numpy as np

from quoth.signals.ngrams import codes, ngrams


def slots(*sentences):
    words = [sentence.split() for sentence in sentences]
    offsets = np.cumsum([0, *map(len, words)])
    layer = codes(word for sentence in words for word in sentence)
    rows = ngrams([layer], offsets, codes("." * len(words)))
    return [set(own) for own in np.split(rows.indices, rows.indptr[1:-1])]


def test_no_ngram_reaches_into_the_next_sentence():
    assert slots("a b c", "", "d e") == [*slots("a b c"), *slots(""), *slots("d e")]


def test_order_counts_beyond_single_words():
    first, second = slots("a b c", "c b a")
    assert len(first & second) == len(["a", "b", "c", "."])
