"""Fits the model that tells, from the words around a term, whether a sentence defines it."""

import random
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from quoth.models import DATA
from quoth.models.fit import Example, fit, folds
from quoth.models.ranker import Ranker
from quoth.models.runtime import Model
from quoth.signals.defining import SIGNALS, wording
from quoth.text.words import split_words
from training.data import arguments, records

TREES = {
    "objective": "binary",
    "num_iterations": 200,
    "learning_rate": 0.12,
    "num_leaves": 28,
    "extra_trees": True,
}
WEIGHTS = {"wcl": 1.0, "w00": 0.5, "deft": 1.0}
_REWORDED_SHARE, _QUOTED_SHARE = 0.5, 0.2
_GLOSS = re.compile(r" is (?P<gloss>(?:an?|the) (?P<bare>[^,.;]{15,120}))")
_ENTRIES = [
    f"{{term}}{joint}{{{gloss}}}{stop}"
    for joint in (": ", ": ", " - ", " — ", " | ")
    for gloss in ("gloss", "bare", "capitalized")
    for stop in (".", ";", "")
]
_SENTENCES = [
    "We call {gloss} {article}{term}.",
    "Most writers call {gloss} {article}{term}.",
    "We refer to {gloss} as {article}{term}.",
    "Smith named {gloss} {article}{term}.",
    "Then {gloss} (called {article}{term}) is added to the rest.",
    "Then {gloss}, known as {article}{term}, can be used for this.",
    "One may think of {gloss} as {article}{term}.",
    "A person's {term} is {gloss}.",
    "The next step in this work {verb} {article}{term}, {gloss}.",
    "The last few years have shown that much {verb} {article}{term}, which is {gloss}.",
    "One answer to this old question {verb} {article}{term}—{gloss}.",
]
# These define something else.
_NEAR_MISSES = [
    "{term} {noun} is {gloss}.",
    "{term} {noun} refers to {gloss}.",
    "The {noun} of {article}{term} is {gloss}.",
    "The {noun} in {article}{term} means {gloss}.",
]
_NOUNS = "control size management support design list growth price level policy".split()
_OTHER_TERMS = 2  # taken from each sentence that defines nothing


class Mention(NamedTuple):
    text: str
    start: int
    end: int
    defines: bool


def place_of(term: str, text: str) -> tuple[int, int] | None:
    term = re.sub(r"^(?:an?|the) ", "", term.strip(), flags=re.IGNORECASE)
    found = term and re.search(rf"(?<!\w){re.escape(term)}(?!\w)", text, re.IGNORECASE)
    return found.span() if found else None


def mentions(data: Path, name: str) -> Iterator[Mention]:
    """Where a sentence that defines nothing has no term, terms defined elsewhere serve."""
    rows, chance = records(data, name), random.Random(0)
    terms = defaultdict(set)
    for row in rows:
        words = [w for w in split_words(row.get("term", "")) if w not in ("a", "an", "the")]
        if words:
            terms[words[0]].add(" ".join(words))
    for row in rows:
        text, defines = row["text"], row["label"] == "definition"
        named = [row["term"]] if row.get("term") else []
        if not (named or defines):
            known = {term for word in split_words(text) for term in terms.get(word, ())}
            named = sorted(term for term in known if term in text.lower())
        places = list(filter(None, (place_of(term, text) for term in named)))
        for start, end in chance.sample(places, min(len(places), _OTHER_TERMS)):
            yield Mention(text, start, end, defines)


def reworded(found: list[Mention]) -> Iterator[Mention]:
    """The sets have few lines like "Mulch: a layer of bark", so some are made from definitions."""
    chance = random.Random(0)
    for text, start, end, defines in found:
        if defines and chance.random() < _REWORDED_SHARE and (said := _GLOSS.match(text, end)):
            parts = said.groupdict() | {
                "capitalized": said["bare"].capitalize(),
                "article": chance.choice(["", "a ", "the "]),
                "noun": chance.choice(_NOUNS),
                "verb": chance.choice(["involves", "depends on", "leads to", "is a result of"]),
            }
            form = chance.choice(chance.choices([_ENTRIES, _SENTENCES, _NEAR_MISSES], [2, 2, 1])[0])
            before, after = (part.format(**parts) for part in form.split("{term}"))
            term = text[start:end].lower() if before else text[start:end]
            if before and chance.random() < _QUOTED_SHARE:
                before, after = f"{before}“", f"”{after}"
            span = len(before), len(before + term)
            yield Mention(before + term + after, *span, form not in _NEAR_MISSES)


def example(matrix: np.ndarray, labels: np.ndarray, weights: np.ndarray) -> Example:
    return Example(dict(zip(SIGNALS, matrix.T, strict=True)), labels, weights)


def main() -> None:
    data = arguments(__doc__).parse_args().data
    found = [(name, mention) for name in WEIGHTS for mention in mentions(data, name)]
    found += [("made", made) for made in reworded([mention for _, mention in found])]
    names = np.array([name for name, _ in found])
    matrix = wording([mention[:3] for _, mention in found])
    labels = np.array([mention.defines for _, mention in found])
    weights = np.array([WEIGHTS.get(name, 1.0) for name, _ in found])
    odds = np.zeros(len(found))
    for train, test in folds([mention.text for _, mention in found], 3):
        model = fit([example(matrix[train], labels[train], weights[train])], **TREES)
        odds[test] = Ranker(Model(model)).score(matrix[test])
    for name in WEIGHTS:
        right, said = labels[names == name], odds[names == name] > 0
        f1 = 200 * (right & said).sum() / (right.sum() + said.sum())
        print(f"{name}: {len(right)} mentions, {right.sum()} defining, cross-validated F1 {f1:.1f}")
    (DATA / "define_wording.onnx").write_bytes(fit([example(matrix, labels, weights)], **TREES))


if __name__ == "__main__":
    main()
