"""The texts that the static vectors learn from. Every source's licence lets them ship."""

import random
import re
from argparse import Namespace
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import zip_longest
from pathlib import Path

import numpy as np

from quoth.document import BlockKind, Document
from quoth.readers import prepare
from quoth.text.table import Table
from training.data import SHIPPABLE_MANUALS, manual, records

Pair = tuple[str, str]


@dataclass
class Part:
    name: str
    running_text: list[str]  # gives the vocabulary and its frequencies
    taught: list[str]  # short texts whose vectors should match the teacher's
    pairs: list[Pair]  # something asked or named, and the text that it should find
    share: float = 0.0  # of "general English", for the terms' frequencies
    turns: int = 1  # how many batches of its pairs come in each round
    asks_questions: bool = False  # whether its pairs are questions as people put them


def parts(options: Namespace) -> Iterator[Part]:
    yield _wordnet(options)
    yield _wikipedia(options)
    yield _forums(options)
    for name in SHIPPABLE_MANUALS:
        yield _manual(name, options)


def written_pairs() -> list[Pair]:
    """Model-written needs in users' words, each with a sentence in a manual's words.

    A line is `QUESTION | ANSWER`, or has several questions joined by `;;`. Those of one line are
    kept far apart, since neighbours serve as each other's wrong answers.
    """
    files = sorted(Path(__file__).with_name("pairs").glob("*.txt"))
    lines = [
        line.split(" | ", 1) for file in files for line in file.read_text("utf-8").splitlines()
    ]
    wordings = [[(question, answer) for question in asked.split(" ;; ")] for asked, answer in lines]
    return [pair for layer in zip_longest(*wordings) for pair in layer if pair]


def _sample(texts: list[str], size: int) -> list[str]:
    distinct = [text for text in dict.fromkeys(texts) if len(text) < 300]
    return random.Random(0).sample(distinct, min(size, len(distinct)))


def _sentences(table: Table) -> list[str]:
    return [table.texts[row] for row in np.flatnonzero(table.quotable)]


def _wordnet(options: Namespace) -> Part:
    pairs, examples = [], []
    for part_of_speech in ("noun", "verb", "adj", "adv"):
        for line in (options.share / f"wordnet/data.{part_of_speech}").read_text().splitlines():
            if line.startswith(" "):  # the licence
                continue
            fields, gloss = line.split(" | ", 1)
            _, _, _, count, *rest = fields.split()
            names = [re.sub(r"_|\(.*", " ", name) for name in rest[: 2 * int(count, 16) : 2]]
            if names[0].islower():
                meaning, *quoted = gloss.strip().split('; "')
                pairs += [
                    (name, " ".join([*(other for other in names if other != name), meaning]))
                    for name in names[:3]
                ]
                examples += [f"{names[0]}: {meaning}", *(text.strip('"') for text in quoted[:1])]
    random.Random(0).shuffle(pairs)  # neighbours here are synonyms
    return Part("wordnet", examples, _sample(examples, 100_000), pairs, share=0.15, turns=2)


def _wikipedia(options: Namespace) -> Part:
    articles = records(options.data, "simplewiki_leads") + records(options.data, "enwiki_leads")
    books = [d for r in records(options.data, "openstax_glossary") for d in r["documents"]]
    texts = list(dict.fromkeys(document["text"] for document in articles + books))
    # The long articles are on common subjects; the short ones mostly on villages and players.
    longest = [Document(text=text) for text in sorted(texts, key=len)[-25_000:]]
    taught = _sample(_sentences(Table(prepare(longest))), 70_000)
    return Part("wikipedia", texts, taught, [], share=0.4)


def _forums(options: Namespace) -> Part:
    questions = [r for r in records(options.data, "question_titles") if "html" in r["documents"][0]]
    posts = prepare(Document(html=r["documents"][0]["html"]) for r in questions)
    titles = [r["references"][0] for r in questions]
    asked = [r["question"] for r in records(options.data, "question_types") if "annotated_by" in r]
    return Part(
        "forums",
        titles + asked + [post.text for post in posts],
        _sample(titles + asked, 50_000) + _sample(_sentences(Table(posts)), 40_000),
        [(title, post.text[:600]) for title, post in zip(titles, posts, strict=True)],
        share=0.27,
        turns=2,
        asks_questions=True,
    )


def _manual(name: str, options: Namespace) -> Part:
    table = Table(manual(name, options))
    bodies: dict[int, str] = {}
    for row in np.flatnonzero(table.quotable):
        if len(body := bodies.get(table.above[row], "")) < 400:
            bodies[table.above[row]] = f"{body} {table.texts[row]}"
    names = np.flatnonzero(table.is_name | (table.kind == BlockKind.INDEX))
    pairs = {
        table.texts[row]: bodies[table.owner[row]] for row in names if table.owner[row] in bodies
    }
    return Part(name, table.texts, _sample(table.texts, 70_000), list(pairs.items()), share=0.06)
