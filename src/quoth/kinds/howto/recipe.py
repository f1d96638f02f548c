"""Finds a recipe's ingredients and method among all the other lists and paragraphs of its page."""

import numpy as np

from quoth.document import BlockKind
from quoth.kinds.howto import headings
from quoth.kinds.howto.outline import Outline, Run, is_amount
from quoth.kinds.howto.procedure import Procedure, with_cautions
from quoth.models.ranker import Columns, chance_of, shipped
from quoth.readers.layout import ends_sentence
from quoth.signals.cues import Cues
from quoth.signals.instruction import IS_INSTRUCTION
from quoth.text.languages import ENGLISH

_AMOUNTS_APART = 4  # rows from the first to the last of three amounts in one list
_LONGEST_LABEL = 50
_MOST_ROWS = 3000  # more is a book, not a recipe
_MEASURES = frozenset(
    """cup cups tablespoon tablespoons teaspoon teaspoons tbsp tsp grams ml oz ounce ounces
    lb lbs pound pounds clove cloves pinch""".split()
)
_CUES = Cues(
    has_unit=[*_MEASURES, "g", "kg"],
    has_time="minute minutes min mins hour hours seconds until",
    is_personal="i my we our me",
    addresses_reader="you your",
    names_the_page="recipe recipes post comment email rating review print video subscribe",
    names_a_fact="calories kcal protein fat sodium carbohydrates servings course cuisine prep",
)
_LABELS = {
    "ingredients": headings.INGREDIENTS.search,
    "steps": headings.STEPS.search,
    "aside": headings.ASIDE.match,
    "equipment": headings.EQUIPMENT.match,
}


def is_recipe(outline: Outline, rows: range) -> bool:
    """Whether there are ingredients: under that heading, or as a row of amounts with measures."""
    table, tokens = outline.table, outline.table.tokens
    if len(rows) > _MOST_ROWS:
        return False
    if any(headings.INGREDIENTS.search(table.texts[row]) for row in outline.headings(rows)):
        return True
    words = tokens.word_ids[tokens.offsets[rows.start] : tokens.offsets[rows.stop]]
    if not tokens.is_word(_MEASURES)[words].any() and table.language_of(rows.start) == ENGLISH:
        return False
    amounts = [row for row in rows if is_amount(table.texts[row])]
    return any(
        last - first <= _AMOUNTS_APART for first, last in zip(amounts, amounts[2:], strict=False)
    )


class Page:
    """A recipe page's entries, which are its items and paragraphs, and signals for each."""

    def __init__(self, outline: Outline, rows: range) -> None:
        self._outline, self._rows = outline, rows
        self.runs = outline.runs(rows)
        self.entries = [entry for run in self.runs for entry in run.entries]
        self._sizes = np.array([len(run.entries) for run in self.runs])
        self._run = np.repeat(np.arange(len(self.runs)), self._sizes)
        self._firsts = np.array([entry[0] for entry in self.entries])
        tokens = outline.table.tokens
        self.words = (
            tokens.offsets[[e[-1] + 1 for e in self.entries]] - tokens.offsets[self._firsts]
        )

    def _run_mean(self, values: np.ndarray) -> np.ndarray:
        return np.bincount(self._run, values) / self._sizes

    def signals(self) -> dict[str, np.ndarray]:
        outline, table, firsts = self._outline, self._outline.table, self._firsts
        texts = table.texts
        strengths = [[outline.strengths[row] for row in entry] for entry in self.entries]
        own = {
            "opens_with_amount": np.array([is_amount(texts[row]) for row in firsts.tolist()]),
            "opens_with_order": np.array([each[0] for each in strengths]),
            "orders": np.array([sum(each) / len(each) for each in strengths]),
            "ends_in_stop": np.array([ends_sentence(texts[e[-1]]) for e in self.entries]),
            "has_colon": np.array([":" in texts[row][:_LONGEST_LABEL] for row in firsts.tolist()]),
            "words": self.words,
            **_CUES.anywhere(table.tokens, firsts),
        }
        columns = dict(own)
        for name, values in own.items():
            means = self._run_mean(values)
            columns[f"run_{name}"] = means[self._run]
            if name in ("opens_with_amount", "orders", "words"):
                columns[f"previous_{name}"], columns[f"next_{name}"] = _beside(values)
                for side, beside in zip(("previous", "next"), _beside(means), strict=True):
                    columns[f"{side}_run_{name}"] = beside[self._run]
        place = np.arange(len(firsts))
        return columns | self._labels() | {
            "is_listed": np.array([run.is_list for run in self.runs])[self._run],
            "is_numbered": np.array([run.is_numbered for run in self.runs])[self._run],
            "run_length": self._sizes[self._run],
            "place_in_run": place - self._run.searchsorted(self._run),
            "left_in_run": self._run.searchsorted(self._run, "right") - place,
            "place": place / len(place),
            "amounts_before": np.cumsum(own["opens_with_amount"] & own["has_unit"]),
            "amounts_after": np.cumsum((own["opens_with_amount"] & own["has_unit"])[::-1])[::-1],
        }  # fmt: skip

    def _labels(self) -> dict[str, np.ndarray]:
        """What the headings say, and the short lines that pages use in their place."""
        table = self._outline.table
        rows = np.arange(self._rows.start, self._rows.stop)
        is_short = (table.end[rows] - table.start[rows] <= _LONGEST_LABEL) & (
            table.block[rows] == rows
        )
        is_label = (table.kind[rows] == BlockKind.HEADING.value) | (
            is_short
            & (table.kind[rows] != BlockKind.ITEM.value)
            & (table.tokens.lengths[rows] <= 3)
        )
        labels, above = rows[is_label].tolist(), table.above[self._firsts]
        columns = {}
        for name, test in _LABELS.items():
            found = np.array([row for row in labels if test(table.texts[row])], int)
            passed = found.searchsorted(self._firsts, "right")
            last = np.append(-len(table) - _MOST_ROWS, found)[passed]
            columns[f"under_{name}"] = 2 * (last == above) + np.isin(table.above[above], found)
            columns[f"since_{name}"] = np.minimum(self._firsts - last, 200)
            columns[f"{name}_ahead"] = len(found) - passed
        for name in ("ingredients", "aside", "equipment"):
            columns[f"steps_after_{name}"] = np.sign(
                columns[f"since_{name}"] - columns["since_steps"]
            )
        columns["heading_length"] = table.tokens.lengths[above] * (above >= 0)
        return columns

    def around_needs(
        self, is_need: np.ndarray, signals: dict[str, np.ndarray]
    ) -> dict[str, np.ndarray]:
        """The method follows the ingredients, and speaks of them."""
        table, place = self._outline.table, np.arange(len(is_need))
        tokens, needs = table.tokens, np.flatnonzero(is_need)
        last = needs[-1] if len(needs) else 0
        is_named = np.zeros(tokens.term_count, bool)
        is_named[tokens.terms_in(self._firsts[needs])[0]] = True
        is_named &= tokens.is_telling
        start, stop = tokens.offsets[[self._rows.start, self._rows.stop]]
        named = np.append(0, np.cumsum(is_named[tokens.term_ids[start:stop]]))
        opened = tokens.offsets[self._firsts] - start
        share = (named[opened + self.words] - named[opened]) / self.words
        orders = np.cumsum((signals["orders"] >= IS_INSTRUCTION / 2) & (place > last))
        asides = signals["aside_ahead"]
        return {
            "is_need": is_need,
            "entries_after_needs": place - last,
            "runs_after_needs": self._run - self._run[last],
            "orders_after_needs": orders,
            "orders_before_run": orders[self._run.searchsorted(self._run)],
            "asides_after_needs": asides[last] - asides,
            "names_needs": share,
            "run_names_needs": self._run_mean(share)[self._run],
        }


