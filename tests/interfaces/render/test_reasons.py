import pytest

from quoth.interfaces.render.reasons import reasons_for, topic_of
from quoth.models.ranker import shipped


def test_signals_of_one_topic_add_up_and_an_unknown_one_keeps_its_name():
    signals = {"not_table_row": 0.25, "is_code": 0.25, "my_own": -1.0, "meaning_behind_best": 0.1}
    assert reasons_for({"length": 1.0}, "bag-of-relations") == [("length", 1.0)]
    assert reasons_for(signals, "auto") == [
        ("my own", -1.0),
        ("its layout", 0.5),
        ("its meaning", 0.1),
    ]


@pytest.mark.parametrize("model", ["general", "howto", "define", "thread", "brief", "headline"])
def test_nearly_every_shipped_signal_has_a_topic(model):
    signals = shipped(model).signals
    unnamed = [name for name in signals if not topic_of(name)]
    assert len(unnamed) <= len(signals) / 5, unnamed
