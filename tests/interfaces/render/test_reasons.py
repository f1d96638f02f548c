from pathlib import Path

import pytest

import quoth
from quoth.interfaces.render.reasons import reasons_for, topic_of

EXAMPLES = Path(__file__).parents[3] / "examples"


def test_signals_of_one_topic_add_up_and_an_unknown_one_keeps_its_name():
    signals = {"not_table_row": 0.25, "is_code": 0.25, "my_own": -1.0, "meaning_behind_best": 0.1}
    assert reasons_for({"length": 1.0}, "bag-of-relations") == [("length", 1.0)]
    assert reasons_for(signals, "auto") == [
        ("my own", -1.0),
        ("its layout", 0.5),
        ("its meaning", 0.1),
    ]


@pytest.mark.parametrize(
    ("question", "kind"),
    [
        ("Why does compost smell?", "general"),
        ("How do I descale a kettle?", "howto"),
        ("What is mulch?", "define"),
        ("Why is my sourdough dense?", "thread"),
        ("What happened in Eastmere?", "brief"),
    ],
)
def test_most_signals_of_a_real_answer_have_a_topic(question, kind):
    answer = quoth.ask(question, EXAMPLES, kind=kind, explain=True)
    signals = [name for quote in answer.quotes for name in quote.signals]
    unnamed = [name for name in signals if not topic_of(name)]
    assert len(unnamed) < len(signals) / 2, unnamed
