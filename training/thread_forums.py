"""Forum threads whose sentences are model-labelled for an answer of five quoted sentences.

Each line of the labels names a set, a record of its train part, and graded sentences as
[document id, start, end, grade]. Spans are in the text of the prepared document. Grade 2 is for
the sentences, five at most, that answer best together, and grade 1 for others that could serve.
"""

import json
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from quoth.readers import prepare
from quoth.readers.records import document_from
from training.data import records

LABELS = Path(__file__).parent / "thread_labels" / "forums.jsonl"
BEST = 2


def forums(options: Namespace) -> Iterator[dict[str, Any]]:
    """The labelled records: "references" holds all graded sentences, "best" those of grade 2."""
    labels = [json.loads(line) for line in LABELS.read_text("utf-8").splitlines()]
    by_id = {
        (name, record["id"]): record
        for name in {label["set"] for label in labels}
        for record in records(options.data, name)
    }
    for label in labels:
        record = by_id[label["set"], label["id"]]
        texts = {post.id: post.text for post in prepare(map(document_from, record["documents"]))}
        graded = [(texts[post][start:end], grade) for post, start, end, grade in label["sentences"]]
        yield record | {
            "references": ["\n".join(text for text, _ in graded)],
            "best": ["\n".join(text for text, grade in graded if grade == BEST)],
        }
