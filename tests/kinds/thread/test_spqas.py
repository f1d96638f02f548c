import numpy as np
import pytest

import quoth
from quoth.background import open_background
from quoth.kinds.thread.spqas.encoder import convolved
from quoth.kinds.thread.spqas.expansion import expansion, rank

QUESTION = "Why does my bread not rise?"
REPLIES = [
    "Old yeast makes too little carbon dioxide to lift the dough.",
    "Flour with little gluten cannot hold the gas. Knead it for longer.",
    "Salt slows the yeast down, so do not let them touch.",
]


@pytest.mark.parametrize("variant", ["", ":word2vec", ":unexpanded", ":word2vec-unexpanded"])
def test_every_variant_quotes_only_the_answers(thread, variant):
    answer = quoth.summarize(thread(QUESTION, *REPLIES), method=f"spqas{variant}")
    assert answer.quotes
    assert all(quote.text in " ".join(REPLIES) for quote in answer.quotes)


def test_expansion_changes_the_saliency(thread):
    answers = (
        quoth.summarize(thread(QUESTION, *REPLIES), method=method, words=100)
        for method in ("spqas:word2vec", "spqas:word2vec-unexpanded")
    )
    expanded, plain = ([quote.score for quote in answer.quotes] for answer in answers)
    assert expanded != plain


def test_the_usual_budget_is_250_words(thread):
    things = "yeast salt flour water sugar butter milk rye oven steam".split()
    replies = [f"The {a} decides {'how well and ' * 9}if the {a} rises." for a in things]
    answer = quoth.summarize(thread(QUESTION, *replies), method="spqas:word2vec-unexpanded")
    assert 200 < len(answer.text.split()) <= 250


def test_expansion_takes_three_sentences_of_the_linked_articles():
    background = open_background()
    added = expansion(background, ["Feed the yeast some glucose."], QUESTION)
    articles = [background.senses(title)[0].text for title in ("yeast", "glucose")]
    assert len(added) == 3
    assert all(any(sentence in text for text in articles) for sentence in added)


def test_the_walk_solves_its_equation():
    vectors = np.random.default_rng(0).random((6, 4))
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    edges = (vectors @ vectors.T) * (0.01 + vectors[:, 0])
    steps = edges / edges.sum(1, keepdims=True)
    exact = np.linalg.solve(np.eye(6) - 0.85 * steps.T, np.full(6, 0.15 / 6))
    assert rank(vectors, np.array([2.0, 0, 0, 0])) == pytest.approx(exact, abs=1e-5)


def test_a_sentences_vector_has_its_word_order_and_nothing_of_its_neighbours():
    alone = convolved(["dogs bite men"])[0]
    among = convolved(["cold rain fell", "dogs bite men", "", "men bite dogs"])
    assert among[1] == pytest.approx(alone, abs=1e-5)
    assert among[3] != pytest.approx(alone, abs=1e-3)
