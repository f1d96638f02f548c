"""Builds the shipped background from the openings of Wikipedia's articles."""

import re
import zlib
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from quoth.background.entity import Entity, bare, lists_senses
from quoth.background.pack import SHARD
from quoth.background.phrases import key, longest_first, phrases, singulars
from quoth.models import DATA
from quoth.text.sentences import split_sentences
from training.data import arguments, records

MOST_ARTICLES = 72_000
KEPT, SCANNED = 420, 1000  # characters of an opening: those that ship, and those searched for links
SHORTEST = 60
MOST_LINKS = 3000  # a title that is mentioned more often than this is an everyday word
_NO_SUBJECT = re.compile(
    r"(Lists?|Index|Outline|Timeline) of |\d+s?( BC| AD)?$|\w+ \d\d?$|\d{4} in "
)
_ACRONYM = re.compile(r"\(([A-Z]{2,6})[;,)]")
_EMPTY_BRACKETS = re.compile(r" ?\([ ,;]*\)")


def opening(text: str, length: int) -> str:
    """The first sentence, and as many more as fit."""
    text = " ".join(_EMPTY_BRACKETS.sub("", text[: 3 * length]).split())
    ends = split_sentences(text, 0, len(text), "en")[1::2]
    return text[: max([*ends[:1], *(end for end in ends if end <= length)], default=0)]


def articles(data: Path) -> list[Entity]:
    """Where both Wikipedias have a title, the English one's text."""
    texts = {
        record["title"]: record["text"]
        for name in ("simplewiki_leads", "enwiki_linked", "enwiki_leads")
        for record in records(data, name)
        if len(record["text"]) >= SHORTEST and key(bare(record["title"]))
    }
    return [
        Entity(title, " ".join(text[:SCANNED].split()))
        for title, text in texts.items()
        if not (_NO_SUBJECT.match(title) or lists_senses(title, text))
    ]


def mentions(entities: Sequence[Entity]) -> list[list[int]]:
    """For each article, those that mention its title. The openings have lost their real links."""
    numbers = {key(e.title): n for n, e in enumerate(entities) if not e.is_qualified}
    linking: list[list[int]] = [[] for _ in entities]
    for source, entity in enumerate(entities):
        targets = {}
        for start, end in phrases(entity.text):
            written = entity.text[start:end]
            phrase = written.casefold().replace("-", " ")
            target = next((numbers[f] for f in (phrase, *singulars(phrase)) if f in numbers), None)
            if target is not None and not (written.islower() and entities[target].is_name):
                targets[start, end] = target
        for target in {source, *(targets[span] for span in longest_first(list(targets)))}:
            linking[target].append(source)
    return linking


def anchors(data: Path) -> list[tuple[str, str]]:
    """The other names that at least two articles link a title by."""
    counts = Counter(
        (anchor, title)
        for record in records(data, "enwiki_linked")
        for anchor, title in record["links"]
        if anchor[:1].isupper()
    )
    return [pair for pair, count in counts.items() if count > 1]


def names(entities: Sequence[Entity], others: Sequence[tuple[str, str]]) -> list[tuple[str, int]]:
    """Each key with its articles: the plain title, then the others in the order given."""
    numbers = {entity.title: number for number, entity in enumerate(entities)}
    senses: defaultdict[str, list[int]] = defaultdict(list)
    for entity in sorted(entities, key=lambda entity: entity.is_qualified):
        senses[key(bare(entity.title))].append(numbers[entity.title])
    acronyms = [
        (found[1], entity.title)
        for entity in entities
        if (found := _ACRONYM.search(entity.text[: len(entity.title) + 20]))
    ]
    for name, title in (*others, *acronyms):
        if title in numbers:
            senses[key(name)].append(numbers[title])
    return [(name, number) for name in sorted(senses) for number in dict.fromkeys(senses[name])]


def write(path: Path, entities: Sequence[Entity], others: Sequence[tuple[str, str]] = ()) -> None:
    """Keep the articles that are mentioned most, or say most."""
    linking = mentions(entities)
    worth = [len(found) * len(e.text) for found, e in zip(linking, entities, strict=True)]
    kept = np.sort(np.argsort(-np.array(worth), kind="stable")[:MOST_ARTICLES]).tolist()
    renumbered = {old: new for new, old in enumerate(kept)}
    links = [[renumbered[n] for n in linking[old] if n in renumbered] for old in kept]
    links = [found if len(found) <= MOST_LINKS else [] for found in links]
    lines = [f"{entities[n].title}\t{opening(entities[n].text, KEPT)}" for n in kept]
    shards = [
        zlib.compress("\n".join(lines[first : first + SHARD]).encode(), 9)
        for first in range(0, len(lines), SHARD)
    ]
    keys, numbers = zip(*names([entities[n] for n in kept], others), strict=True)
    np.savez_compressed(
        path,
        keys=np.frombuffer("\n".join(keys).encode(), np.uint8),
        article_of_key=np.array(numbers, np.int32),
        shards=np.frombuffer(b"".join(shards), np.uint8),
        shard_offsets=np.cumsum([0, *map(len, shards)]),
        link_counts=np.array(list(map(len, links)), np.uint16),
        link_gaps=np.concatenate([np.diff(found, prepend=0) for found in links]).astype(np.int32),
    )
    print(f"{len(kept):,} articles, {sum(map(len, links)):,} links, {path.stat().st_size:,} bytes")


if __name__ == "__main__":
    folder = arguments(__doc__).parse_args().data
    write(DATA / "background.npz", articles(folder), anchors(folder))
