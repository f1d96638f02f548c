"""An article that text can be linked to, and what a collection of them must offer."""

import re
from collections import Counter
from collections.abc import Hashable, Set
from dataclasses import dataclass, field
from functools import cached_property
from typing import Protocol

import numpy as np

from quoth.text.languages import ENGLISH, stemmer
from quoth.text.vectors import unit, vocabulary
from quoth.text.words import split_words

_QUALIFIER = re.compile(r" \([^()]*\)$|, [A-Z][^,]*$")
_LIST_OF_SENSES = re.compile(r"\b(?:may|can|could|might) (?:also )?(?:refer to|mean|stand for)\b")
_OPENING = 200  # characters


def bare(title: str) -> str:
    """A title without what tells it from its namesakes: "Mercury (planet)", "Paris, Texas"."""
    return _QUALIFIER.sub("", title)


def lists_senses(title: str, text: str) -> bool:
    """Whether a page is a disambiguation page."""
    return title.endswith("(disambiguation)") or bool(_LIST_OF_SENSES.search(text[:_OPENING]))


@dataclass(frozen=True)
class Entity:
    """Two entities are the same if their titles are."""

    title: str
    text: str = field(compare=False, repr=False)  # the article's opening, a paragraph to a line
    categories: frozenset[str] = field(default=frozenset(), compare=False, repr=False)
    # Numbers or titles of the articles that link here, or of those it links to.
    links: Set[Hashable] = field(default=frozenset(), compare=False, repr=False)

    @cached_property
    def terms(self) -> Counter[str]:
        return Counter(map(stemmer(ENGLISH), split_words(self.text)))

    @cached_property
    def vector(self) -> np.ndarray:
        """The unit static vector of the text."""
        counts = np.fromiter(self.terms.values(), np.float32)
        return unit(counts @ vocabulary().vectors(vocabulary().rows(self.terms)))

    @cached_property
    def is_name(self) -> bool:
        """Whether it is a proper name: its own article never writes it in lower case."""
        return bare(self.title).lower() not in self.text

    @property
    def is_qualified(self) -> bool:
        return bare(self.title) != self.title


class Background(Protocol):
    most_phrases: int  # how many distinct phrases are worth linking in one call

    @property
    def size(self) -> int:
        """How many articles there are."""

    def senses(self, phrase: str) -> list[Entity]:
        """The articles that a phrase may name, the usual one first."""
