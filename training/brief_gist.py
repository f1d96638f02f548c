"""Fits the weights of a gist to sentences of manuals and textbooks that a model graded."""

from argparse import Namespace
from collections.abc import Iterator
from zlib import crc32

import numpy as np

from quoth.kinds.brief.novelty import originals
from quoth.kinds.brief.outline import Outline
from quoth.kinds.brief.reading import Reading
from quoth.kinds.brief.weighing import Weighing
from quoth.models.fit import folds
from quoth.readers import prepare
from quoth.readers.records import document_from
from quoth.sources.files import read_files
from quoth.text.table import Table
from training.brief_openings import LABELS
from training.brief_weights import Example, fit, save
from training.data import MANUALS, arguments, records

# What a sentence is worth if it is unfit for a summary, if it will do, and if it belongs in one.
GRADES = (0, 0.35, 1)
QUOTES = 6  # of a usual gist


def outline_of(name: str, options: Namespace) -> Outline:
    """`name` is a manual and one of its pages, or a set and one of its records."""
    source, _, page = name.partition("/")
    if source in MANUALS:
        documents = list(read_files([options.share / MANUALS[source] / page], on_skip=print))
    else:
        record = next(r for r in records(options.data, source) if r["id"] == page)
        documents = prepare(map(document_from, record["documents"]))
    reading = Reading(Table(documents), np.zeros(len(documents), bool), None)
    return Outline(reading, originals(reading, reading.rows))


def key(text: str) -> str:
    """Names a sentence without holding its words."""
    return f"{crc32(' '.join(text.split()).encode()):08x}"


def examples(options: Namespace) -> Iterator[Example]:
    """A line of the labels has a document's name, and then the keys of each grade."""
    for line in (LABELS / "gists.tsv").read_text("utf-8").splitlines():
        name, *keys = line.split("\t")
        grades = {k: grade for grade, own in zip(GRADES, keys, strict=True) for k in own.split()}
        outline = outline_of(name, options)
        labels = np.array([grades.get(key(outline.table.texts[row]), -1) for row in outline.rows])
        is_graded = labels >= 0
        signals = {name: values[is_graded] for name, values in outline.signals().items()}
        yield Example(signals, labels[is_graded], np.ones(is_graded.sum()))


def main() -> None:
    graded, best = list(examples(arguments(__doc__).parse_args())), []
    for train, test in folds(range(len(graded)), 8):
        weights = fit([graded[i] for i in train])
        for signals, labels, _ in map(graded.__getitem__, test):
            worth = Weighing(np.arange(len(labels)), signals, weights).worth
            best.append(labels[np.argsort(-worth)[:QUOTES]])
    for name, own in (("all", [each.labels for each in graded]), ("the best", best)):
        labels = np.concatenate(own)
        print(f"{name}: of {len(labels)},", *(f"{np.mean(labels == g):.0%} at {g}" for g in GRADES))
    save("brief_gist", fit(graded))


if __name__ == "__main__":
    main()
