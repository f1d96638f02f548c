"""Fits the judge of whether a question is about the whole of an untitled guide."""

import random
from argparse import Namespace
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

import numpy as np

from quoth.document import Document
from quoth.kinds.howto.outline import Outline
from quoth.kinds.howto.subject import least_odds, subject_signals
from quoth.models import DATA
from quoth.models.fit import Example, fit, out_of_fold
from quoth.readers import prepare
from quoth.signals.match import Match
from quoth.signals.question import Question
from quoth.text.table import Table
from training.data import arguments, records

TREES = {"objective": "binary", "num_iterations": 80, "learning_rate": 0.1, "num_leaves": 6}
# How many guides of each set, and how much each weighs: only the first has everyday questions.
SETS = {"wikihow_steps": (100, 4.0), "recipe_same_dish": (60, 0.5), "myfixit": (120, 0.5)}
MIXED_NOTES = 6

Case = tuple[str, str, str]  # its sort, the question, the text


def cases(
    guide: dict[str, Any], others: list[dict[str, Any]], chance: random.Random
) -> Iterator[Case]:
    text, question = text_of(guide), guide["question"]
    paragraphs = text.split("\n\n")
    yield "whole", question, text
    yield "whole", question, "\n\n".join(paragraphs[: chance.randint(3, 8)])
    steps = guide.get("gold_steps") or paragraphs
    for step in chance.sample(steps, min(2, len(steps))):
        words = step.partition(".")[0].split()[: chance.randint(3, 7)]
        yield "detail", f"How do I {' '.join(words)}?", text
    strangers = chance.sample([other for other in others if other is not guide], MIXED_NOTES)
    for stranger in strangers[:2]:
        yield "off topic", stranger["question"], text
    notes = [chance.choice(text_of(other).split("\n\n")) for other in (guide, *strangers)]
    yield "one note of many", question, "\n\n".join(notes[: chance.randint(3, MIXED_NOTES)])


def text_of(guide: dict[str, Any]) -> str:
    return guide["documents"][0]["text"]


def examples(options: Namespace) -> Iterator[tuple[str, str, str, int, Example]]:
    chance = random.Random(0)
    for name, (count, weight) in SETS.items():
        guides = records(options.data, name)
        guides = chance.sample(guides, min(count, len(guides)))
        for guide in guides:
            for sort, question, text in cases(guide, guides, chance):
                table = Table(prepare([Document(text=text)]))
                match = Match(table, Question(question))
                if match.keywords and table.quotable.sum() > 2:
                    signals = subject_signals(Outline(table), match, range(len(table)))
                    is_whole = sort == "whole"
                    example = Example(signals, np.array([is_whole]), weight * (1 + is_whole))
                    yield name, sort, guide["id"], len(table), example


if __name__ == "__main__":
    names, sorts, ids, sizes, found = zip(*examples(arguments(__doc__).parse_args()), strict=True)
    said = defaultdict(list)
    for i, judge in enumerate(out_of_fold(found, ids, lambda some: fit(some, **TREES))):
        said[names[i], sorts[i]].append(judge.score_one(found[i].columns) >= least_odds(sizes[i]))
    for (name, sort), marks in said.items():
        print(f"{name}, {sort}: called whole {100 * np.mean(marks):.0f}%")
    (DATA / "howto_subject.onnx").write_bytes(fit(found, **TREES))
