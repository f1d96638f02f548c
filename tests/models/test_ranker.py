import numpy as np
import pytest

from quoth.errors import SetupError
from quoth.models.fit import Example, fit, folds, linear, out_of_fold
from quoth.models.ranker import Ranker
from quoth.models.runtime import Model, load


@pytest.fixture(scope="module", params=["regression", "binary", "lambdarank"])
def ranker(request, tmp_path_factory):
    generator = np.random.default_rng(0)
    examples = []
    for _ in range(40):
        useful, noise = generator.random((2, 20))
        examples.append(Example({"noise": noise, "useful": useful, "shared": 1.0}, useful > 0.7))
    path = tmp_path_factory.mktemp("models") / "ranker.onnx"
    path.write_bytes(fit(examples, objective=request.param))
    return Ranker(load(path))


def test_a_saved_ranker_orders_rows_and_names_the_signal_that_decided(ranker):
    columns = {"useful": np.array([0.1, 0.9, 0.2]), "noise": np.full(3, 0.5), "shared": 1.0}
    ranking = ranker.rank(np.array([10, 11, 12]), columns)
    assert ranking.rows[0] == 11
    assert ranking.score_of(11) > ranking.score_of(10)
    signal, loss = next(iter(ranking.explain(11).items()))
    assert signal == "useful"
    assert loss > 0
    assert ranking.explain(99) == {}


def test_a_file_that_is_no_model_is_named(tmp_path):
    path = tmp_path / "notes.onnx"
    path.write_text("hello")
    with pytest.raises(SetupError, match=r"notes\.onnx"):
        Model(path)


def test_folds_keep_a_group_on_one_side():
    groups = np.array(list("aabbbcdde"))
    tested = []
    for train, test in folds(groups.tolist(), 3):
        assert set(groups[train]).isdisjoint(groups[test])
        tested += test.tolist()
    assert sorted(tested) == list(range(len(groups)))


def test_a_case_is_scored_by_a_ranker_that_never_saw_its_group():
    def adding_up(values):
        return linear(np.zeros(1), ["any"], np.zeros((1, 1)), bias=sum(values))

    rankers = out_of_fold([1, 10, 100], ["a", "b", "a"], adding_up, 2)
    assert [ranker.score_one({"any": 0}) for ranker in rankers] == [10, 101, 10]
