"""Threads whose sentences a model graded, as records shaped like those of the public sets.

The labels hold spans, and no source text. The graded sentences make a summary, which a record has
under "references". Those of grade 2, five at most, answer best together, and are its "best".
"""

import json
import zlib
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from quoth.readers import prepare
from quoth.readers.records import document_from
from training.data import MANUALS, manual, records

LABELS = Path(__file__).with_name("thread_labels")
BEST = 2


def forums(name: str, options: Namespace) -> Iterator[dict[str, Any]]:
    """Forum threads, graded for an answer of five sentences.

    A label names a set, a record of its train part, and sentences as `[document id, start, end,
    grade]`. Spans are in the text of the prepared document.
    """
    labels = _labels(name)
    by_id = {
        (source, record["id"]): record
        for source in {label["set"] for label in labels}
        for record in records(options.data, source)
    }
    for label in labels:
        record = by_id[label["set"], label["id"]]
        texts = {post.id: post.text for post in prepare(map(document_from, record["documents"]))}
        graded = [(texts[post][start:end], grade) for post, start, end, grade in label["sentences"]]
        yield record | _summaries(graded)


def pools(name: str, options: Namespace) -> Iterator[dict[str, Any]]:
    """Pools of reference passages, graded for a summary of up to about 200 words.

    A passage is `[set or manual, document id, start, end, sentences]`, and a sentence is `[start,
    end, grade]`, counted from the start of its passage. Spans in a manual are in the text that the
    HTML reader gives. A checksum keeps a changed text from shifting the labels unnoticed.
    """
    labels = _labels(name)
    sources = {passage[0] for pool in labels for passage in pool["passages"]}
    texts = {source: _texts(source, options) for source in sources}
    for pool in labels:
        documents, graded = [], []
        for source, page, start, end, sentences in pool["passages"]:
            text = texts[source][page][start:end]
            documents.append({"id": f"{source}/{page}@{start}", "text": text})
            graded += [(" ".join(text[a:b].split()), grade) for a, b, grade in sentences]
        if zlib.crc32("".join(d["text"] for d in documents).encode()) != pool["crc32"]:
            raise ValueError(f"{pool['id']}: a passage's text has changed since it was labelled")
        record = {"id": pool["id"], "question": pool["question"], "documents": documents}
        yield record | _summaries(graded)


def _labels(name: str) -> list[dict[str, Any]]:
    return list(map(json.loads, (LABELS / f"{name}.jsonl").read_text("utf-8").splitlines()))


def _summaries(graded: list[tuple[str, int]]) -> dict[str, list[str]]:
    return {
        "references": ["\n".join(text for text, _ in graded)],
        "best": ["\n".join(text for text, grade in graded if grade == BEST)],
    }


def _texts(source: str, options: Namespace) -> dict[str, str]:
    if source in MANUALS:
        return {page.id: page.text for page in manual(source, options)}
    return {
        document["id"]: document["text"]
        for record in records(options.data, source)
        for document in record.get("documents", [record])
    }
