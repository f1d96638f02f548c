import pytest

from quoth import Document
from quoth.text.change_logs import is_change_log


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("pump/HISTORY.md", True),
        ("docs/releases/1.2.html", True),
        ("docs/release-notes.html", True),
        ("town/history.md", False),
        ("press/releases/2026-harbour.html", False),
    ],
)
def test_a_change_log_is_told_by_its_name(name, expected):
    assert is_change_log(Document(id=name)) == expected
