"""The same input gives the same bytes, whatever the hash seed, the order and the workers."""

import json
import os
import subprocess
from pathlib import Path

import msgspec
import pytest

import quoth

EXAMPLES = Path(__file__).parents[2] / "examples"
ASKED = [
    ("howto", "How do I descale a kettle?", "guides"),
    ("define", "What is mulch?", "glossary.md"),
    ("general", "Why does compost smell?", "guides"),
    ("thread", "Why is my sourdough dense?", "threads"),
    ("brief", "What happened in Eastmere?", "news"),
    ("headline", "", "posts"),
]
COPIES = 40  # enough work for workers to start


@pytest.fixture
def run(command):
    def output(seed, *arguments, lines=()):
        environment = os.environ | {"PYTHONHASHSEED": str(seed)}
        data = b"\n".join(lines)
        return subprocess.check_output([*command, *arguments], input=data, env=environment)

    return output


def test_a_batch_of_every_kind(run):
    lines = COPIES * [
        msgspec.json.encode(
            {"kind": kind, "question": question, "documents": quoth.read(EXAMPLES / source)}
        )
        for kind, question, source in ASKED
    ]
    alone = run(1, "batch", "--explain", "--workers", "1", lines=lines).splitlines()
    shared = run(2, "batch", "--explain", "--workers", "3", lines=lines[::-1]).splitlines()
    assert alone == shared[::-1] == alone[: len(ASKED)] * COPIES
    assert all(json.loads(line)["quotes"] for line in alone)


def test_libraries_that_were_indexed_apart(run, tmp_path):
    lines = [json.dumps({"kind": k, "question": q}).encode() for k, q, _ in ASKED if q]
    answers = set()
    for seed in (1, 2):
        library = ("--library", tmp_path / str(seed))
        run(seed, "index", EXAMPLES, *library)
        answers.add(run(seed, "batch", "--explain", *library, lines=lines))
    (only,) = answers
    assert all(json.loads(line)["quotes"] for line in only.splitlines())
