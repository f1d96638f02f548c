import pytest

import quoth


@pytest.mark.parametrize(
    ("text", "is_told"),
    [("manuals", True), ("docs/a.md", True), ("Hi.", False), ("See a.md", False), ("猫", False)],
)
def test_a_str_that_looks_like_a_path_is_text_and_the_caller_is_told(text, is_told, caplog):
    assert quoth.read(text)[0].text == text
    assert ("is a Path" in caplog.text) == is_told


def test_one_short_text_among_others_is_no_mistake(caplog):
    quoth.read(["Cells", "They divide."])
    assert not caplog.text
