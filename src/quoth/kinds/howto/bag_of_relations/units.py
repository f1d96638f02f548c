"""What a parsed sentence is a bag of: concepts, and the relations or bigrams that join them."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from spacy.tokens import Doc, Token

_PARTS_OF_SPEECH = {"NOUN": "NOUN", "PROPN": "NOUN", "VERB": "VERB", "ADJ": "ADJ"}
# The paper's five types. What a passive verb has as its subject, an order has as its object.
_TYPES = {
    "dep": "dep",
    "conj": "conj",
    "obj": "obj",
    "nsubj:pass": "obj",
    "xcomp": "xcomp",
    "amod": "amod",
}


class Concept(NamedTuple):
    lemma: str
    pos: str


class Unit(NamedTuple):
    """A relation's concepts are its head and its dependent."""

    type: str
    concepts: tuple[Concept, ...]

    def __str__(self) -> str:
        return f"{self.type}({' '.join(concept.lemma for concept in self.concepts)})"


def _concept(token: Token) -> Concept | None:
    pos = _PARTS_OF_SPEECH.get(token.pos_)
    return Concept(token.lemma_.lower(), pos) if pos and token.is_alpha else None


def _concepts(tree: Doc) -> list[Concept]:
    return [concept for token in tree if (concept := _concept(token))]


def unigrams(tree: Doc) -> list[Unit]:
    return [Unit("word", (concept,)) for concept in _concepts(tree)]


def bigrams(tree: Doc) -> list[Unit]:
    return [Unit("pair", pair) for pair in pairwise(_concepts(tree))]


def relations(tree: Doc) -> list[Unit]:
    return [
        Unit(_TYPES[token.dep_], (head, dependent))
        for token in tree
        if token.dep_ in _TYPES
        and (head := _concept(token.head))
        and (dependent := _concept(token))
    ]


Extract = Callable[["Doc"], list[Unit]]
VARIANTS: dict[str, Extract] = {"relations": relations, "bigram": bigrams, "unigram": unigrams}


@dataclass(frozen=True)
class Bag:
    """A text's concepts, as units of one word, and the units of the variant in use."""

    concepts: list[Unit]
    units: list[Unit]

    @classmethod
    def of(cls, trees: list[Doc], extract: Extract) -> Bag:
        return cls(
            [unit for tree in trees for unit in unigrams(tree)],
            [unit for tree in trees for unit in extract(tree)],
        )
