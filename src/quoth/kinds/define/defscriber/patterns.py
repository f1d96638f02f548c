"""Genus, Species and Cause-Effect, from partial syntax trees around the term."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from quoth.kinds.define.predicates import EMPTY_HEADS, LIGHT_HEADS
from quoth.signals.surroundings import SORTS

if TYPE_CHECKING:
    from spacy.tokens import Doc, Token

_NOUNS = ("NOUN", "PROPN")
_SUBJECTS = ("nsubj", "nsubj:pass")
_SPECIES = ("nmod", "obl", "acl", "acl:relcl", "amod", "advcl", "compound")
_PREMODIFIERS = ("amod", "compound", "flat")
# Each verb that links a term to its genus, with the preposition that it takes.
_LINKING = {
    **dict.fromkeys(("represent", "exemplify", "mean", "denote", "describe", "constitute"), ""),
    **dict.fromkeys(("define", "regard", "classify", "characterize", "understand"), "as"),
    "refer": "to",
    "stand": "for",
}
_NAMING = ("call", "know", "term", "name", "dub")
_CAUSING = {"cause", "trigger", "induce", "provoke", "produce"}
_CAUSING_WITH = {"lead": ("to",), "result": ("in", "from"), "stem": ("from",), "arise": ("from",)}
_CAUSAL_NOUNS = ("cause", "result", "effect", "consequence")


class GenusSpecies(NamedTuple):
    genus: str
    has_species: bool


def term_head(tree: Doc, start: int, end: int) -> Token | None:
    """The head of the mention at these characters, unless it is part of a longer name."""
    span = tree.char_span(start, end, alignment_mode="expand")
    if not span:
        return None
    head = span.root
    if head.dep_ in ("compound", "appos", "flat", "amod") and _is_beside(
        head.head, span.start, span.end
    ):
        is_name = head.dep_ == "flat" or head.pos_ == head.head.pos_ == "PROPN"
        if is_name or head.head.lemma_.lower() in (*SORTS, "term", "word"):
            return head.head  # "the pickle module", "the term mulch"
    is_narrowed = any(
        child.dep_ in ("amod", "compound")
        and child.i < span.start
        and child.pos_ != "PROPN"
        and child.lower_ not in ("term", "word")
        for child in head.children
    )
    return None if is_narrowed or head.dep_ in ("compound", "amod") else head


def _is_beside(token: Token, start: int, end: int) -> bool:
    return token.i in (start - 1, end)


def genus_species(term: Token) -> GenusSpecies | None:
    """Questions and denials define nothing."""
    if term.doc.text.endswith("?"):
        return None
    for genus, clause in _genera(term):
        if genus.pos_ in (*_NOUNS, "NUM") and not _is_denied(clause):
            head = _past_empty_heads(genus)
            if head.pos_ in _NOUNS:
                modifiers = (c for c in (*head.children, *genus.children) if c != head)
                has_species = any(c.dep_ in _SPECIES and not _holds(c, term) for c in modifiers)
                return GenusSpecies(_phrase(head), has_species)
    return None


def _genera(term: Token) -> Iterator[tuple[Token, Token]]:
    """Each noun that a pattern takes for the genus, and the head of the clause that says so."""
    head, verb = term.head, term.head.lemma_.lower()
    if term.dep_ in _SUBJECTS:
        if _children(head, "cop") and not _children(head, "case"):  # X is a G
            yield head, head
        elif verb in _LINKING:  # X refers to a G
            for child in _children(head, "obj", "obl", "xcomp"):
                if _preposition(child) in (_LINKING[verb], "as"):
                    yield child, head
    # X, a G. Parsers often miss an apposition's link, but seldom its article's.
    following = term.doc[term.i + 1 : term.i + 3]
    if following.text.lower() in (", a", ", an") and not _children(following[1].head, "cop"):
        genus = following[1].head
        if genus.dep_ not in _SUBJECTS or term.dep_ in _SUBJECTS:
            yield genus, genus
    for clause in _children(term, "acl:relcl"):  # X, which is a G
        if following.text.startswith(",") and _children(clause, "cop"):
            yield clause, clause
    if (
        verb in _NAMING
        and term.dep_ in ("xcomp", "obj", "obl")
        and _preposition(term) in ("", "as")
    ):
        if head.dep_ in ("acl", "acl:relcl"):  # a G called X
            yield head.head, head
        yield from ((subject, head) for subject in _children(head, "nsubj:pass"))  # a G is called X


def tells_cause(term: Token) -> bool:
    """Whether the term is a cause or an effect: X causes Y, X results from Y, the cause of X."""
    for word in (
        term.head,
        *_children(term, "acl", "acl:relcl"),
        *_children(term.head, "acl", "acl:relcl", "conj"),
    ):
        lemma = word.lemma_.lower()
        prepositions = {_preposition(child) for child in word.children}
        is_causal = (
            (lemma in _CAUSING and word.pos_ == "VERB")
            or (lemma in _CAUSAL_NOUNS and word.pos_ == "NOUN")
            or not prepositions.isdisjoint((*_CAUSING_WITH.get(lemma, ()), "due", "because"))
            or lemma == "due"
        )
        if is_causal and not _is_denied(word):
            return True
    return False


def _children(token: Token, *relations: str) -> list[Token]:
    return [child for child in token.children if child.dep_ in relations]


def _preposition(token: Token) -> str:
    return next((child.lower_ for child in _children(token, "case", "mark")), "")


def _is_denied(head: Token) -> bool:
    return any(child.norm_ in ("not", "never", "no", "neither") for child in head.children)


def _holds(token: Token, other: Token) -> bool:
    return token == other or token.is_ancestor(other)


def _past_empty_heads(genus: Token) -> Token:
    """From "a kind of dog" or "one of the dogs" to the dog."""
    while genus.lemma_.lower() in EMPTY_HEADS or genus.pos_ == "NUM":
        if not (inner := _of_phrases(genus)):
            break
        genus = inner[0]
    return genus


def _of_phrases(noun: Token) -> list[Token]:
    return [child for child in _children(noun, "nmod") if _preposition(child) == "of"]


def _phrase(head: Token) -> str:
    first = min((c.left_edge.i for c in head.lefts if c.dep_ in _PREMODIFIERS), default=head.i)
    inner = _of_phrases(head) if head.lemma_.lower() in LIGHT_HEADS else []
    return head.doc[first : max(word.i for word in (head, *inner[:1])) + 1].text
