"""Parses English sentences with spaCy, which is imported on first use."""

from __future__ import annotations

import os
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING

from quoth.errors import SetupError
from quoth.models import DATA
from quoth.text import lexicon
from quoth.text.dependencies import make_universal
from quoth.text.locks import fork_safe_lock

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc, Token

SETTING = "QUOTH_PARSER"
MAX_CHARACTERS = 1500  # About 250 words. Beyond that it is a table or a log, not a sentence.
BATCH_SENTENCES = 64
# spaCy keeps every word that it has met, so a pipeline that has met this many is loaded afresh.
MAX_NEW_STRINGS = 100_000

_INFLECTED = frozenset({"NNS", "VBD", "VBG", "VBN", "VBP", "VBZ", "JJR", "JJS"})
_ADVICE = f"Set {SETTING} to an installed spaCy pipeline's name or folder, or unset it."
_lock = fork_safe_lock()  # A pipeline writes to its vocabulary as it reads.


@dataclass(frozen=True, slots=True)
class _Pipeline:
    nlp: Language
    spacy_english: bool
    string_limit: int


def parse(sentences: Sequence[str]) -> list[Doc]:
    """A tree for each sentence, with `pos_`, `tag_`, `lemma_`, `head` and `dep_` on its tokens.

    Trees follow Universal Dependencies whichever pipeline is set: `dep_` is one of
    `dependencies.RELATIONS`. White space is collapsed and a sentence is cut at MAX_CHARACTERS, so
    offsets count in `doc.text`. A blank sentence gives an empty document.
    """
    return _annotate(sentences, trees=True)


def tag(sentences: Sequence[str]) -> list[Doc]:
    """As `parse`, but with `pos_`, `tag_` and `lemma_` alone, which is faster."""
    return _annotate(sentences, trees=False)


def _annotate(sentences: Sequence[str], *, trees: bool) -> list[Doc]:
    docs: list[Doc] = []
    for start in range(0, len(sentences), BATCH_SENTENCES):
        with _lock:
            pipeline = _load(os.environ.get(SETTING, ""))
            nlp = pipeline.nlp
            batch = [_tokenize(nlp, text) for text in sentences[start : start + BATCH_SENTENCES]]
            for doc in nlp.pipe(batch, disable=[] if trees else ["parser"]):
                _add_lemmas(doc)
                if trees:
                    make_universal(doc, spacy_english=pipeline.spacy_english)
                docs.append(doc)
            if len(nlp.vocab.strings) > pipeline.string_limit:
                _load.cache_clear()
    return docs


def _tokenize(nlp: Language, sentence: str) -> Doc:
    text = " ".join(sentence.split())
    if len(text) > MAX_CHARACTERS:
        text = text[: MAX_CHARACTERS + 1].rpartition(" ")[0] or text[:MAX_CHARACTERS]
    doc = nlp.make_doc(text.encode(errors="replace").decode())  # spaCy rejects lone surrogates.
    for token in doc:
        token.is_sent_start = token.i == 0
    return doc


def _add_lemmas(doc: Doc) -> None:
    """WordNet's base forms, where the pipeline gave none."""
    for token in doc:
        if not token.lemma:
            token.lemma_ = _lemma(token)


def _lemma(token: Token) -> str:
    tag, pos = token.tag_, token.pos_
    if pos == "PROPN":
        return token.text
    word = token.norm_ if pos in ("AUX", "PART") else token.lower_  # The norm of "n't" is "not".
    if tag not in _INFLECTED:
        return word
    if word == "'s":
        return "be"
    bases = lexicon.base_forms(word, "VERB" if pos == "AUX" else pos)
    if not bases:
        return _unknown_singular(word) if tag in ("NNS", "VBZ") else word
    # Only a present-tense "lay" or "saw" is its own base form.
    return word if tag == "VBP" and word in bases else bases[0]


def _unknown_singular(word: str) -> str:
    return word[:-3] + "y" if word.endswith("ies") else word.removesuffix("s") or word


@lru_cache(maxsize=1)
def _load(name: str) -> _Pipeline:
    import spacy
    from thinc.api import use_ops

    try:
        with use_ops("numpy", use_blis=False):  # NumPy multiplies matrices faster than BLIS.
            nlp = spacy.load(name or DATA / "parser", exclude=["ner", "senter"])
        sample = nlp("Open the lid.")
    except (OSError, ValueError, ImportError, AttributeError, TypeError) as error:
        reason = str(error).strip().partition("\n")[0]
        if not name:
            raise SetupError(f"Quoth's parser is damaged; reinstall Quoth. {reason}") from error
        raise SetupError(f"Cannot load the parser {name!r}. {_ADVICE} {reason}") from error
    labels = nlp.pipe_labels.get("parser", [])
    if not ({"obj", "dobj"} & set(labels) and sample.has_annotation("POS")):
        raise SetupError(
            f"The pipeline {name!r} must give parts of speech and a parse with Universal "
            f"Dependencies or spaCy's English labels. {_ADVICE}"
        )
    return _Pipeline(nlp, "dobj" in labels, len(nlp.vocab.strings) + MAX_NEW_STRINGS)
