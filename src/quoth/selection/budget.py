"""Keeps an answer within the words and sentences that the user allows."""

import math
from collections.abc import Iterable, Sequence
from itertools import islice

from quoth.request import Request
from quoth.text.table import Table


def has_budget(request: Request) -> bool:
    return bool(request.words or request.sentences)


class Budget:
    """The rows chosen so far, in the order of choice, and the room that is left."""

    def __init__(self, table: Table, words: float = math.inf, sentences: float = math.inf) -> None:
        self.table = table
        self.words = words
        self.sentences = sentences
        self.rows: dict[int, None] = {}

    @classmethod
    def of(cls, request: Request, table: Table, usual_words: float = math.inf) -> "Budget":
        """The request's budget; `usual_words` holds only if it sets none."""
        words = request.words or (math.inf if request.sentences else usual_words)
        return cls(table, words, request.sentences or math.inf)

    @property
    def is_spent(self) -> bool:
        return self.words <= 0 or self.sentences <= 0

    def take(self, rows: Iterable[int], *, force: bool = False) -> bool:
        """Choose all these rows if they fit, or none of them."""
        new = [int(row) for row in rows if row not in self.rows]
        words = sum(map(self.table.words, new))
        if not force and (words > self.words or len(new) > self.sentences):
            return False
        self.words -= words
        self.sentences -= len(new)
        self.rows.update(dict.fromkeys(new))
        return True

    def taken_since(self, count: int) -> list[int]:
        """The rows that were chosen after the first `count`."""
        return list(islice(reversed(self.rows), len(self.rows) - count))[::-1]

    def take_while_fitting(self, rows: Sequence[int]) -> int:
        """Choose rows up to the first that does not fit, and say how many that were."""
        for count, row in enumerate(rows):
            if not self.take([row]):
                return count
        return len(rows)
