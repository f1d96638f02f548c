"""Scores the telling of definition sentences, and the genus, on WCL, DEFT and W00.

WCL names the term of every sentence. The other two do not, so each short run of content words is
tried as the term, and the likeliest decides.
"""

import re
from collections.abc import Iterator
from typing import Any

import numpy as np

from quoth.kinds.define.defscriber import patterns
from quoth.kinds.define.predicates import genus_and_species
from quoth.models.ranker import shipped
from quoth.signals.defining import wording
from quoth.text import syntax
from quoth.text.languages import ENGLISH, function_words
from quoth.text.words import split_words
from training.data import arguments, records
from training.define_wording import place_of

_LONGEST_TERM = 3  # words
_BEST_OF_MANY = 0.75  # log-odds: the best of many guesses must clear a higher bar than one term

Span = tuple[int, int]


def guesses(text: str) -> Iterator[Span]:
    words = list(re.finditer(r"[^\W\d][\w-]*", text))
    for first, word in enumerate(words):
        for last in words[first : first + _LONGEST_TERM]:
            is_broken = re.search(r"[^\w -]", text[word.start() : last.end()])
            if is_broken or last[0].lower() in function_words(ENGLISH):
                break
            yield word.start(), last.end()


def odds(text: str, spans: list[Span]) -> float:
    scores = shipped("define_wording").score(wording([(text, *span) for span in spans]))
    return float(scores.max(initial=-np.inf))


def parsed_genus(text: str, span: Span) -> str:
    head = patterns.term_head(syntax.parse([text])[0], *span)
    found = patterns.genus_species(head) if head is not None else None
    return found.genus if found else ""


def figures(said: list[bool], right: list[bool]) -> str:
    hits = (np.array(said) & np.array(right)).sum()
    precision, recall = 100 * hits / sum(said), 100 * hits / sum(right)
    f1 = 200 * hits / (sum(said) + sum(right))
    return f"precision {precision:.1f} recall {recall:.1f} F1 {f1:.1f}"


def genus_figures(found: list[str], rows: list[dict[str, Any]]) -> str:
    """A genus is right if it holds the last word of the labelled one, or the reverse."""
    pairs = [
        (split_words(g), split_words(row.get("genus", "")))
        for g, row in zip(found, rows, strict=True)
    ]
    pairs = [(ours, theirs) for ours, theirs in pairs if theirs]
    right = [theirs[-1] in ours or ours[-1] in theirs for ours, theirs in pairs if ours]
    return f"precision {100 * np.mean(right):.1f} recall {100 * sum(right) / len(pairs):.1f}"


def with_terms(rows: list[dict[str, Any]]) -> None:
    texts = [" ".join(row["text"].split()) for row in rows]
    cases = [(t, place_of(row["term"], t) or (0, 0)) for t, row in zip(texts, rows, strict=True)]
    right = [row["label"] == "definition" for row in rows]
    print("wcl auto:", figures([odds(text, [span]) > 0 for text, span in cases], right))
    print("wcl auto, genus:", genus_figures([genus_and_species(*case)[0] for case in cases], rows))
    genera = [parsed_genus(*case) for case in cases]
    print("wcl defscriber:", figures(list(map(bool, genera)), right))
    print("wcl defscriber, genus:", genus_figures(genera, rows))


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--part", default="dev")
    options = parser.parse_args()
    with_terms(records(options.data, "wcl", options.part))
    for name in ("deft", "w00"):
        rows = records(options.data, name, options.part)
        said = [odds(row["text"], list(guesses(row["text"]))) > _BEST_OF_MANY for row in rows]
        print(f"{name} auto:", figures(said, [row["label"] == "definition" for row in rows]))


if __name__ == "__main__":
    main()
