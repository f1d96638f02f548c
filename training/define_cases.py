"""Definition questions over textbooks, manuals and an encyclopedia, with the rows that answer."""

import json
import random
import re
from argparse import Namespace
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np

from quoth.api.library import Library
from quoth.document import BlockKind, Document
from quoth.kinds.define.lookup import table_for
from quoth.kinds.define.term import readings
from quoth.kinds.task import Shelf, Task
from quoth.readers import prepare
from quoth.request import Request
from quoth.signals.intent import asked_term
from quoth.signals.mentions import Mentions
from quoth.text.table import Table
from quoth.text.words import split_words
from training.data import MANUALS, records
from training.manual_questions import Labelled, manuals_with_questions, questions

_SAME_SENTENCE = 0.7  # F1 over words
_IDENTIFIER = re.compile(
    r"(?:class |exception )?(?:\w+\.)*(-{0,2}[A-Za-z]+(?:[_-]|[A-Z])\w+)(?![\w.-])"
)
_ENTRIES, _ENTRIES_TRIED = 30, 120  # from each manual
_SHORTEST_DEFINITION = 6  # words


@dataclass(frozen=True)
class Case:
    setting: str
    group: str  # cases of one group are never on both sides of a cross-validation
    question: str
    table: Table
    answers: np.ndarray


def table_of(documents: list[dict[str, Any]]) -> Table:
    given = (Document(id=d["id"], title=d.get("title", ""), text=d["text"]) for d in documents)
    return Table(prepare(given))


def _is_same(first: str, second: str) -> bool:
    ours, theirs = Counter(split_words(first)), Counter(split_words(second))
    return 2 * (ours & theirs).total() >= _SAME_SENTENCE * (ours.total() + theirs.total())


def textbook_cases(options: Namespace) -> Iterator[Case]:
    for row in records(options.data, "openstax_glossary"):
        table = table_of(row["documents"])
        answers = [
            number
            for gold in row["gold_sentences"]
            for number, text in enumerate(table.texts)
            if (text[:30] in gold or gold[:30] in text) and _is_same(text, gold)
        ]
        book = row["id"].partition("/")[0]
        yield Case("textbook", book, row["question"], table, np.array(answers, int))


def asked_of(manual: str) -> list[Labelled]:
    """The shared questions, and some on common nouns that also name fields, options and keys."""
    asked = [item for item in questions(manual) if item.kind == "define"]
    for line in Path(__file__).with_name("define_questions.jsonl").read_text("utf-8").splitlines():
        if (record := json.loads(line))["manual"] == manual:
            answers = defaultdict(list)
            for answer in record["answers"]:
                answers[answer["page"]].append(answer["phrase"])
            asked.append(Labelled(manual, "define", record["question"], answers))
    return asked


def manual_cases(table: Table, manual: str) -> Iterator[Case]:
    for item in asked_of(manual):
        yield Case("manual", manual, item.question, table, item.rows(table))
    yield from _entry_cases(table, manual)


def _entry_cases(table: Table, manual: str) -> Iterator[Case]:
    """The first sentence of a reference entry defines its identifier, if it has no other entry."""
    entries = defaultdict(list)
    for row in np.flatnonzero(table.kind[:-1] == BlockKind.TERM).tolist():
        if (found := _IDENTIFIER.match(table.texts[row])) and table.above[row + 1] == row:
            entries[found[1].lower()].append((found[1], row + 1))
    single = [
        (name, row)
        for (name, row), *others in entries.values()
        if not others and table.quotable[row] and table.tokens.lengths[row] >= _SHORTEST_DEFINITION
    ]
    random.Random(0).shuffle(single)
    known = (entry for entry in single[:_ENTRIES_TRIED] if len(Mentions(table, entry[:1]).rows) > 4)
    for name, row in islice(known, _ENTRIES):
        yield Case("entry", manual, f"define {name}", table, np.array([row]))


def library_cases(options: Namespace) -> Iterator[Case]:
    """The manuals' questions again, over the excerpts that a library finds for them."""
    for name, folder in MANUALS.items():
        task = Task(Request(), Shelf(sources=[Library(options.libraries / name).source]))
        for item in asked_of(name):
            if ways := readings(item.question):
                table = table_for(task, ways[-1])
                pages = {d.id: d.id.rpartition(f"{folder}/")[2] for d in table.documents}
                answers = {path: item.answers.get(page, []) for path, page in pages.items()}
                rows = replace(item, answers=answers).rows(table)
                yield Case("library", name, item.question, table, rows)


def encyclopedia_cases(options: Namespace) -> Iterator[Case]:
    """An article's first sentence defines its title, whatever the other articles say of it."""
    table = table_of(records(options.data, "enwiki_linked"))
    for number, article in enumerate(table.documents):
        term = re.sub(r" \(.*", "", article.title)
        opening = np.flatnonzero((table.document == number) & table.quotable)[:1]
        yield Case("encyclopedia", str(number % 5), f"define {term}", table, opening)


def defined_terms(options: Namespace) -> dict[str, list[str]]:
    asked = (item.question for name in MANUALS for item in questions(name) if item.kind == "define")
    textbook = [row["term"] for row in records(options.data, "openstax_glossary")]
    return {"textbook": textbook, "manual": [*filter(None, map(asked_term, asked)), *textbook]}


def cases(options: Namespace) -> Iterator[Case]:
    yield from textbook_cases(options)
    yield from encyclopedia_cases(options)
    yield from library_cases(options)
    for table, labelled in manuals_with_questions(options):
        yield from manual_cases(table, labelled[0].manual)
