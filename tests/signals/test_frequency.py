import math

import numpy as np
import pytest

from quoth import Document
from quoth.background import open_background
from quoth.readers import prepare
from quoth.signals import frequency
from quoth.signals.concepts import concept_importance
from quoth.text.table import Table

TEXTS = [
    "Storm floods town. Storm closes port.",
    "Storm floods farms in spring.",
    "Storm nears port.",
]


@pytest.fixture
def clusters():
    table = Table(prepare(Document(text=text) for text in TEXTS))
    return frequency.Cluster(table, np.arange(3)), frequency.Cluster(table, np.array([3]))


def test_document_frequency_and_novelty_follow_their_formulas(clusters):
    new, old = clusters
    assert frequency.document_frequency_score(new)[0] == pytest.approx((1 + 1 + 0.5) / 3)
    assert frequency.novelty_factor(new, old)[0] == pytest.approx((2 / 3 + 2 / 2 + 1 / 2) / 3)
    assert frequency.preposition_importance(new.table, new.rows).tolist() == [0, 0, 0.2]


def test_hybrid_divergence_equals_the_mean_over_pairs_of_sentences(clusters):
    old, new = clusters
    own, theirs = new.within_sentences.toarray()[0], old.within_sentences.toarray()
    pairs = [
        sum(
            (p := own[w] * new.probability[w])
            * math.log(p / ((other[w] or 1 / len(own)) * old.probability[w]))
            for w in np.flatnonzero(own)
        )
        for other in theirs
    ]
    assert frequency.hybrid_divergence(new, old)[0] == pytest.approx(np.mean(pairs))


def test_hal_favours_the_words_that_stand_near_the_query(clusters):
    new, _ = clusters
    numbers = new.table.tokens.term_numbers
    for word, row in (("spring", 2), ("port", 0)):
        gain = frequency.hal_relevance(new, [numbers[word]]) - frequency.hal_relevance(new, [])
        assert (gain.argmax() == 2) == (row == 2)


def test_the_clusters_own_words_beat_everyday_ones():
    text = "Lava buried the volcano. People like good work. The volcano spewed lava."
    cluster = frequency.Cluster(Table(prepare([Document(text=text)])), np.arange(3))
    assert frequency.divergence(cluster).argmin() == frequency.sentence_prior(cluster).argmin() == 1


def test_an_unrelated_concept_matters_least():
    sentences = [
        "An earthquake struck.",
        "A tsunami followed.",
        "A volcano woke.",
        "A violin broke.",
    ]
    assert concept_importance(open_background(), sentences).argmin() == 3
