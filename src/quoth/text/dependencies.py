"""One vocabulary and one shape of tree, Universal Dependencies, whatever pipeline parsed.

spaCy's English pipelines differ in more than names: their prepositions and copulas are heads, and
their conjuncts form a chain.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

if TYPE_CHECKING:
    from spacy.tokens import Doc, Token

_CLAUSAL = {"ROOT", "nsubj", "nsubj:pass", "csubj", "obj", "iobj", "ccomp", "xcomp", "expl", "obl"}
_MODIFYING = {"advcl", "advmod", "acl", "acl:relcl", "amod", "appos", "nmod", "nmod:poss", "nummod"}
_FUNCTIONAL = {"aux", "aux:pass", "case", "cc", "cop", "det", "mark", "punct"}
_JOINING = {"compound", "compound:prt", "conj", "fixed", "flat", "goeswith", "list", "parataxis"}
_LOOSE = {"dep", "discourse", "dislocated", "orphan", "reparandum", "vocative"}
RELATIONS = frozenset(_CLAUSAL | _MODIFYING | _FUNCTIONAL | _JOINING | _LOOSE)

_RENAMED = {
    "acomp": "xcomp",
    "attr": "nsubj",  # "There is a lid". After any other "be", it heads the clause.
    "auxpass": "aux:pass",
    "csubjpass": "csubj",
    "dative": "iobj",
    "dobj": "obj",
    "intj": "discourse",
    "neg": "advmod",
    "npadvmod": "obl",
    "nsubjpass": "nsubj:pass",
    "oprd": "xcomp",
    "poss": "nmod:poss",
    "preconj": "cc",
    "predet": "det",
    "prt": "compound:prt",
    "quantmod": "advmod",
    "relcl": "acl:relcl",
    "root": "ROOT",
}


def relation(label: str) -> str:
    """The name in RELATIONS for a label of either scheme; "dep" if there is none."""
    names = (_RENAMED.get(label, label), label.partition(":")[0])
    return next((name for name in names if name in RELATIONS), "dep")


def make_universal(doc: Doc, *, spacy_english: bool) -> None:
    """Relabel a parsed sentence in place and, if it is in spaCy's English scheme, redraw it."""
    heads = [token.head.i for token in doc]
    labels = [relation(token.dep_) for token in doc]
    if spacy_english:
        _redraw(doc, heads, labels)
    roots = [place for place, head in enumerate(heads) if head == place]
    for stray in roots[1:]:
        heads[stray], labels[stray] = roots[0], "dep"
    if roots:
        offsets = (np.array(heads) - np.arange(len(doc))).astype(np.uint64)
        names = np.array([doc.vocab.strings.add(label) for label in labels], np.uint64)
        columns: Any = np.column_stack([offsets, names])
        doc.from_array(["HEAD", "DEP"], columns)


def _redraw(doc: Doc, heads: list[int], labels: list[str]) -> None:
    for token in doc:
        if token.dep_ == "conj" and token.head.dep_ == "conj":
            heads[token.i] = heads[token.head.i]
        elif token.dep_ == "aux" and token.tag_ == "TO":
            labels[token.i] = "mark"
        elif token.dep_ in ("cc", "punct"):
            heads[token.i] = _set_off(token).i
    for token in doc:
        if promotion := _content_word(token):
            content, label, demoted = promotion
            above = content.i if heads[token.i] == token.i else heads[token.i]
            heads[:] = [content.i if head == token.i else head for head in heads]
            heads[content.i], labels[content.i] = above, label or labels[token.i]
            heads[token.i], labels[token.i] = content.i, demoted


def _set_off(token: Token) -> Token:
    """What a comma or a conjunction sets off: the next conjunct, or an opening phrase."""
    if token.dep_ == "cc" or token.text == ",":
        for sibling in token.head.children:
            if sibling.i > token.i and sibling.dep_ in ("conj", "appos", "advcl", "relcl"):
                if sibling.left_edge.i - token.i <= 2:
                    return sibling
            elif sibling.right_edge.i == token.i - 1 and token.i < token.head.i:
                return sibling
    return token.head


def _content_word(token: Token) -> tuple[Token, str, str] | None:
    """For a preposition or a copula: the word to take its place, and the labels of both."""
    below = {child.dep_: child for child in token.children}
    on_noun = token.head.pos_ in ("NOUN", "PROPN", "PRON", "NUM")
    if token.dep_ in ("prep", "agent", "dative"):
        if "pobj" in below:
            return below["pobj"], "nmod" if on_noun else "obl", "case"
        if "pcomp" in below and below["pcomp"].tag_ == "VBG":
            return below["pcomp"], "acl" if on_noun else "advcl", "mark"
    elif token.lemma_ == "be" and "expl" not in below:
        predicate = below.get("attr", below.get("acomp"))
        if predicate is not None:
            return predicate, "", "cop"
    return None
