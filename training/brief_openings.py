"""Proposes Wikipedia openings for each category of news, and loads those that were accepted.

Run it to print the proposals. A model read them and kept the titles in `brief_labels/`.
"""

import random
import re
from pathlib import Path

from quoth.kinds.brief.aspects import EVENT_WORDS, OTHER_NEWS
from quoth.text.words import split_words
from training.data import arguments, records

LABELS = Path(__file__).with_name("brief_labels")
PROPOSALS, OTHERS = 800, 5000
_SHORTEST, _LONGEST = 150, 1500  # characters
_DEFINING = 200  # characters in which an opening says what its subject is
_FICTION = re.compile(
    r"\b(?:movie|film|novel|album|song|band|game|episode|series|character|wrestl\w+|singer|book"
    r"|team|musician|fictional|manga|comics?|Wikipedia)\b"
)
# An opening that has one of these tells what came of the event, and does not only name it.
_OUTCOMES = {
    "accidents and natural disasters": "killed deaths died damage destroyed injured fatalities",
    "attacks": "killed killing dead injured wounded victims",
    "health and safety": "symptoms spread treatment treated cases infected",
    "endangered resources": "endangered threatened loss poaching deforestation overfishing iucn",
    "investigations and trials": "convicted sentenced guilty charged charges indicted accused",
}


def openings(data: Path) -> dict[str, str]:
    """Each title's opening, cut after a sentence."""
    sets = (records(data, name) for name in ("simplewiki_leads", "enwiki_leads"))
    texts = {record["title"]: record["text"][:_LONGEST] for rows in sets for record in rows}
    return {t: text[: text.rfind(".") + 1] for t, text in texts.items() if len(text) >= _SHORTEST}


def evidence(title: str, text: str) -> dict[str, float]:
    """How many of each category's words an opening has. Early ones count again."""
    words, early = set(split_words(text)), set(split_words(text[:_DEFINING]))
    named = set(split_words(title))
    return {
        category: (len(words & events) + len(early & events) + 2 * bool(named & events))
        + min(len(words.intersection(_OUTCOMES[category].split())), 2) * 2
        for category, events in EVENT_WORDS.items()
        if not words.isdisjoint(events)
    }


def propose(texts: dict[str, str]) -> dict[str, list[str]]:
    found: dict[str, list[tuple[float, str]]] = {category: [] for category in EVENT_WORDS}
    for title, text in texts.items():
        if (scores := evidence(title, text)) and not _FICTION.search(text[:_DEFINING]):
            best = max(scores, key=scores.__getitem__)
            found[best].append((-scores[best], title))
    return {name: [title for _, title in sorted(found[name])[:PROPOSALS]] for name in found}


def accepted(texts: dict[str, str]) -> dict[str, list[str]]:
    """The titles of each category, and a random sample of openings about other things."""
    titles: dict[str, list[str]] = {category: [] for category in EVENT_WORDS}
    for line in (LABELS / "categories.tsv").read_text("utf-8").splitlines():
        category, title = line.split("\t")
        titles[category].append(title)
    taken = {title for found in titles.values() for title in found}
    sample = random.Random(0).sample(sorted(texts.keys() - taken), OTHERS)
    others = [t for t in sample if max(evidence(t, texts[t]).values(), default=0) < 4]
    return titles | {OTHER_NEWS: others}


def main() -> None:
    for category, titles in propose(openings(arguments(__doc__).parse_args().data)).items():
        print(*(f"{category}\t{title}" for title in titles), sep="\n")


if __name__ == "__main__":
    main()
