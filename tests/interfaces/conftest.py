import re
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

from quoth import Answer, Quote, Source
from quoth.interfaces.cli import run

ROOT = Path(__file__).parents[2]
COMMAND = [sys.executable, "-m", "quoth"]


@pytest.fixture
def command():
    return COMMAND


@pytest.fixture
def quoth(capfd, monkeypatch):
    """Runs a command line in this process, from the repository's root: (status, out, err)."""
    monkeypatch.chdir(ROOT)

    def invoke(*arguments):
        status = run([str(argument) for argument in arguments])
        return status, *capfd.readouterr()

    return invoke


@pytest.fixture(scope="session")
def serve():
    """Starts `quoth serve` on a free loopback port, and gives its address."""

    @contextmanager
    def start(*arguments):
        line = [*COMMAND, "serve", "--port", "0", *map(str, arguments)]
        with subprocess.Popen(line, cwd=ROOT, stderr=subprocess.PIPE, text=True) as server:
            try:
                yield re.search(r"http://127\.0\.0\.1:\d+", server.stderr.readline())[0]
            finally:
                server.terminate()
                complaints = server.communicate(timeout=60)[1]
        assert not re.search("Traceback|leaked", complaints), complaints

    return start


@pytest.fixture(scope="session")
def address(serve):
    with serve("examples") as found:
        yield found


@pytest.fixture
def answer_of():
    """An answer of one kind from (role, text, more fields), laid end to end in one guide."""

    def build(kind, *rows, sources=None, **details):
        quotes, start = [], 0
        for role, text, *more in rows:
            fields = {"document": "guide", "location": "guide.md:3", "section": ("Setup",)}
            fields |= {"start": start, "end": start + len(text), "score": 0.5} | dict(*more)
            quotes.append(Quote(role=role, text=text, **fields))
            start = fields["end"] + 1
        sources = sources or (Source(id="guide", title="Guide", url="", path="guide.md"),)
        return Answer(
            kind=kind, method="auto", quotes=tuple(quotes), sources=sources, details=details
        )

    return build