def _beside(values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    return np.append(-1.0, values[:-1]), np.append(values[1:], -1.0)


def best_stretch(odds: np.ndarray, words: np.ndarray) -> np.ndarray:
    """Which entries belong: the likely ones of one stretch, since pages often say it all twice."""
    chances = chance_of(odds)
    totals = np.append(0, np.cumsum((chances - 0.4) * np.sqrt(words) * np.where(odds > 0, 1, 0.6)))
    end = int((totals - np.minimum.accumulate(totals)).argmax())
    start = int(totals[: end + 1].argmin())
    belongs = np.zeros(len(odds), bool)
    belongs[start:end] = chances[start:end] > 0.25
    return belongs


def recipe(outline: Outline, rows: range) -> Procedure | None:
    if not (runs := outline.runs(rows)):
        return None
    if _is_bare(outline, runs):
        return Procedure(runs[1].entries, needs=runs[0].rows)
    page = Page(outline, rows)
    signals = page.signals()
    is_need = _chosen("howto_needs", signals, page)
    is_step = _chosen("howto_steps", signals | page.around_needs(is_need, signals), page) & ~is_need
    steps = _one_way(outline, [e for e, kept in zip(page.entries, is_step, strict=True) if kept])
    if not steps:
        return None
    needs = [row for e, kept in zip(page.entries, is_need, strict=True) if kept for row in e]
    needs += [
        row for run in page.runs if _is_equipment(outline, run, needs, steps) for row in run.rows
    ]
    return with_cautions(outline, Procedure(steps, needs=sorted(set(needs))))


def _is_bare(outline: Outline, runs: list[Run]) -> bool:
    """Whether there is nothing to sift: a list of amounts, and then orders alone."""
    if len(runs) != 2 or outline.headings(range(runs[0].first, runs[1].last)):
        return False
    amounts = sum(is_amount(outline.table.texts[entry[0]]) for entry in runs[0].entries)
    is_needs = runs[0].is_list and 2 * amounts >= len(runs[0].entries)
    return is_needs and outline.instructing_share(runs[1].entries) == 1


def _chosen(model: str, signals: Columns, page: Page) -> np.ndarray:
    return best_stretch(shipped(model).score_all(signals, len(page.words)), page.words)


def _one_way(outline: Outline, steps: list[list[int]]) -> list[list[int]]:
    """The steps up to the second heading that names a way of its own."""
    ways = set()
    for at, step in enumerate(steps):
        if headings.ALTERNATIVE.match(outline.name(step[0])):
            ways.add(outline.table.above[step[0]])
            if len(ways) > 1:
                return steps[:at]
    return steps


def _is_equipment(outline: Outline, run: Run, needs: list[int], steps: list[list[int]]) -> bool:
    """Whether a list names tools, and stands right beside the ingredients."""
    if not (needs and run.is_list and headings.EQUIPMENT.match(outline.name(run.first))):
        return False
    return needs[0] - 4 <= run.last < steps[0][0] and len(run.rows) == len(run.entries)
