"""The manual's examples give what it says they give, and its links lead somewhere."""

import re
import shlex
from pathlib import Path

import pytest

from quoth.interfaces.cli import run

ROOT = Path(__file__).parents[1]
PAGES = {
    page: page.read_text("utf-8")
    for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
}
SESSIONS = [
    pytest.param(command, shown, id=f"{page.stem}: {command[:40]}")
    for page, text in PAGES.items()
    for block in re.findall(r"```console\n(.*?)```", text, re.DOTALL)
    for command, shown in re.findall(r"^\$ quoth (.*)\n((?:(?!\$ ).*\n)*)", block, re.MULTILINE)
    if " examples" in command
]


@pytest.mark.parametrize(("command", "shown"), SESSIONS)
def test_a_shown_answer_is_the_real_one(command, shown, capfd, monkeypatch):
    monkeypatch.chdir(ROOT)
    run(shlex.split(command))
    assert capfd.readouterr().out.split() == shown.split()


def anchors(text):
    headings = re.findall(r"^#+ (.*)", text, re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_link_leads_to_a_file_and_a_heading():
    broken = []
    for page, text in PAGES.items():
        for path, anchor in re.findall(r"\]\((?!https?:)([^)#\s]*)#?([^)\s]*)\)", text):
            target = (page.parent / path).resolve() if path else page
            if not target.exists() or (anchor and anchor not in anchors(PAGES[target])):
                broken.append(f"{page.name}: {path}#{anchor}")
    assert broken == []
