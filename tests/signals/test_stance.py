import pytest

from quoth.signals.stance import contradicts, differs_in_numbers, reverses


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Store the beans in the freezer.", "Never store the beans in the freezer."),
        ("Store the beans in the freezer.", "Don’t store the beans in the freezer."),
        ("Store the beans in the freezer.", "Storing beans in the freezer is a bad idea."),
        ("Freezing helps.", "Freezing does not help."),
        ("Use vinegar instead of bleach.", "Use bleach rather than vinegar."),
        ("Enable the cache.", "Disable the cache."),
        ("Salt the water before boiling.", "Salt the water after boiling."),
        ("Rinse it in hot water.", "Rinse it in cold water."),
    ],
)
def test_opposites(one, other):
    assert contradicts(one, other)
    assert reverses(other, one)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Avoid the freezer.", "Never use the freezer."),
        ("Use vinegar, not bleach.", "Use vinegar."),
        ("Vinegar is not a bad choice.", "Vinegar is a fine choice."),
        ("A ten-day-old starter is too weak.", "The starter is too young and weak."),
    ],
)
def test_not_opposites(one, other):
    assert not contradicts(one, other)


def test_a_negation_elsewhere_reverses_nothing():
    assert not reverses("A set cannot contain duplicates.", "Set: it contains no duplicates.")


def test_figures_differ_only_if_both_give_one():
    assert differs_in_numbers("Soak for 2 hours.", "Soak for ten hours.")
    assert not differs_in_numbers("Soak for 2 hours.", "Soak for two hours.")
    assert not differs_in_numbers("Soak for 2 hours.", "Soak it.")
