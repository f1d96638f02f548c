"""A plug-in as docs/plugins.md describes it, installed beside Quoth and run by the command."""

import json
import os
import re
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

PAGE = (Path(__file__).parents[1] / "docs" / "plugins.md").read_text("utf-8")


@pytest.fixture(scope="module")
def quoth_with_plugin(tmp_path_factory):
    site = tmp_path_factory.mktemp("site")
    for source in re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL):
        (site / source.split()[1]).write_text(source)  # each opens with "# FILE"
    project = tomllib.loads(re.search(r"```toml\n(.*?)```", PAGE, re.DOTALL)[1])["project"]
    installed = site / "quoth_example-1.0.dist-info"
    installed.mkdir()
    (installed / "METADATA").write_text(
        "Metadata-Version: 2.1\nName: quoth-example\nVersion: 1.0\n"
    )
    (installed / "entry_points.txt").write_text(
        "".join(
            f"[{group}]\n" + "".join(f"{name} = {target}\n" for name, target in points.items())
            for group, points in project["entry-points"].items()
        )
    )

    def run(*arguments):
        command = [sys.executable, "-m", "quoth", *arguments, "--format", "json"]
        done = subprocess.run(
            command, env=os.environ | {"PYTHONPATH": str(site)}, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)["quotes"]

    return run


def test_a_reader(quoth_with_plugin, tmp_path):
    cards = tmp_path / "garden.cards"
    cards.write_text("dibber=A pointed stick for making holes.\ntrug=A shallow basket.\n")
    quote = quoth_with_plugin("ask", "What is a trug?", cards)[0]
    assert (quote["term"], quote["text"]) == ("trug", "A shallow basket.")
    assert quote["location"] == f"{cards}:2"


def test_a_signal_and_its_method(quoth_with_plugin, tmp_path):
    report = tmp_path / "report.txt"
    report.write_text("The fair was busy. It sold 40 pies and 12 cakes. Nobody left early.")
    quotes = quoth_with_plugin("summarize", report, "--method", "figures", "--sentences", "1")
    assert [quote["text"] for quote in quotes] == ["It sold 40 pies and 12 cakes."]


def test_a_source(quoth_with_plugin):
    quotes = quoth_with_plugin("ask", "What does the json module do?", "--search", "docstrings")
    assert quotes[0]["document"] == "json"
