import gzip
import shutil

import pytest

from quoth.errors import SetupError
from quoth.readers import read_path

pytestmark = pytest.mark.skipif(not shutil.which("mandoc"), reason="needs mandoc")

PAGE = r""".TH BREW 1
.SH OPTIONS
.TP
.B \-s
Makes it strong.
.PP
\-\-milk
.RS 4
Adds milk.
.RE
.SH STEPS
.IP 1. 4
Boil the water.
.IP 2. 4
Pour it.
.PP
Then run:
.PP
.RS
.B brew now
.RE
"""


def test_structure(tmp_path):
    (tmp_path / "brew.1.gz").write_bytes(gzip.compress(PAGE.encode()))
    [page] = read_path(tmp_path / "brew.1.gz")
    assert page.title == "brew(1)"
    assert [(b.kind.name, b.parent, page.text[b.start : b.end]) for b in page.blocks] == [
        ("HEADING", -1, "OPTIONS"),
        ("TERM", 0, "-s"),
        ("PARAGRAPH", 1, "Makes it strong."),
        ("TERM", 0, "--milk"),
        ("PARAGRAPH", 3, "Adds milk."),
        ("HEADING", -1, "STEPS"),
        ("ITEM", 5, "Boil the water."),
        ("ITEM", 5, "Pour it."),
        ("PARAGRAPH", 5, "Then run:"),
        ("CODE", 5, "brew now"),
    ]


def test_other_files_are_never_included(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "diary").write_text("Private words.\n")
    (tmp_path / "a.man").write_text(f"{PAGE}.so diary\n.if n .so diary\n.so {tmp_path}/diary\n")
    (tmp_path / "b.man").write_text(".so man1/brew.1\n")
    assert "Private" not in next(read_path(tmp_path / "a.man")).text
    assert list(read_path(tmp_path / "b.man")) == []


def test_a_missing_mandoc_is_named(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    (tmp_path / "a.man").write_text(PAGE)
    with pytest.raises(SetupError, match="mandoc"):
        list(read_path(tmp_path / "a.man"))
