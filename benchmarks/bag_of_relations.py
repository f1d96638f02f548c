"""Repeats the experiment of Dykov, Vorobkalov and Kamaev (2013) on recipes for one dish.

Some of a dish's recipes train an index. It then scores the other recipes for that dish, as many
for other dishes, a summary, and the steps that a cook wrote.
"""

import random
from collections import defaultdict
from collections.abc import Iterator
from statistics import mean
from typing import Any

import numpy as np

from quoth.document import Document
from quoth.kinds.howto.bag_of_relations.index import TRAINING_PAGES, Index
from quoth.kinds.howto.bag_of_relations.pages import Judged, Page
from quoth.kinds.howto.bag_of_relations.units import VARIANTS
from quoth.kinds.howto.outline import Outline
from quoth.readers import prepare
from quoth.text.table import Table
from training.data import arguments, records

LEAST_RECIPES = 4  # so that at least two train and two are tested


def read(texts: list[str], variant: str) -> list[Page]:
    outline = Outline(Table(prepare([Document(text=text) for text in texts])))
    table = outline.table
    rows = (np.flatnonzero(table.quotable & (table.document == n)) for n in range(len(texts)))
    return [Page.read(outline, own.tolist(), VARIANTS[variant]) for own in rows]


def trial(own: list[Page], strangers: list[Page], steps: Page) -> Iterator[tuple[str, float]]:
    """Scores are divided by the trial's highest, as in the paper."""
    count = min(TRAINING_PAGES, len(own) // 2)
    index, tested = Index([page.bag() for page in own[:count]]), own[count:]
    quality = index.units.quality
    on_topic = [quality(page.bag().units) for page in tested]
    off_topic = [quality(page.bag().units) for page in strangers[: len(tested)]]
    highest = max(on_topic + off_topic) or 1.0
    yield "on topic", mean(on_topic) / highest
    yield "off topic", mean(off_topic) / highest
    yield "on topic wins", mean(a > b for a in on_topic for b in off_topic)

    judged = Judged(tested, index)
    best = judged.pages[0]
    summary = list(judged.sentences(best, judged.length))[: judged.length]
    scores = {
        "summary": quality(best.bag(summary).units),
        "first sentences": quality(best.bag(best.body[: judged.length]).units),
        "cook's steps": quality(steps.bag().units),
    }
    yield from ((name, score / (max(scores.values()) or 1.0)) for name, score in scores.items())


def experiment(dishes: list[dict[str, Any]], variant: str) -> dict[str, float]:
    chance = random.Random(0)
    recipes = [read([page["text"] for page in dish["documents"]], variant) for dish in dishes]
    figures = defaultdict(list)
    for dish, own in zip(dishes, recipes, strict=True):
        strangers = [page for other in recipes if other is not own for page in other]
        steps = read(dish["references"][:1], variant)[0]
        for name, value in trial(own, chance.sample(strangers, len(own)), steps):
            figures[name].append(value)
    return {name: round(mean(values), 2) for name, values in figures.items()}


if __name__ == "__main__":
    found = records(arguments(__doc__).parse_args().data, "recipe_same_dish", "dev")
    dishes = [dish for dish in found if len(dish["documents"]) >= LEAST_RECIPES]
    print(len(dishes), "dishes")
    for variant in VARIANTS:
        print(variant, experiment(dishes, variant))
