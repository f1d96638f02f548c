"""Of the sentences that the search finds on a subject, which say how to do it."""

import re
from bisect import bisect_left
from operator import attrgetter

import numpy as np

from quoth.kinds.howto import headings
from quoth.kinds.howto.outline import Outline
from quoth.kinds.locate import Search
from quoth.models.ranker import Columns, Ranking, shipped
from quoth.signals.cues import Cues
from quoth.signals.match import Match

_FEWEST, _MOST, _ONE_IN = 10, 60, 5  # how many of the search's candidates are looked at again
_TOP_OF_A_PAGE = 1000  # characters, within which an earlier place counts for little
_MOST_MARKS = 4  # of a sentence, that are looked at
_RARE = 3  # uses in a million words of English
_START = attrgetter("start")

_OF_THE_SEARCH = ("meaning", "closeness", "index_entry_on_page", "precedes_code", "is_description")
_CONTROL = re.compile(r" (?:[-–>→] [A-Z]|(?:Ctrl|Alt|Shift) ?\+)")
_MANNER = re.compile(r" (?:can be \w+(?:ed|t|ne) (?:with|by|using|via|through)|by \w+ing)\b")
_SAYS_WHAT_IT_DOES = re.compile(
    r"(?:The .{1,40}|This) (?:command|function|tool|option|filter|module|method|form|statement"
    r"|clause|utility)\b"
)
# Vectors put "create" as near to "delete" as to "add", so these say which actions are one.
_ACTIONS = {
    "stop": """stop prevent prevents disable disables disabled off suppress suppresses avoid
        deactivate unmark uncheck hide hides ignore skip without""",
    "remove": "remove removes removing delete deletes deleting drop drops rid discard erase clear",
    "show": """see show shows list lists display displays view print prints find get return returns
        tell which check""",
    "add": "create creates creating make add adds adding insert inserts inserting new",
    "undo": "undo restore restores revert recover back reset",
    "change": "change changes changing set sets modify alter edit",
    "convert": "convert converts converting into",
}
_ACTION_OF = {word: action for action, words in _ACTIONS.items() for word in words.split()}
_WORDING = {
    "names_a_means": "use using used allows allow lets let enables command option function tool",
    "points_elsewhere": "see refer section chapter described",
    "narrates": "was were been had we",
}
_CUES = Cues(**_ACTIONS, **_WORDING)


def most_direct(outline: Outline, search: Search) -> Ranking:
    """The search's best rows in a new order. Scores stay on the scale of its own."""
    return shipped("howto_directness").rank(*directness_signals(outline, search))


def directness_signals(outline: Outline, search: Search) -> tuple[np.ndarray, Columns]:
    table, match, found = outline.table, search.match, search.ranking
    rows = found.rows[: min(max(_FEWEST, len(found.rows) // _ONE_IN), _MOST)]
    count, above = len(rows), table.above[rows]
    of_heading = {name: _heading_signals(outline, name) for name in set(above.tolist())}
    listed = zip(rows.tolist(), above.tolist(), strict=True)
    values = np.array([_own_signals(outline, row) + of_heading[name] for row, name in listed])
    columns = dict(zip(_LISTED, values.T, strict=True))
    columns |= {name: found.column(name)[:count] for name in _OF_THE_SEARCH}
    columns["under_the_task"] *= found.column("heading_meaning")[:count]
    cues = _CUES.anywhere(table.tokens, np.concatenate([rows, np.where(above < 0, rows, above)]))
    asked = {_ACTION_OF[word] for word in match.question.words if word in _ACTION_OF}
    return rows, {
        "search_score": found.scores[:count],
        **columns,
        **{name: cues[name][:count] for name in _WORDING},
        "same_action": sum(cues[action][:count] | cues[action][count:] for action in asked),
        "opens_description": (rows == above + 1) * columns["is_description"],
        "place_in_paragraph": np.log1p(rows - table.block[rows]),
        "place_in_page": np.log1p(found.column("place_in_page")[:count] / _TOP_OF_A_PAGE),
        "jargon_in_title": _jargon_in_title(match, rows),
    }


_LISTED = """gives_order names_a_control names_a_manner says_what_it_does sets_a_goal
    has_marked_name under_the_task under_a_command under_an_overview""".split()


def _own_signals(outline: Outline, row: int) -> tuple[float, ...]:
    table = outline.table
    text, page, start = table.texts[row], table.document_of(row), table.start.item(row)
    first = bisect_left(page.marks, start, key=_START)
    return (
        outline.strengths[row],
        _CONTROL.search(text) is not None,
        _MANNER.search(text) is not None,
        _SAYS_WHAT_IT_DOES.match(text) is not None,
        headings.OWN_GOAL.match(text) is not None,
        first < len(page.marks)
        and any(
            mark.start < start + len(text) and mark.kind in ("code", "strong", "emphasis")
            for mark in page.marks[first : first + _MOST_MARKS]
        ),
    )


def _heading_signals(outline: Outline, name: int) -> tuple[float, ...]:
    text = outline.table.texts[name] if name >= 0 else ""
    return (
        headings.TASK.match(text) is not None,
        headings.is_command(text),
        headings.OVERVIEW.search(text) is not None,
    )


def _jargon_in_title(match: Match, rows: np.ndarray) -> np.ndarray | float:
    """Rare words in a page's name that nobody asked about mark a page for specialists."""
    table, tokens = match.table, match.table.tokens
    if len(table.documents) == 1:
        return 0.0
    firsts = table.document.searchsorted(table.document[rows])
    terms, offsets = tokens.terms_in(firsts)
    is_rare = (table.term_vectors.per_million[terms] < _RARE) & ~tokens.is_number[terms]
    unasked = np.zeros(len(terms) + 1)
    (is_rare * (1 - match.likeness[terms].max(1) ** 2)).cumsum(out=unasked[1:])
    return np.log1p(unasked[offsets[1:]] - unasked[offsets[:-1]]) * table.is_name[firsts]
