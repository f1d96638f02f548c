"""What a procedure needs: its page's list or, failing one, the things that its steps name."""

import re
from collections.abc import Iterable
from functools import lru_cache

from quoth.kinds.howto import headings
from quoth.kinds.howto.lists import names_needs
from quoth.kinds.howto.outline import Outline, Run, is_code
from quoth.kinds.howto.procedure import Procedure
from quoth.selection.draft import Pick
from quoth.text import lexicon
from quoth.text.languages import ENGLISH, function_words
from quoth.text.table import Table

_FARTHEST = 300  # rows between a procedure and its list of needs
_STATED_WITHIN = 8  # rows
_STATES = re.compile(
    r"(?:[^,.]{0,40}, )?(?:all )?you(?:.ll| will)?(?: \w+)? need(?! to\b).+[^:]$", re.I
)
_MOST_ON_SCREEN = 0.125  # words such as "click" for each order, in a task done by hand
_MOST_NAMED = 8
_NOUN_PHRASE = r"((?:[\w/#-]+ ){0,4}[a-z-]+)"
_INSTRUMENT = re.compile(
    r"(?=[Uuwn])\b(?:(?:[Uu]se|[Uu]sing|with|need) (?:an?|some)|(?:Use|[Uu]sing) the) "
    + _NOUN_PHRASE
)
_THINGS = frozenset({"artifact", "substance", "food"})
_ON_SCREEN = re.compile(
    r"(?=[CcMmdFfw])\b(?:[Cc]lick|[Mm]enu|dialog|command|[Ff]older|directory|file|window)s?\b"
)
_IDEAS = frozenset({"act", "attribute", "cognition", "communication", "location", "quantity"})
_PORTIONS = frozenset("pair piece sheet strip roll length bowl bucket tube drop pinch".split())


def listed_needs(outline: Outline, procedure: Procedure) -> list[int]:
    """The rows of the nearest lists of needed things that are not another procedure's."""
    table, first = outline.table, procedure.first
    page = outline.page(first)
    near = range(max(page.start, first - _FARTHEST), min(page.stop, procedure.last + _FARTHEST))
    runs = [run for run in outline.runs(near) if run.is_list]
    if not runs:
        return []
    above = set(table.ancestors(first))
    earlier = [run for run in reversed(runs) if run.last < first]
    later = [run for run in runs if run.first > procedure.last]
    found = _first_needs(outline, earlier, above)
    # Rival ways share their needs. Another task's steps in between have taken them.
    is_taken = found and any(run.is_numbered and run.first > found[0].last for run in earlier)
    if is_taken and table.section[found[0].first] != table.section[first]:
        found = found if headings.ALTERNATIVE.match(outline.name(first)) else []
    # A list that comes after the steps is theirs only if no other steps follow it.
    if not found and not any(run.is_numbered for run in later):
        found = _first_needs(outline, later, above)
    return sorted(row for run in found for row in run.rows)


def stated_needs(outline: Outline, procedure: Procedure) -> list[Pick]:
    """Sentences before the steps such as "You will need a key and a towel."."""
    table, first = outline.table, procedure.first
    rows = range(max(outline.section(first).start, first - _STATED_WITHIN), first)
    return [
        Pick(row, "need", 1.0)
        for row in rows
        if table.quotable[row] and _STATES.match(table.texts[row]) and row not in procedure.before
    ]


def _first_needs(outline: Outline, runs: Iterable[Run], above: set[int]) -> list[Run]:
    table = outline.table
    found: list[Run] = []
    for run in runs:
        owner = int(table.above[run.first])
        is_shared = owner < 0 or owner in above
        if names_needs(outline, run) and (is_shared or _is_beside(outline, owner, above)):
            found.append(run)
        elif found or (run.is_numbered and owner == max(above, default=-1)):
            break
    return found


def _is_beside(outline: Outline, heading: int, above: set[int]) -> bool:
    """Whether a heading is a sibling of one of those above the steps, and heads no steps itself."""
    parent = int(outline.table.above[heading])
    has_steps = any(
        run.is_numbered and not names_needs(outline, run)
        for run in outline.runs(outline.section(heading))
    )
    return (parent < 0 or parent in above) and not has_steps


def as_picks(table: Table, rows: Iterable[int]) -> list[Pick]:
    """One quote for each needed thing, however many sentences it runs to."""
    firsts = [row for row in rows if table.block.item(row) == row and not is_code(table, row)]
    ends = table.end[table.block.searchsorted(firsts, "right") - 1].tolist()
    return [
        Pick(row, "need", 1.0, (table.start.item(row), end))
        for row, end in zip(firsts, ends, strict=True)
    ]


def named_needs(table: Table, rows: Iterable[int]) -> list[Pick]:
    """The tools and materials that steps bring in: "with a soft brush", "use some glue"."""
    rows = list(rows)
    prose = [row for row in rows if _INSTRUMENT.search(table.texts[row])]
    text = " ".join(table.texts[row] for row in rows) if prose else ""
    if len(_ON_SCREEN.findall(text)) > _MOST_ON_SCREEN * len(rows):
        return []
    picks: dict[str, Pick] = {}
    for row in prose:
        for found in _INSTRUMENT.finditer(table.texts[row]):
            if words := _thing(found[1].split(" ")):
                start = int(table.start[row]) + found.start(1)
                picks.setdefault(
                    words[-1], Pick(row, "need", 0.5, (start, start + len(" ".join(words))))
                )
    return list(picks.values())[:_MOST_NAMED]


def _thing(words: list[str]) -> list[str]:
    """The noun phrase that opens `words`, if it names something that one can hold."""
    ends = function_words(ENGLISH)
    for at, word in enumerate(words):
        if (word in ends or word in ("like", "-")) and not (
            word == "of" and at and words[at - 1] in _PORTIONS
        ):
            words = words[:at]
            break
    while words and not (nouns := lexicon.base_forms(words[-1], "NOUN")):
        words = words[:-1]
    return words if words and _is_thing(nouns[0]) else []


@lru_cache(maxsize=4096)
def _is_thing(noun: str) -> bool:
    """By its commonest sense or, like "brush", by a later one, unless the first is an idea."""
    first, *later = lexicon.word_classes(noun, senses=3)
    return first in _THINGS or (first not in _IDEAS and "artifact" in later)
