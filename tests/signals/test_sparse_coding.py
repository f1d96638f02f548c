import numpy as np
import pytest
from scipy.optimize import minimize

from quoth.signals.sparse_coding import penalty, saliency, weighted_centroid
from quoth.text.vectors import unit


@pytest.mark.parametrize("seed", range(6))
def test_coordinate_descent_matches_another_solver_on_the_published_objective(seed):
    random = np.random.default_rng(seed)
    answers, background = (unit(random.normal(0.3, 1, (n, 24))) for n in (15, 6))
    groups = [(answers, random.random(15)), (background, random.random(6))]
    target = weighted_centroid(groups)
    sparsity = penalty(answers, target) * sum(similar.mean() for _, similar in groups)

    def objective(weights):
        rebuilt = weights @ answers
        losses = [(similar * ((x - rebuilt) ** 2).sum(1)).mean() / 2 for x, similar in groups]
        return sum(losses) + sparsity * weights.sum()

    other = minimize(objective, np.zeros(15), method="SLSQP", bounds=[(0, None)] * 15, tol=1e-14)
    ours = saliency(answers, target)
    assert ours == pytest.approx(other.x, abs=1e-4)
    assert objective(ours) <= other.fun + 1e-9


def test_with_nothing_like_the_question_all_sentences_weigh_the_same():
    assert weighted_centroid([(np.eye(2), np.zeros(2))]).tolist() == [0.5, 0.5]


def test_a_zero_vector_gets_no_weight():
    assert saliency(np.array([[0.0, 0], [1, 0]]), np.array([1.0, 0])) == pytest.approx([0, 0.95])
