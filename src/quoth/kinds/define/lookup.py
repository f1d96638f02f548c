"""Settles which reading of the question the documents define."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from msgspec import structs

from quoth.kinds.define.definition import Definition
from quoth.kinds.define.other_names import pointer_target, respelled
from quoth.kinds.define.queries import about, gathered
from quoth.kinds.define.term import Reading
from quoth.kinds.task import Task
from quoth.signals.mentions import Mentions
from quoth.sources.protocol import Indexed
from quoth.text.table import Table
from quoth.text.words import split_words

_MOST_POINTERS = 3  # "See ..." entries followed in a row
_RARER = 4  # times: how much rarer one word must be than the other to stand for both
_IN_SETTING = 0.7
_MANY_PASSAGES = 300  # so many would name the setting somewhere, if they were about it
_PHRASE_HITS = 8


@dataclass(frozen=True)
class Found:
    definition: Definition
    note: str = ""


def table_for(task: Task, reading: Reading) -> Table:
    """The given documents, and what the sources find for the term."""
    if not task.shelf.sources:
        return task.table
    query = about(task, f"{reading.term} {reading.setting}".strip())
    found = task.search(query)
    # An index answers in milliseconds, and a common word's definition may not be among its hits.
    if index := task.shelf.index:
        phrases = (f"{reading.term} is a",)
        found += index.search(structs.replace(query, phrases=phrases, limit=_PHRASE_HITS))
    return task.table_with(gathered(found))


def look_up(task: Task, table: Table, readings: list[Reading]) -> Found | None:
    """The first reading that is defined; failing that, the first that is mentioned."""
    found = _settled(task, table, readings)
    if not (found and task.shelf.sources) or found.definition.is_found:
        return found
    # A search for "metapackage" misses the page that defines a "meta-package".
    other = _other_spelling(found.definition)
    again = other and _settled(task, table_for(task, Reading((other,))), [found.definition.reading])
    return again if again and again.definition.is_found else found


def _other_spelling(definition: Definition) -> str | None:
    size = len(split_words(definition.reading.term))
    written = (mention.written for mention in definition.evidence.mention.values())
    return next((name for name in written if len(split_words(name)) != size), None)


def _settled(task: Task, table: Table, readings: list[Reading]) -> Found | None:
    mentioned = None
    for reading, note in _attempts(table, readings, task.shelf.index):
        definition = Definition(table, reading)
        if not len(definition.rows) or not _suits_setting(definition):
            continue
        if definition.is_found:
            return _followed(task, Found(definition, note or _note_on_setting(definition)))
        if definition.is_mentioned and not (
            mentioned or reading.is_part or _lacks_setting(definition)
        ):
            mentioned = Found(definition, note)
    return mentioned


def _attempts(
    table: Table, readings: list[Reading], index: Indexed | None
) -> Iterator[tuple[Reading, str]]:
    yield from ((reading, "") for reading in readings)
    for reading in readings:
        if mended := respelled(table, reading.term):
            yield replace(reading, names=(mended,)), f"'{reading.term}' was read as '{mended}'."
    for reading in readings[-1:]:
        if len(words := reading.term.split()) == 2:
            yield from ((part, "") for part in _rarer_word(table, words, index))


def _rarer_word(table: Table, words: list[str], index: Indexed | None) -> Iterator[Reading]:
    """A manual may define "octopus", under merges, and never write "octopus merge"."""
    counts = [len(Mentions(table, [word]).rows) for word in words]
    if index and all(word.isalnum() for word in words):
        counts = index.passage_counts(words)[1]
    for own, other in ((0, 1), (1, 0)):
        if words[own].startswith("-") or 0 < counts[own] * _RARER <= counts[other]:
            yield Reading((words[own],), words[other], is_part=True)


def _lacks_setting(definition: Definition) -> bool:
    if not definition.reading.setting or definition.in_setting.max() >= _IN_SETTING:
        return False
    return not definition.setting.occurrences[1].all()


def _suits_setting(definition: Definition) -> bool:
    if definition.reading.is_part:
        return bool(definition.in_setting[definition.order[0]] >= _IN_SETTING)
    return not (_lacks_setting(definition) and definition.setting.occurrences[0] >= _MANY_PASSAGES)


def _note_on_setting(definition: Definition) -> str:
    setting = definition.reading.setting
    return f"The documents do not mention '{setting}'." if _lacks_setting(definition) else ""


def _followed(task: Task, found: Found) -> Found:
    """An entry that only points to another gives way to it."""
    asked = found.definition.reading.term
    for _ in range(_MOST_POINTERS):
        definition = found.definition
        text, mention = definition.table.texts[definition.best], definition.evidence.mention
        named = mention.get(definition.best)
        # The term may open the line itself: "Float: see floating point."
        target = pointer_target(text[named.end if named and not named.start else 0 :])
        if not target or target.lower() == asked.lower():
            break
        reading = Reading((target,))
        pointed = Definition(table_for(task, reading), reading)
        if not pointed.is_found:
            break
        found = Found(pointed, f"The entry for '{asked}' refers to '{target}'.")
    return found
