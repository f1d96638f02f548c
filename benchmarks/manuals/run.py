"""Scores Quoth beside plain BM25 on questions about seven real manuals.

A covered question is right if its pattern matches within 150 words; an uncovered one, if there
is no answer. Never tune on the held-out half.
"""

import json
import re
from collections import defaultdict
from pathlib import Path
from statistics import mean
from typing import Any

import bm25s
import numpy as np
import Stemmer

from quoth.api.engine import respond
from quoth.api.library import Library
from quoth.kinds.locate import Search
from quoth.kinds.task import Shelf, Task
from quoth.request import Request
from quoth.selection.citation import section
from quoth.text.table import Table
from training.data import MANUALS, arguments, manual

WORDS, TOP = 150, 50


def is_right(pattern: str, text: str) -> bool:
    return re.search(pattern, " ".join(text.split()), re.IGNORECASE) is not None


def passage_text(table: Table, passage: int) -> str:
    """A passage as an answer would show it: after its term, without headings."""
    rows = [r for r in range(*table.passage_offsets[passage : passage + 2]) if table.quotable[r]]
    term = [
        table.texts[row] for row in table.above[rows[:1]] if table.block_of(row).kind.name == "TERM"
    ]
    return " ".join([*term, *(table.texts[row] for row in rows)])


class PlainBm25:
    """bm25s over the same passages, each with its headings. It stays silent if no word matches."""

    def __init__(self, table: Table) -> None:
        firsts = table.passage_offsets[:-1]
        self._texts = [passage_text(table, number) for number in range(len(firsts))]
        headed = [
            f"{' '.join(section(table, row + 1 if row + 1 < len(table) else row))} {text}"
            if text
            else ""
            for row, text in zip(firsts, self._texts, strict=True)
        ]
        self._index = bm25s.BM25()
        self._index.index(self._split(headed), show_progress=False)

    @staticmethod
    def _split(texts: list[str]) -> list[list[str]]:
        return bm25s.tokenize(
            texts, stemmer=Stemmer.Stemmer("english"), return_ids=False, show_progress=False
        )

    def passages(self, question: str) -> list[str]:
        scores = self._index.get_scores(self._split([question])[0])
        return [self._texts[i] for i in np.argsort(-scores)[:TOP] if scores[i] > 0]


def top_passages(request: Request, shelf: Shelf) -> list[str]:
    task = Task(request, shelf)
    table = task.table
    if not table.quotable.any():
        return []
    ranked = table.passage[Search(table, task.question, shelf.index).ranking.rows]
    return [passage_text(table, passage) for passage in list(dict.fromkeys(ranked.tolist()))[:TOP]]


def marks(item: dict[str, Any], shelf: Shelf, peer: PlainBm25, kind: Any) -> dict[str, bool]:
    request = Request(question=item["question"], words=WORDS, kind=kind)
    answer, found = respond(request, shelf), peer.passages(item["question"])
    if not (pattern := item["pattern"]):
        return {"right": not answer, "bm25 right": not found}
    quotes = [f"{quote.term} {quote.text}" for quote in answer.quotes if quote.role != "need"]
    return {
        "right": is_right(pattern, " ".join(quotes)),
        "bm25 right": is_right(pattern, " ".join(" ".join(found).split()[:WORDS])),
        "first quote right": is_right(pattern, " ".join(quotes[:1])),
        "answered": bool(answer),
        "in top 50": any(is_right(pattern, text) for text in top_passages(request, shelf)),
        "bm25 in top 50": any(is_right(pattern, text) for text in found),
    }


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("half", choices=["tuning", "held_out"])
    parser.add_argument("--libraries", type=Path, help="holds a library of each manual, by name")
    parser.add_argument("--kind", help="in place of the router's choice")
    options = parser.parse_args()
    lines = Path(__file__).with_name(f"{options.half}.jsonl").read_text("utf-8").splitlines()
    items = [json.loads(line) for line in lines]
    figures: dict[str, dict[str, list[bool]]] = defaultdict(lambda: defaultdict(list))
    for name in MANUALS:
        shelf = Shelf(manual(name, options))
        peer = PlainBm25(shelf.table)
        if options.libraries:
            shelf = Shelf(sources=[Library(options.libraries / name).source])
        for item in (item for item in items if item["manual"] == name):
            scored = marks(item, shelf, peer, options.kind)
            if options.half == "tuning" and not scored["right"]:
                print("missed:", item["id"], item["question"], [k for k, v in scored.items() if v])
            groups = ("covered", item["kind"], item["style"]) if item["pattern"] else ("uncovered",)
            for figure, mark in scored.items():
                for group in (*groups, "all") if figure in ("right", "bm25 right") else groups:
                    figures[group][figure].append(mark)
    for group, own in sorted(figures.items()):
        print(group, len(own["right"]), {name: round(100 * mean(v), 1) for name, v in own.items()})


if __name__ == "__main__":
    main()
