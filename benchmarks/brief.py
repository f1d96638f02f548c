"""Measures briefs: ROUGE for each method, set and category, and the tagging of aspects."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from statistics import mean
from typing import Any

import numpy as np

from quoth.api.engine import respond
from quoth.document import Document
from quoth.kinds.brief.domain import domain
from quoth.kinds.brief.guided.features import CONFIGURATIONS
from quoth.readers import prepare
from quoth.signals.position import sentence_numbers
from quoth.text.languages import ENGLISH, stemmer
from quoth.text.table import Table
from quoth.text.words import split_words
from training.brief import SOURCES, request_for
from training.brief_domain import by_rules
from training.data import arguments, records
from training.rouge import bigrams, rouge2

METHODS = ["auto", "lead", *(f"guided:{variant}" for variant in CONFIGURATIONS)]
SKIP = 4
# The set's labels that have a counterpart among our aspects.
LABELS = {"who": "who", "what": "what", "when": "when", "where": "where", "why": "why"}
LABELS |= {"perpetrator": "perpetrators", "victim": "who_affected", "target": "damages"}


def skip_grams(text: str) -> Counter[tuple[str, ...]]:
    """Single stems, and pairs with at most four stems between them."""
    words = list(map(stemmer(ENGLISH), split_words(text)))
    pairs = (pair for gap in range(1, SKIP + 2) for pair in zip(words, words[gap:], strict=False))
    return Counter(pairs) + Counter((word,) for word in words)


def su4(text: str, references: list[str]) -> float:
    own = skip_grams(text)
    others = map(skip_grams, references)
    return mean(2 * (own & other).total() / (own.total() + other.total() or 1) for other in others)


def scored(record: dict[str, Any], name: str, method: str) -> tuple[float, float, str]:
    answer = respond(request_for(record, name, method))
    text = " ".join(answer.text.split()[: SOURCES[name].request.words])
    references = record["references"]
    category = answer.details.get("category", "none")
    return rouge2(text, list(map(bigrams, references))), su4(text, references), category


def report_rouge(data: Path, part: str) -> None:
    """Categories are those that `auto` gives, so that every method is split alike."""
    for name in SOURCES:
        cases, categories = records(data, name, part), []
        for method in METHODS:
            two, skip, given = zip(*(scored(case, name, method) for case in cases), strict=True)
            categories = categories or list(given)
            print(f"{name:20}{method:18}R-2 {100 * mean(two):5.1f}  SU4 {100 * mean(skip):5.1f}")
            if method in ("auto", "guided:run1", "guided:run2"):
                for category, count in Counter(categories).most_common():
                    own = [
                        pair
                        for *pair, c in zip(two, skip, categories, strict=True)
                        if c == category
                    ]
                    print(f"    {category:34}{count:4}", np.round(100 * np.mean(own, 0), 1))


def tagged(data: Path) -> Iterator[tuple[str, str, np.ndarray, np.ndarray]]:
    """For each tagger and each aspect of an article: the rows with a phrase, and those tagged."""
    for record in records(data, "news_aspects"):
        table = Table(prepare(Document(text=article["text"]) for article in record["documents"]))
        rows, opens = np.arange(len(table)), (sentence_numbers(table) == 0) & table.quotable
        taggers = {
            "auto": by_rules(table.tokens, table.texts, opens),
            "guided": domain().aspect_odds(table.tokens, rows, opens),
        }
        for label, phrases in record["gold_aspects"].items():
            holds = table.quotable & [
                any(phrase.lower() in text.lower() for phrase in phrases) for text in table.texts
            ]
            if label in LABELS and holds.any():
                for name, tags in taggers.items():
                    yield (
                        name,
                        LABELS[label],
                        holds[table.quotable],
                        tags[LABELS[label]][table.quotable] > 0,
                    )


def report_aspects(data: Path) -> None:
    figures = defaultdict(list)
    for name, aspect, holds, tags in tagged(data):
        both = (holds & tags).sum()
        figures[aspect, name].append((both > 0, both, tags.sum(), holds.sum(), len(holds)))
    for (aspect, name), rows in sorted(figures.items()):
        found, both, tags, holds, sentences = np.sum(rows, 0)
        print(
            f"{aspect:14}{name:8}{len(rows):4} articles, found in {found / len(rows):4.0%},"
            f" precision {both / max(tags, 1):4.0%}, by chance {holds / sentences:4.0%}"
        )


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("parts", nargs="+", choices=["rouge", "aspects"])
    options = parser.parse_args()
    if "rouge" in options.parts:
        report_rouge(options.data, "dev")
    if "aspects" in options.parts:
        report_aspects(options.data)


if __name__ == "__main__":
    main()
