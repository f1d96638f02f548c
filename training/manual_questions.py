"""The model-labelled training questions on the manuals, tied to the rows that answer them."""

import json
import re
from argparse import Namespace
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from quoth.text.table import Table
from training.data import FURTHER_MANUALS, MANUALS, manual


@dataclass(frozen=True)
class Labelled:
    manual: str
    kind: str
    question: str
    answers: dict[str, list[str]]  # phrases, by page; empty if the manual has no answer

    def rows(self, table: Table) -> np.ndarray:
        """The quotable rows in which an answer's phrase starts."""
        found = []
        for number, document in enumerate(table.documents):
            for phrase in self.answers.get(document.id, ()):
                first, end = table.document.searchsorted([number, number + 1])
                rows = first + np.flatnonzero(table.quotable[first:end])
                loosely = r"[\s|]*".join(map(re.escape, "".join(phrase.split())))
                if place := re.search(loosely, document.text):
                    found += rows[table.end[rows] > place.start()][:1].tolist()
        return np.array(found, int)


def questions(name: str) -> list[Labelled]:
    labelled = []
    for line in (Path(__file__).parent / f"questions/{name}.jsonl").read_text("utf-8").splitlines():
        record = json.loads(line)
        answers: dict[str, list[str]] = {}
        for answer in record["answers"]:
            answers.setdefault(answer["page"], []).append(answer["phrase"])
        labelled.append(Labelled(name, record["kind"], record["question"], answers))
    return labelled


def manuals_with_questions(options: Namespace) -> Iterator[tuple[Table, list[Labelled]]]:
    for name in MANUALS | FURTHER_MANUALS:
        yield Table(manual(name, options)), questions(name)
