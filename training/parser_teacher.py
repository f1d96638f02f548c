"""More trees for the parser: a larger spaCy pipeline reads manuals and forum posts.

The teacher's labels are spaCy's English ones, so its trees are redrawn as Universal Dependencies.
A sentence with a construction that cannot be redrawn safely is dropped.
"""

import random
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace

import numpy as np
import sentencex
from selectolax.lexbor import LexborHTMLParser
from spacy.language import Language
from spacy.tokens import Doc, Token
from spacy.vectors import Vectors

from quoth.text.dependencies import make_universal
from training.parser_treebank import HANDS_ON_VERBS, Tree, Word, keep

PROSE = re.compile(r"[A-Z][A-Za-z0-9 ,'()-]{12,170}[.?!:]")
VECTOR_ROWS, VECTOR_WORDS, VECTOR_WIDTH = 12_000, 32_000, 64


def sentences(pages: Iterable[str]) -> list[str]:
    """The distinct sentences of plain prose, in a fixed random order."""
    found = {
        sentence.strip()
        for page in pages
        for paragraph in LexborHTMLParser(page).css("p, li")
        for sentence in sentencex.segment("en", " ".join(paragraph.text().split()))
    }
    prose = sorted(filter(PROSE.fullmatch, found))
    random.Random(0).shuffle(prose)
    return prose


def may_be_command(sentence: str) -> bool:
    return sentence.split()[0].lower() in HANDS_ON_VERBS


def teach(teacher: Language, texts: list[str]) -> Iterator[Tree]:
    """The trees that can be trusted. A command is read after "You", where it is unmistakable."""
    doubtful = []
    for doc in teacher.pipe(texts):
        root = doc[:].root
        has_subject = any(child.dep_.startswith(("nsubj", "expl")) for child in root.children)
        if may_be_command(doc.text) and (doc[0].tag_ == "VB" or not has_subject):
            doubtful.append(f"You {doc.text[0].lower()}{doc.text[1:]}")
        elif (has_subject or root.tag_ == "VB") and (tree := redraw(doc)):
            yield tree
    for doc in teacher.pipe(doubtful):
        you, verb = doc[:2]
        understood = verb.dep_ == "ROOT" and verb.pos_ == "VERB" and you.head == verb
        if understood and (tree := redraw(doc)) and all(word.head for word in tree):
            first, *rest = keep(tree, list(range(1, len(tree))), 1)
            yield [
                replace(first, text=first.text.capitalize(), tag="VB"),
                *(replace(w, tag="VB") if (w.tag, w.head) == ("VBP", 0) else w for w in rest),
            ]


def redraw(doc: Doc) -> Tree | None:
    """The sentence's tree in Universal Dependencies, or None if that is not safe."""
    if any(map(_is_small_clause, doc)):
        return None
    make_universal(doc, spacy_english=True)
    if any(token.dep_ == "dep" or token.tag_ == "XX" for token in doc):
        return None
    return [Word(t.text, t.lemma_, _pos(t), t.tag_, t.head.i, t.dep_) for t in doc]


def _is_small_clause(token: Token) -> bool:
    """The two schemes disagree on "keep it dry" and "let it rest"."""
    finite = {"VBZ", "VBP", "VBD", "MD"}
    return token.dep_ == "ccomp" and not any(t.tag_ in finite for t in (token, *token.lefts))


def _pos(token: Token) -> str:
    if token.tag_ == "WRB":
        return "ADV"
    return "SCONJ" if token.dep_ == "mark" and token.tag_ == "IN" else token.pos_


def small_vectors(teacher: Language, texts: Iterable[str]) -> Vectors:
    """The teacher's vectors for common words, narrowed. Rarer words borrow their nearest's row."""
    source, strings = teacher.vocab.vectors, teacher.vocab.strings
    counts = Counter(word for text in texts for word in re.findall("[a-z]+", text.lower()))
    common = dict.fromkeys([*HANDS_ON_VERBS, *(word for word, _ in counts.most_common())])
    words = [word for word in common if strings[word] in source.key2row][:VECTOR_WORDS]
    table = source.data[[source.key2row[strings[word]] for word in words]]
    table /= np.linalg.norm(table, axis=1, keepdims=True)
    table -= table[:VECTOR_ROWS].mean(axis=0)
    kept = table[:VECTOR_ROWS]
    axes = np.linalg.eigh(kept.T @ kept)[1][:, -VECTOR_WIDTH:]
    narrow = kept @ axes
    vectors = Vectors(data=np.ascontiguousarray(narrow / narrow.std(), "float32"), attr="LOWER")
    directions = (kept / np.linalg.norm(kept, axis=1, keepdims=True)).T
    nearest = [(part @ directions).argmax(axis=1) for part in np.array_split(table, 32)]
    for word, row in zip(words, np.concatenate(nearest), strict=True):
        vectors.add(strings[word], row=int(row))
    return vectors
