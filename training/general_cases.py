"""Questions over tables of every size, from one sentence to a whole manual, to fit `general` on."""

import random
import re
from argparse import Namespace
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

import numpy as np

from quoth.document import Document
from quoth.readers import prepare
from quoth.readers.records import document_from
from quoth.signals.question import Question
from quoth.text import lexicon
from quoth.text.languages import ENGLISH, function_words, stemmer
from quoth.text.table import Table
from quoth.text.vectors import unit, vocabulary
from quoth.text.words import split_words
from training.data import records
from training.manual_questions import Labelled, manuals_with_questions, questions

UNMARKED = np.zeros(0, int)
_NEAR_THINGS = 30
_TO_ARMENIAN = {ord("a") + i: 0x561 + i for i in range(26)} | {
    ord("A") + i: 0x531 + i for i in range(26)
}


@dataclass(frozen=True)
class Case:
    setting: str  # the sort of table
    group: str  # cases of one group stay on one side of a cross-validation
    question: str
    table: Table
    answers: np.ndarray | None  # the rows known to answer; None if the table has no answer


def cases(options: Namespace) -> Iterator[Case]:
    yield from on_articles(options)
    yield from on_wikipedia(options)
    yield from on_replies(options)
    for table, labelled in manuals_with_questions(options):
        yield from on_manual(table, labelled)


def on_manual(table: Table, labelled: list[Labelled]) -> Iterator[Case]:
    generator = random.Random(0)
    name = labelled[0].manual
    answered = [(item, rows) for item in labelled if len(rows := item.rows(table))]
    for item, rows in answered:
        yield Case("manual", name, item.question, table, rows)
        page = Table([table.document_of(rows[0])])
        if generator.random() < 0.5:
            yield Case("page", name, item.question, page, item.rows(page))
        else:
            note = _note(table, rows[0], generator)
            answer = np.flatnonzero([text == table.texts[rows[0]] for text in note.texts])
            if len(answer):
                yield Case("note", name, item.question, note, answer)
        # What answers another question on the same manual is a near topic.
        _, others = generator.choice(answered)
        if table.document_of(others[0]).id not in item.answers:
            if generator.random() < 0.5:
                yield Case("page", name, item.question, Table([table.document_of(others[0])]), None)
            else:
                yield Case("note", name, item.question, _note(table, others[0], generator), None)
    for item in labelled:
        if not item.answers:
            yield Case("manual", name, item.question, table, None)


def _note(table: Table, row: int, generator: random.Random) -> Table:
    """A few sentences around `row`, as plain text, half of the time under their heading."""
    near = np.arange(
        max(0, row - generator.randint(0, 3)), min(len(table), row + generator.randint(1, 5))
    )
    near = near[table.quotable[near] & (table.document[near] == table.document[row])]
    heading = table.texts[table.above[row]] if generator.random() < 0.5 else ""
    text = "\n\n".join(table.texts[other] for other in near)
    return Table(prepare([Document(text=text, title=heading)]))


def on_articles(options: Namespace) -> Iterator[Case]:
    """XQuAD's questions on their own article and on another, in English and as if in an unknown
    language: enciphered, so that no stemmer, vector or cue word applies."""
    generator = random.Random(0)
    asked = records(options.data, "xquad_english")
    texts = {record["documents"][0]["id"]: record["documents"][0]["text"] for record in asked}
    english = {name: Table(prepare([Document(text=text)])) for name, text in texts.items()}
    foreign = {
        name: Table(prepare([Document(text=_enciphered(text), language="vi")]))
        for name, text in texts.items()
    }
    for record in asked:
        name, question = record["documents"][0]["id"], record["question"]
        other = generator.choice([article for article in texts if article != name])
        # Other languages have short lists of function words, so some of those count as keywords.
        words = [
            w
            for w in split_words(question)
            if w not in function_words(ENGLISH) or generator.random() < 0.2
        ]
        for setting, tables, text, spell in (
            ("xquad", english, question, str),
            ("foreign", foreign, _enciphered(" ".join(words)), _enciphered),
        ):
            holds = [
                any(spell(p) in row for p in record["gold_phrases"]) for row in tables[name].texts
            ]
            if any(holds):
                yield Case(setting, name, text, tables[name], np.flatnonzero(holds))
                yield Case(setting, name, text, tables[other], None)


def on_wikipedia(options: Namespace) -> Iterator[Case]:
    """Each question on its own article, and half of them also among a thousand others."""
    labelled = questions("wikipedia")
    asked_of = {page for item in labelled for page in item.answers}
    articles = prepare(
        document_from(record)
        for number, record in enumerate(records(options.data, "enwiki_leads"))
        if record["id"] in asked_of or number % 12 == 0
    )
    shelf = Table(articles)
    alone = {article.id: Table([article]) for article in articles if article.id in asked_of}
    for number, item in enumerate(labelled):
        name = next(iter(item.answers))
        for setting, table in (("article", alone[name]), ("shelf", shelf))[: 1 + number % 2]:
            if len(rows := item.rows(table)):
                yield Case(setting, name, item.question, table, rows)


def on_replies(options: Namespace) -> Iterator[Case]:
    """People's questions over the texts that answer them, over other texts, and with the thing
    that they ask about swapped for a similar one that the text never names."""
    generator = random.Random(0)
    for name in (
        "lfqa_summary",
        "wikihow_steps",
        "recipe_same_dish",
        "stackexchange_threads",
        "myfixit",
    ):
        asked = generator.sample(found := records(options.data, name), min(len(found), 350))
        tables = [Table(prepare(map(document_from, record["documents"]))) for record in asked]
        for number, (record, table) in enumerate(zip(asked, tables, strict=True)):
            question, group = record["question"], f"{name}{number % 3}"
            if name == "myfixit":  # titles such as "Toaster Cord Replacement"
                question = f"How do I replace the {question.lower().removesuffix(' replacement')}?"
            yield Case("reply", group, question, table, UNMARKED)
            if swapped := _about_another_thing(question, table, generator):
                yield Case("reply", group, swapped, table, None)
            elif name != "myfixit":  # its guides share most of their steps
                yield Case("reply", group, question, tables[number - 1], None)


def _about_another_thing(question: str, table: Table, generator: random.Random) -> str | None:
    known, asked = vocabulary(), Question(question)
    words = [
        w
        for w, row in zip(asked.keywords, asked.rows, strict=True)
        if known.concreteness[row] > 0.6
    ]
    if not words or len(asked.keywords) > 5:
        return None
    names, vectors = _things()
    likeness = vectors @ unit(known.vectors(known.rows([stemmer(ENGLISH)(words[0])]))[0])
    others = [
        names[i]
        for i in np.argsort(-likeness)[:_NEAR_THINGS]
        if names[i] not in table.tokens.term_numbers
        and lexicon.distance(names[i], words[0], "NOUN") not in (0, 1, 2)
    ]
    return re.sub(rf"(?i)\b{words[0]}\b", generator.choice(others), question) if others else None


@cache
def _things() -> tuple[list[str], np.ndarray]:
    known = vocabulary()
    rows = np.flatnonzero((known.concreteness > 0.6) & (known.per_million > 2))
    rows = np.array([row for row in rows if lexicon.word_class(known.terms[row])])
    return [known.terms[row] for row in rows], unit(known.vectors(rows))


def _enciphered(text: str) -> str:
    return text.translate(_TO_ARMENIAN)
