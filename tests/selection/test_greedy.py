import numpy as np
import pytest

from quoth.readers import markdown
from quoth.selection.budget import Budget
from quoth.selection.greedy import fill
from quoth.text.table import Table


def chosen(page, *openings, **budget):
    """What is quoted, in reading order, when the rows that open so are ranked in this order."""
    table = Table([markdown.parse(page)])
    rows = np.flatnonzero(table.quotable)
    ranked = [next(row for row in rows if table.texts[row].startswith(o)) for o in openings]
    return [table.texts[row] for row in sorted(fill(Budget(table, **budget), ranked))]


def test_a_dangling_sentence_brings_the_one_it_depends_on():
    page = "Rain fell. The valve holds the pressure. It wears out in a year."
    assert chosen(page, "It") == ["The valve holds the pressure.", "It wears out in a year."]
    assert len(chosen("The seal dries out. In winter this can flood the floor.", "In")) == 2
    assert chosen(page, "It", sentences=1) == ["It wears out in a year."]


@pytest.mark.parametrize(
    "sentence", ["It is easy to change the valve.", "This chapter lists valves."]
)
def test_a_pronoun_that_points_nowhere_brings_nothing(sentence):
    assert chosen(f"Rain fell. {sentence}", sentence) == [sentence]


def test_a_colon_brings_its_whole_list_and_no_other():
    page = "You need:\n\n- glue\n  - any kind\n- a patch\n\n1. Sand the tube.\n\nRide on."
    assert chosen(page, "You") == ["You need:", "glue", "any kind", "a patch"]


def test_the_following_brings_a_list_without_a_colon_but_no_prose():
    lead_in = "Call us in any of the following cases."
    assert chosen(f"{lead_in}\n\n- fire\n- flood", "Call") == [lead_in, "fire", "flood"]
    assert chosen(f"{lead_in}\n\nRain fell.", "Call") == [lead_in]
    assert chosen("- Rest the following day.\n- Eat well.", "Rest") == ["Rest the following day."]


def test_a_later_choice_never_brings_half_a_list():
    page = "Rain fell.\n\nStay home if:\n\n- the road is shut, and\n- the ferry is off"
    assert chosen(page, "Rain", "Stay", words=11) == ["Rain fell."]
    assert chosen(page, "Stay", words=9) == ["Stay home if:", "the road is shut, and"]


def test_code_and_its_lead_in_come_together():
    page = "Rain fell. Run this:\n\n```\nmake all\n```\n\nThen rest."
    assert chosen(page, "Run") == chosen(page, "make") == ["Run this:", "make all"]


def test_repeats_are_dropped_but_not_a_denial_or_another_number():
    page = "Oil the pin. Oil the pin! Never oil the pin. The toll is 12. The toll is 40."
    openings = ["Oil the pin.", "Oil the pin!", "Never", "The toll is 12", "The toll is 40"]
    assert chosen(page, *openings) == [
        "Oil the pin.",
        "Never oil the pin.",
        "The toll is 12.",
        "The toll is 40.",
    ]


def test_what_does_not_fit_is_passed_over_unless_nothing_fits():
    page = "One two three four five six. Seven eight."
    assert chosen(page, "One", "Seven", words=3) == ["Seven eight."]
    assert chosen(page, "One", "Seven", words=1) == ["One two three four five six."]
