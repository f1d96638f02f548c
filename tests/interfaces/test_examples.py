"""The examples in the manual's pages on the interfaces run as they are written."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


def blocks(page, language):
    text = (ROOT / "docs" / page).read_text("utf-8")
    return "".join(re.findall(rf"^```{language}\n(.*?)^```", text, re.DOTALL | re.MULTILINE))


def test_python(monkeypatch, capsys):
    monkeypatch.chdir(ROOT)
    exec(blocks("python.md", "python"), {})
    out = capsys.readouterr().out
    assert all(words in out for words in ("vinegar", "saxophone", "too wet", "Loam is a soil"))


@pytest.mark.skipif(os.name != "posix", reason="needs a POSIX shell")
def test_shell():
    script = blocks("command-line.md", "sh") + blocks("batch.md", "sh")
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    line = ["sh", "-ec", script]
    out = subprocess.check_output(line, cwd=ROOT, env=os.environ | {"PATH": path}, text=True)
    assert all(words in out for words in ("vinegar", "Mulch is a layer", "leaves at nine"))
