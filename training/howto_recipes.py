"""Fits the two models that tell a recipe's ingredients and steps from the rest of its page."""

import re
from argparse import Namespace
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np

from quoth.document import Document
from quoth.kinds.howto.outline import Outline
from quoth.kinds.howto.recipe import Page, best_stretch
from quoth.models import DATA
from quoth.models.fit import Example, fit, out_of_fold
from quoth.readers import prepare
from quoth.text.table import Table
from training.data import arguments, records

TREES = {"objective": "binary", "num_iterations": 90, "learning_rate": 0.12, "num_leaves": 16}
SAME_TEXT = 0.7  # the share of an entry's word pairs that the gold text must have


@dataclass
class Case:
    site: str
    page: Page
    signals: dict[str, np.ndarray]
    texts: list[str]
    gold: dict[str, str]

    def labels(self, role: str) -> np.ndarray:
        """The entries that are gold. If the page has them twice, the better copy."""
        gold = words(self.gold[role])
        known = {*pairwise(gold), *gold}
        shares = np.array(
            [
                np.mean([unit in known for unit in list(pairwise(own)) or own or [""]])
                for own in map(words, self.texts)
            ]
        )
        odds = np.where(shares >= SAME_TEXT, 5.0, -5.0)
        # Of the stretches that end and start on a match, the one that is most like the gold text.
        matches = np.flatnonzero(odds > 0)
        groups = np.split(matches, np.flatnonzero(np.diff(matches) > 2) + 1)
        spans = [np.concatenate(groups[a:b]) for b in range(len(groups), 0, -1) for a in range(b)]
        best = max(spans, key=lambda span: self.f1(role, span))
        return np.isin(np.arange(len(odds)), best)

    def f1(self, role: str, chosen: np.ndarray) -> float:
        found = Counter(words(" ".join(self.texts[i] for i in chosen)))
        gold = Counter(words(self.gold[role]))
        return 2 * (found & gold).total() / max(1, found.total() + gold.total())


def words(text: str) -> list[str]:
    return re.findall(r"\w+", text.lower())


def cases(options: Namespace) -> Iterator[Case]:
    for record in records(options.data, "recipe_pages"):
        gold = {role: " ".join(record[f"gold_{role}"]) for role in ("needs", "steps")}
        yield from case(record["id"].partition("/")[0], record["documents"][0], gold)
    # In these plain texts, the ingredients are the first paragraph.
    for record in records(options.data, "recipe_same_dish"):
        needs, _, steps = record["documents"][0]["text"].partition("\n\n")
        yield from case("", record["documents"][0], {"needs": needs, "steps": steps})


def case(site: str, fields: dict[str, Any], gold: dict[str, str]) -> Iterator[Case]:
    table = Table(prepare([Document(**fields)]))
    if table.quotable.any():
        page = Page(Outline(table), range(len(table)))
        texts = [" ".join(table.texts[row] for row in entry) for entry in page.entries]
        yield Case(site or fields["id"], page, page.signals(), texts, gold)


def train(role: str, pages: list[Case]) -> list[np.ndarray]:
    """Write the model, and return what it chooses on each page when it has not seen the site."""
    examples = [Example(c.signals, c.labels(role), np.sqrt(c.page.words)) for c in pages]
    rankers = out_of_fold(examples, [c.site for c in pages], lambda some: fit(some, **TREES), 4)
    chosen = [
        best_stretch(example.scores(ranker), c.page.words)
        for c, example, ranker in zip(pages, examples, rankers, strict=True)
    ]
    scores = [c.f1(role, np.flatnonzero(own)) for c, own in zip(pages, chosen, strict=True)]
    on_sites = [score for c, score in zip(pages, scores, strict=True) if "." in c.site]
    print(f"{role}: cross-validated F1 on web pages {100 * np.mean(on_sites):.1f}")
    (DATA / f"howto_{role}.onnx").write_bytes(fit(examples, **TREES))
    return chosen


if __name__ == "__main__":
    pages = list(cases(arguments(__doc__).parse_args()))
    for own, is_need in zip(pages, train("needs", pages), strict=True):
        own.signals = own.signals | own.page.around_needs(is_need, own.signals)
    train("steps", pages)
