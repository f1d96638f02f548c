from pathlib import Path

import pytest

import quoth
from quoth.errors import RequestError
from quoth.kinds.brief.guided.features import CONFIGURATIONS

NEWS = Path(__file__).parents[3] / "examples" / "news"


@pytest.mark.parametrize("variant", CONFIGURATIONS)
@pytest.mark.parametrize("since", [None, "2026-03-10"])
def test_each_configuration_ranks_by_its_own_features(variant, since):
    answer = quoth.ask(
        "What happened in the flood?", NEWS, method=f"guided:{variant}", since=since, explain=True
    )
    assert answer.details["category"] == "accidents and natural disasters"
    assert 50 < len(answer.text.split()) <= 100
    used = {name.removeprefix("no ") for quote in answer.quotes for name in quote.signals}
    assert used == set(CONFIGURATIONS[variant][bool(since)])
    assert not since or {source.date for source in answer.sources} == {since}


def test_run_1_is_the_default_and_run_2_covers_the_template():
    run1, run2 = (quoth.summarize(NEWS, method=f"guided:run{n}") for n in (1, 2))
    assert quoth.summarize(NEWS, method="guided").text == run1.text
    assert len({aspect for quote in run2.quotes for aspect in quote.aspects}) == 7


def test_a_users_template_is_refused():
    with pytest.raises(RequestError, match="method auto"):
        quoth.summarize(NEWS, method="guided", template={"cause": ["A valve failed."]})
