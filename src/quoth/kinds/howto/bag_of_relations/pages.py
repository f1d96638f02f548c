"""A page as the method sees it: a body of sentences, and lists of steps, needed things or noise."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from quoth.document import BlockKind
from quoth.kinds.howto.bag_of_relations.index import Index
from quoth.kinds.howto.bag_of_relations.units import Bag, Extract
from quoth.kinds.howto.outline import Outline, is_code
from quoth.text.syntax import parse

ListClass = Literal["steps", "needs", "noise"]

THRESHOLD = 0.25  # of the best body's quality, that a list must pass
USUAL_LENGTH = 5  # sentences, if no page has a good list of steps


@dataclass(frozen=True)
class Page:
    name: str
    body: list[int]
    lists: list[list[int]]
    bags: dict[int, Bag]  # each row's

    @classmethod
    def read(cls, outline: Outline, rows: Sequence[int], extract: Extract) -> Page:
        """`rows` are quotable rows of one page, in order."""
        table, wanted = outline.table, set(rows)
        prose = [row for row in rows if not is_code(table, row)]
        trees = parse([table.texts[row] for row in prose])
        bags = {row: Bag.of([tree], extract) for row, tree in zip(prose, trees, strict=True)}
        sections = dict.fromkeys(
            outline.section(row) for row in rows if table.kinds[row] == BlockKind.ITEM
        )
        runs = [run for section in sections for run in outline.runs(section) if run.is_list]
        lists = [own for run in runs if (own := [r for r in run.rows if r in wanted and r in bags])]
        listed = {row for own in lists for row in own}
        return cls(
            table.document_of(rows[0]).id, [r for r in prose if r not in listed], lists, bags
        )

    def bag(self, rows: Sequence[int] | None = None) -> Bag:
        """Of these rows, or of the whole page."""
        bags = list(self.bags.values()) if rows is None else [self.bags[row] for row in rows]
        return Bag(
            [u for bag in bags for u in bag.concepts], [u for bag in bags for u in bag.units]
        )


class Judged:
    """Pages under an index: their quality, their lists' classes, and a summary's length."""

    def __init__(self, pages: Sequence[Page], index: Index) -> None:
        self.index = index
        self.quality = {page.name: index.units.quality(page.bag().units) for page in pages}
        self.pages = sorted(pages, key=lambda page: -self.quality[page.name])
        bodies = [page.bag(page.body or None) for page in pages]
        self._for_steps = THRESHOLD * max(map(self._as_steps, bodies))
        self._for_needs = THRESHOLD * max(index.concepts.quality(body.concepts) for body in bodies)

    def _as_steps(self, bag: Bag) -> float:
        """Only what a verb heads speaks for steps: "brown sugar" is a key relation too."""
        return self.index.units.quality([u for u in bag.units if u.concepts[0].pos == "VERB"])

    def class_of(self, bag: Bag) -> ListClass:
        if self._as_steps(bag) > self._for_steps:
            return "steps"
        return "needs" if self.index.concepts.quality(bag.concepts) > self._for_needs else "noise"

    def lists(self, page: Page, wanted: ListClass) -> list[list[int]]:
        return [rows for rows in page.lists if self.class_of(page.bag(rows)) == wanted]

    @property
    def length(self) -> int:
        """The sentences in the shortest good list of steps."""
        lengths = (len(rows) for page in self.pages for rows in self.lists(page, "steps"))
        return min(lengths, default=USUAL_LENGTH)

    def sentences(self, page: Page, count: int) -> dict[int, float]:
        """The body's rated sentences, the best first. Steps join a body with fewer than `count`."""

        def rated(rows: list[int]) -> dict[int, float]:
            qualities = {
                row: self.index.units.sentence_quality(page.bags[row].units) for row in rows
            }
            return {row: quality for row, quality in qualities.items() if quality}

        found = rated(page.body)
        if len(found) < count:
            for rows in self.lists(page, "steps"):
                found |= dict.fromkeys(rows, 0.0) | rated(rows)
        return dict(sorted(found.items(), key=lambda item: -item[1]))
