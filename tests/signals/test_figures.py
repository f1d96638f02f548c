import pytest

from quoth.signals.figures import Statement

BLAST = "A blast in Lyon killed 12 people and injured 30."


@pytest.mark.parametrize(
    ("text", "counted"),
    [
        (BLAST, [(12, "dead"), (30, "injured")]),
        ("It struck, killing twenty-one and injuring 1,200.", [(21, "dead"), (1200, "injured")]),
        ("It left 3 dead, 9 missing.", [(3, "dead"), (9, "missing")]),
        ("The number of people hurt in the flood has risen to 31.", [(31, "injured")]),
        ("The toll stood at 1.5 million.", [(1.5e6, "dead")]),
        ("Ann Roe, 43, died in 2019 after 3 days.", []),
    ],
)
def test_a_figure_knows_what_it_counts(text, counted):
    assert [(f.value, f.measure) for f in Statement(text).figures if f.measure] == counted


@pytest.mark.parametrize(
    ("later", "replaces"),
    [
        ("The death toll rose to 40.", True),
        ("The Lyon blast killed 40 people.", True),
        ("Officials revised the death toll to nine.", True),
        ("Two of the dead were children.", False),
        ("A blast in Mosul killed 40 people.", False),
        ("A Lyon blast killed 90 people in 1987.", False),
        ("The blast in Lyon killed twelve people.", False),
    ],
)
def test_only_a_new_count_of_the_same_thing_replaces(later, replaces):
    assert Statement(later).replaces(Statement(BLAST)) == replaces
