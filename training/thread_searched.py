"""Real questions, each with the reference passages nearest to it. Only the teacher grades them."""

from argparse import Namespace
from collections.abc import Iterator
from random import Random
from typing import Any

import numpy as np

from quoth.text.vectors import embed
from training.data import records

SETS = ("openstax_glossary", "medquad_definitions", "wikihow_steps", "myfixit")
ARTICLES = ("enwiki_leads", "enwiki_linked", "wikispeedia", "simplewiki_leads")
QUESTION_WORDS, PASSAGE_WORDS = range(4, 18), range(70, 300)
PASSAGES = (1, 1, 1, 3, 4)  # of a question, drawn at random
QUESTIONS = 10_000


def searched(_name: str, options: Namespace) -> Iterator[dict[str, Any]]:
    texts = [d["text"] for n in SETS for r in records(options.data, n) for d in r["documents"]]
    texts += [record["text"] for name in ARTICLES for record in records(options.data, name)]
    passages = sorted({passage for text in set(texts) for passage in _passages(text)})
    asked = [record["question"] for record in records(options.data, "question_types")]
    for name in ("question_titles", "meqsum"):
        asked += [record["references"][0] for record in records(options.data, name)]
    questions = sorted({text for text in asked if len(text.split()) in QUESTION_WORDS})
    vectors, found = embed(passages), []
    for part in np.array_split(embed(questions), len(questions) // 500):
        for cosines in part @ vectors.T:
            nearest = np.argpartition(-cosines, range(max(PASSAGES)))[: max(PASSAGES)]
            found.append((cosines[nearest[0]], nearest.tolist()))
    random = Random(0)
    for (_, nearest), question in sorted(zip(found, questions, strict=True))[-QUESTIONS:]:
        kept = sorted(nearest[: random.choice(PASSAGES)])
        documents = [{"id": str(number), "text": passages[number]} for number in kept]
        yield {"question": question, "documents": documents, "references": []}


def _passages(text: str) -> Iterator[str]:
    passage = ""
    for paragraph in text.split("\n\n"):
        passage += f"{paragraph}\n\n"
        if (words := len(passage.split())) >= PASSAGE_WORDS.start:
            if words in PASSAGE_WORDS:
                yield passage.strip()
            passage = ""
