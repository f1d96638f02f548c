import numpy as np

from quoth.signals.votes import votes
from quoth.text.tokens import Tokens


def test_a_verb_and_its_object_are_voted_for_across_other_words():
    texts = ["Cut the board.", "Cut the rough board.", "Admire the view.", "Cut boards."]
    found = votes(Tokens(texts), np.arange(4), np.array([0, 1, 1, 2]))
    assert found["action_votes"][[0, 2, 3]].tolist() == [1, 0, 1]
    assert found["word_pair_votes"][0] == 0.25


def test_a_guide_does_not_vote_for_itself():
    found = votes(Tokens(["Cut the board.", "Cut the board."]), np.arange(2), np.zeros(2, int))
    assert not found["term_votes"].any()
    assert found["term_echoes"].all()
