"""Fits the ranker of the details that follow a definition. Fit `training.define` first."""

import re
from argparse import Namespace
from collections.abc import Iterator
from itertools import islice
from typing import Any

import numpy as np

from quoth.kinds.define.definition import Definition
from quoth.kinds.define.details import detail_signals, pool
from quoth.kinds.define.term import Reading
from quoth.models import DATA
from quoth.models.fit import Example, fit
from training.data import arguments, records
from training.define_cases import table_of
from training.rouge import bigrams, precision

TREES = {"num_iterations": 60, "learning_rate": 0.08, "num_leaves": 8, "extra_trees": True}
_ARTICLES, _ARTICLE_WEIGHT = 400, 0.2
_SHORTEST_ARTICLE, _SHORTEST_REFERENCE = 1500, 500  # characters


def _articles(options: Namespace) -> Iterator[dict[str, Any]]:
    """The Simple English opening shows which of the full opening's sentences matter most."""
    simple = {row["title"]: row["text"] for row in records(options.data, "simplewiki_leads")}
    for row in records(options.data, "enwiki_leads"):
        reference, term = simple.get(row["title"], ""), re.sub(r" \(.*", "", row["title"])
        is_long = len(row["text"]) >= _SHORTEST_ARTICLE and len(reference) >= _SHORTEST_REFERENCE
        if is_long and term.lower() in reference:
            yield {"term": term, "documents": [row], "references": [reference]}


def example(row: dict[str, Any], weight: float) -> Example | None:
    definition = Definition(table_of(row["documents"]), Reading((row["term"],)))
    if not definition.is_found:
        return None
    places = [i for i in definition.order if definition.defines[i]]
    rows = pool(definition, definition.rows[places].tolist())
    rows = rows[rows != definition.best]
    if len(rows) < 2:
        return None
    references = [bigrams(reference) for reference in row["references"]]
    labels = np.sqrt([precision(definition.table.texts[r], references) for r in rows])
    return Example(detail_signals(definition, rows), labels - labels.mean(), weight)


def main() -> None:
    options = arguments(__doc__).parse_args()
    examples = [example(row, 1.0) for row in records(options.data, "medquad_definitions")]
    examples += [example(row, _ARTICLE_WEIGHT) for row in islice(_articles(options), _ARTICLES)]
    (DATA / "define_details.onnx").write_bytes(fit(list(filter(None, examples)), **TREES))


if __name__ == "__main__":
    main()
