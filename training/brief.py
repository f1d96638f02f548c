"""Fits the weights of `brief`, one set for news with or without a question or seen articles."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from msgspec.structs import replace

from quoth.answer import NoAnswer
from quoth.kinds.brief.auto import fill
from quoth.kinds.brief.choice import Choice
from quoth.kinds.brief.novelty import originals
from quoth.kinds.brief.pool import Pool
from quoth.kinds.brief.reading import Reading, read
from quoth.kinds.brief.sentences import Sentences, shortlist
from quoth.kinds.brief.weighing import Weights
from quoth.kinds.task import Shelf, Task
from quoth.models.fit import folds
from quoth.readers import prepare
from quoth.readers.records import document_from
from quoth.request import Request
from quoth.selection.budget import Budget
from training.brief_weights import Example, fit, save
from training.data import arguments, records
from training.rouge import Bigrams, bigrams, precision, rouge2


@dataclass(frozen=True)
class Source:
    weight: float
    request: Request  # with the budget that it is measured under


SOURCES = {
    "neus_allsides": Source(1.0, Request(words=70)),
    "timeline17_updates": Source(4.0, Request(words=60)),
    "aspectnews": Source(3.0, Request(sentences=3)),
}


@dataclass(frozen=True)
class Case:
    source: str
    group: str  # cases of one group are never split between fitting and testing
    reading: Reading
    references: list[str]


def request_for(record: dict[str, Any], name: str, method: str = "auto") -> Request:
    documents, seen = (
        tuple(prepare(map(document_from, record.get(part, ())))) for part in ("documents", "seen")
    )
    asked = {"question": record.get("question", ""), "kind": "brief", "method": method}
    return replace(SOURCES[name].request, documents=documents, seen=seen, **asked)


def cases(data: Path, name: str, most: int | None = None) -> Iterator[Case]:
    for record in records(data, name)[:most]:
        request = request_for(record, name)
        if not isinstance(reading := read(Task(request, Shelf())), NoAnswer):
            # Of a running story, whole topics are kept out; else the questions on one article.
            group = record["question"] if reading.is_update else request.documents[0].id
            yield Case(name, group, reading, record["references"])


class Prepared:
    def __init__(self, case: Case) -> None:
        reading, source = case.reading, SOURCES[case.source]
        self.case = case
        self.references: list[Bigrams] = list(map(bigrams, case.references))
        rows = originals(reading, reading.rows)
        self.sentences = Sentences(reading, shortlist(reading, rows))
        texts = [reading.table.texts[row] for row in self.sentences.rows]
        shares = np.array([precision(text, self.references) for text in texts])
        sizes = np.minimum(reading.table.tokens.lengths[self.sentences.rows], 30) / 25
        self.example = Example(self.sentences.signals(), shares, source.weight * sizes)

    def score(self, weights: Weights) -> float:
        table = self.sentences.table
        request = SOURCES[self.case.source].request
        choice = Choice(Budget.of(request, table))
        fill(request, choice, Pool(self.sentences, weights))
        return rouge2(" ".join(candidate.text for candidate in choice.chosen), self.references)


def cross_validated(prepared: Sequence[Prepared]) -> dict[str, float]:
    figures = defaultdict(list)
    for train, test in folds([each.case.group for each in prepared], 4):
        weights = fit([prepared[i].example for i in train])
        for each in map(prepared.__getitem__, test):
            figures[each.case.source].append(each.score(weights))
    return {name: round(100 * float(np.mean(scores)), 2) for name, scores in figures.items()}


def prepare_all(data: Path) -> list[Prepared]:
    return [Prepared(case) for name in SOURCES for case in cases(data, name)]


def main() -> None:
    prepared = prepare_all(arguments(__doc__).parse_args().data)
    print(cross_validated(prepared))
    save("brief", fit([each.example for each in prepared]))


if __name__ == "__main__":
    main()
