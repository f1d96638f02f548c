import pytest

from quoth.models.ranker import shipped
from quoth.signals.defining import wording


def odds(text, term="swale"):
    start = text.lower().index(term)
    return shipped("define_wording").score(wording([(text, start, start + len(term))]))[0]


@pytest.mark.parametrize(
    "text",
    [
        "A swale is a shallow ditch that slows rain on a slope.",
        "A swale (from an old word for a hollow) is a shallow ditch on a slope.",
        "The term swale refers to a shallow ditch on a slope.",
        "A shallow ditch that follows the contour of a slope is called a swale.",
        "Gardeners often dig a swale, a shallow ditch that slows rain on a slope.",
        "Swale: a shallow ditch that slows rain on a slope.",
    ],
)
def test_a_definition_is_told_by_its_wording(text):
    assert odds(text) > 0


@pytest.mark.parametrize(
    "text",
    [
        "We dug the swale in 2019 and planted it in May.",
        "Is a swale a ditch?",
        "The swale budget is a worry for the council.",
        "Water from the roof runs to the swale behind the shed.",
    ],
)
def test_a_use_is_no_definition(text):
    assert odds(text) < 0
