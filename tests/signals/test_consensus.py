import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from quoth.signals.consensus import other_holders


@settings(max_examples=100, derandomize=True, deadline=None)
@given(st.lists(st.tuples(st.integers(0, 4), st.sampled_from([0, 1, 7, 2**40])), max_size=30))
def test_other_holders_are_counted_once_each(held):
    held.sort(key=lambda pair: pair[0])
    holders, items = np.array(held, np.int64).reshape(-1, 2).T
    expected = [len({h for h, same in held if same == item}) - 1 for _, item in held]
    assert other_holders(items, holders).tolist() == expected
