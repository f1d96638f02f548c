"""Answers from what the search finds: a procedure if it finds one, else entries and sentences."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any, NamedTuple

from quoth.answer import NoAnswer
from quoth.kinds.general import USUAL_WORDS
from quoth.kinds.howto import entries, headings
from quoth.kinds.howto.cutting import Cut
from quoth.kinds.howto.directness import most_direct
from quoth.kinds.howto.outline import Outline
from quoth.kinds.howto.places import procedure_at, purpose, whole_page
from quoth.kinds.howto.procedure import Procedure
from quoth.kinds.howto.ways import has_same_end, other_ways, sibling_ways
from quoth.kinds.howto.writing import need_picks, role_of, step_picks, what_was_cut
from quoth.kinds.locate import Search
from quoth.models.ranker import chance_of
from quoth.readers.layout import ends_sentence
from quoth.request import Request
from quoth.selection.budget import Budget, has_budget
from quoth.selection.context import announces
from quoth.selection.draft import Draft, Outcome, Pick
from quoth.selection.greedy import fill
from quoth.selection.order import by_section

# How far behind the best a sentence may score, for its procedure to be given or pointed to,
_GIVEN, _POINTED_TO = 2.0, 1.2
# and to be quoted: with a budget to fill, without one, after a procedure, above a better sentence.
_WITH_ROOM, _WITHOUT, _ASIDE, _ABOVE = 4.0, 2.0, 0.3, 0.5
_MOST_TRIED = 6  # rows whose procedure is looked for
_MOST_SECTIONS = 4  # with no budget: more would be a list of search results, not an answer
_OF_A_SECTION = 2  # rows that are quoted for their own sake
_ROOM_FOR_ASIDES = 70  # words after a procedure, if there is no budget
_LEAST_ROOM = 40  # words: in less, the sentence that says it all beats the start of a procedure
# Of the question, in what stands above a procedure.
_LEAST_PURPOSE, _CLEAR_PURPOSE, _WHOLE_PURPOSE = 0.3, 0.5, 0.9
# In this many passages something is always near the question, so more evidence is asked for.
_MANUAL = 200
_LEAST_EVIDENCE = 1.5  # the coverage and the best score together; below it, most answers miss
_ONLY_NEAR = NoAnswer("not_covered", "The documents touch on this, but do not say how to do it.")


class _Found(NamedTuple):
    procedure: Procedure
    row: int  # that led to it


class FromSearch:
    """The answer to a question that the search takes to be covered."""

    def __init__(self, request: Request, outline: Outline, search: Search) -> None:
        self._request, self._outline, self._table = request, outline, outline.table
        self._search, self._match = search, search.match
        self._ranking = most_direct(outline, search)
        self._has_budget = has_budget(request)
        self._is_manual = search.match.occurrences[0] >= _MANUAL and search.match.is_english
        rows, scores = self._ranking.rows.tolist(), self._ranking.scores
        self._best = rows[0]
        self._behind = dict(zip(rows, (scores[0] - scores).tolist(), strict=True))
        self._scores = dict(zip(rows, chance_of(scores).tolist(), strict=True))

    def outcome(self) -> Outcome:
        evidence = self._search.coverage + self._ranking.scores[0]
        if self._is_manual and evidence < _LEAST_EVIDENCE:
            return _ONLY_NEAR
        found = list(self._procedures())
        if chosen := next(filter(self._is_the_answer, found), None):
            rivals = [other.procedure for other in found if other is not chosen]
            return self._steps(chosen, [*rivals, *sibling_ways(self._outline, chosen.procedure)])
        return self._entries(way for way, row in found if self._behind[row] <= _POINTED_TO)

    def _procedures(self) -> Iterator[_Found]:
        """The procedures of the best rows. Of a paragraph or an item, only the best is tried."""
        firsts, blocks = set[int](), set[int]()
        for row, behind in islice(self._behind.items(), _MOST_TRIED):
            block = self._table.block.item(row)
            if behind > _GIVEN or block in blocks:
                continue
            procedure = procedure_at(self._outline, self._match, row)
            if not (procedure or blocks):
                procedure = whole_page(self._outline, self._match, row)
            blocks.add(block)
            if procedure and procedure.first not in firsts:
                firsts.add(procedure.first)
                yield _Found(procedure, row)

    def _is_the_answer(self, found: _Found) -> bool:
        """A procedure beats a better sentence if it is for what is asked, or stands under it."""
        outline, table, best, procedure = self._outline, self._table, self._best, found.procedure
        stated = purpose(outline, self._match, procedure.first)
        # Following a long procedure that is for something else may do harm.
        if stated < _LEAST_PURPOSE and self._is_manual:
            return found.row == best and sum(map(table.words, procedure.rows)) <= USUAL_WORDS
        if found.row == best or _CLEAR_PURPOSE <= stated > purpose(outline, self._match, best):
            return True
        is_whole = outline.instructs(best) and headings.OWN_GOAL.match(table.texts[best])
        is_page = table.document_of(best).id == table.document_of(found.row).id
        return is_page and not is_whole and table.above[best] in table.ancestors(procedure.first)

    def _runners_up(self, budget: Budget, margin: float) -> Iterator[int]:
        """A few rows of each of the best sections, each with what it is unclear without."""
        outline, offered = self._outline, dict[int, list[int]]()
        for row, behind in self._behind.items():
            if behind > (_WITH_ROOM if self._has_budget else margin):
                break
            section = self._table.section.item(row)
            has_place = section in offered or self._has_budget or len(offered) < _MOST_SECTIONS
            if not has_place or (row != self._best and entries.is_label(outline, row)):
                continue
            own = offered.setdefault(section, [])
            buries = own and row < own[0] and behind > self._behind[own[0]] + _ABOVE
            if len(own) < _OF_A_SECTION and not buries:
                own.append(row)
                yield from (*entries.opening(outline, row), row)
                if row in budget.rows:
                    yield from entries.completion(outline, row)

    def _entries(self, procedures: Iterable[Procedure]) -> Draft:
        outline, best = self._outline, self._best
        budget = Budget.of(self._request, self._table, USUAL_WORDS)
        fill(budget, [best])
        room = budget.words
        for belonging in (entries.notices, entries.opening, entries.access, entries.example):
            budget.take(belonging(outline, best))
        if means := entries.means(outline, best):
            fill(budget, means)
        if not self._has_budget:
            budget.words = room  # with no budget, an example need not crowd out the next entry
        rows = fill(budget, self._runners_up(budget, _WITHOUT))
        ways = (way for way in procedures if has_same_end(self._match, best, way))
        details = other_ways(self._table, best, ways)
        return Draft(self._table, self._plain(rows), details, self._ranking.explain)

    def _steps(self, found: _Found, rivals: list[Procedure]) -> Draft:
        table, procedure = self._table, found.procedure
        needs = need_picks(self._outline, procedure)
        own = {*procedure.before, *procedure.rows, *procedure.after}
        others = {pick.row for pick in needs} | {row for rival in rivals for row in rival.rows}
        lead_ins = {row - 1 for row in others - own if not ends_sentence(table.texts[row - 1])}
        no_asides = own | others | lead_ins
        budget = Budget.of(self._request, table)
        details = self._take_steps(budget, procedure, no_asides)

        asides = [row for row in budget.rows if row not in no_asides]
        above = table.ancestors(procedure.first)
        earlier = sorted(r for r in asides if r < procedure.first and table.above[r] in above)
        later = [row for row in asides if row not in earlier]
        later.sort(key=lambda row: table.section[row] != table.section[procedure.last])
        least = self._scores[found.row]
        steps = step_picks(table, procedure, budget, lambda r: max(self._scores.get(r, 0), least))
        picks = [*needs, *self._plain(earlier), *steps, *self._plain(later)]
        ways = (way for way in rivals if has_same_end(self._match, procedure.first, way))
        details |= other_ways(table, procedure.first, ways)
        return Draft(table, picks, details, self._ranking.explain)

    def _take_steps(
        self, budget: Budget, procedure: Procedure, no_asides: set[int]
    ) -> dict[str, Any]:
        """Take the steps and, if they all fit, what else is wanted. Say what was cut."""
        outline, best, cut = self._outline, self._best, Cut(self._outline, procedure, budget)
        is_roomy = budget.words >= _LEAST_ROOM and budget.sentences > len(procedure.steps)
        stated = purpose(outline, self._match, procedure.first)
        is_elsewhere = _WHOLE_PURPOSE <= stated > purpose(outline, self._match, best)
        if is_roomy and best not in no_asides and not is_elsewhere:
            budget.take_while_fitting([best, *entries.completion(outline, best)])
        if not cut.whole():
            cut.from_the_top([best])
            if details := what_was_cut(self._table, procedure, cut):
                return details
        lead_in = outline.lead_in(procedure.first)
        if lead_in is not None and announces(self._table.texts[lead_in]):
            budget.take([lead_in])
        if not self._has_budget:
            budget.words = 0 if stated >= _CLEAR_PURPOSE else _ROOM_FOR_ASIDES
        fill(budget, (row for row in self._runners_up(budget, _ASIDE) if row not in no_asides))
        return {}

    def _plain(self, rows: list[int]) -> list[Pick]:
        table, scores = self._table, self._scores
        return [
            Pick(row, role_of(table, row), scores.get(row) or self._search.score_of(row))
            for row in by_section(table, rows)
        ]
