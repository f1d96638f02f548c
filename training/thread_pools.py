"""Model-labelled pools of reference passages, as records shaped like the judged thread sets'.

A line of `thread_labels/pools.jsonl` holds a question and its passages, but no source text. A
passage is `[set or manual, document id, start, end, sentences]`, and a sentence is
`[start, end, grade]`, counted from the start of its passage. The graded sentences make a summary
of up to about 200 words, and those of grade 2 answer best.

Spans in a manual count characters of the text that the HTML reader gives. Each pool has a
checksum of its passages, so that a changed text cannot shift the labels unnoticed.
"""

import json
import zlib
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from training.data import MANUALS, manual, records

LABELS = Path(__file__).parent / "thread_labels" / "pools.jsonl"
BEST = 2


def _texts(source: str, options: Namespace) -> dict[str, str]:
    if source in MANUALS:
        return {page.id: page.text for page in manual(source, options)}
    return {
        document["id"]: document["text"]
        for record in records(options.data, source)
        for document in record.get("documents", [record])
    }


def pools(options: Namespace) -> Iterator[dict[str, Any]]:
    """`references` holds the whole summary and `best` its best part, a sentence to a line."""
    labelled = [json.loads(line) for line in LABELS.read_text(encoding="utf-8").splitlines()]
    sources = {passage[0] for pool in labelled for passage in pool["passages"]}
    texts = {source: _texts(source, options) for source in sources}
    for pool in labelled:
        documents, graded = [], []
        for source, name, start, end, sentences in pool["passages"]:
            text = texts[source][name][start:end]
            documents.append({"id": f"{source}/{name}@{start}", "text": text})
            graded += [(" ".join(text[a:b].split()), grade) for a, b, grade in sentences]
        if zlib.crc32("".join(d["text"] for d in documents).encode()) != pool["crc32"]:
            raise ValueError(f"{pool['id']}: a passage's text has changed since it was labelled")
        yield {
            "id": pool["id"],
            "question": pool["question"],
            "documents": documents,
            "references": ["\n".join(sentence for sentence, _ in graded)],
            "best": ["\n".join(sentence for sentence, grade in graded if grade == BEST)],
        }
