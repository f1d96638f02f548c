import numpy as np

from quoth.kinds.howto.votes import votes
from quoth.text.tokens import Tokens


def test_each_other_guide_has_one_vote_for_a_pair():
    texts = ["Cut the board.", "Cut the rope.", "Cut the wire.", "Sand boards.", "Sand boards."]
    found = votes(Tokens(texts), np.arange(5), np.array([0, 1, 1, 1, 2]))
    assert found["word_pair_votes"].tolist() == [0.25, 0.25, 0.25, 0.5, 0.5]
    assert found["content_pair_votes"].tolist() == [0, 0, 0, 0.5, 0.5]


def test_a_lone_guide_has_echoes_and_no_votes():
    texts = ["Cut the board.", "Sand the board.", "Admire the view.", "Rest."]
    found = votes(Tokens(texts), np.arange(4), np.zeros(4, int))
    assert not found["word_pair_votes"].any()
    for name in ("word_pair_echoes", "thing_echoes"):
        assert (found[name] > 0).tolist() == [True, True, False, False]
