import pytest

from quoth.signals.instruction import is_caution, is_instruction


@pytest.mark.parametrize(
    "text",
    [
        "Open the lid.",
        "Then gently fold in the flour.",
        "In a large bowl, whisk the eggs.",
        "To reset the meter, hold both buttons.",
        "Step 2: Salt the water.",
        "Right-click the layer.",
        "Storage: Keep it cold.",
        "Don’t force the hinge.",
    ],
)
def test_orders(text):
    assert is_instruction(text)


@pytest.mark.parametrize(
    "text",
    [
        "The lid opens.",
        "Water is heavy.",
        "When it is cool, the glaze sets.",
        "open() returns a file.",
        "SELECT DISTINCT removes duplicate rows.",
        "See the next chapter.",
        "Open the lid?",
        "",
        "打开盖子。",
    ],
)
def test_statements(text):
    assert not is_instruction(text)


def test_cautions():
    assert is_caution("Never leave it running.")
    assert not is_caution("Nevertheless, it runs.")
