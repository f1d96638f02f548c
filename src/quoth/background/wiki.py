"""A library or a ZIM of Wikipedia as the background."""

from functools import lru_cache
from pathlib import Path

from quoth.background.entity import Entity, bare, lists_senses
from quoth.background.phrases import key
from quoth.document import BlockKind, Document
from quoth.sources.library import LibrarySource
from quoth.sources.zim import ZimSource

_OPENING = 3000  # characters of an article
_MOST_SENSES = 6
# Neither source counts its articles cheaply. Relatedness takes only the logarithm of this.
_USUAL_SIZE = 1_000_000


class Wiki:
    """Neither source indexes links by their target, so an entity's links are those it makes."""

    most_phrases = 40  # each costs the reading of a whole article
    size = _USUAL_SIZE

    def __init__(self, path: Path) -> None:
        self._source = ZimSource(path) if path.suffix.lower() == ".zim" else LibrarySource(path)
        self._source.lookup("Wikipedia")  # so that a wrong path fails at once
        self._senses = lru_cache(maxsize=2048)(self._look_up)

    def senses(self, phrase: str) -> list[Entity]:
        return self._senses(phrase)

    def _look_up(self, phrase: str) -> list[Entity]:
        page = self._source.lookup(phrase)
        if page is None:
            return []
        pages: list[Document | None] = [page]
        # An article names its namesakes in a note at its top, a disambiguation page all over.
        namesakes = [
            title
            for title in _targets(page)
            if title != page.title and key(bare(title)) == key(phrase)
        ]
        pages += map(self._source.lookup, namesakes[:_MOST_SENSES])
        entities = (_entity(p) for p in pages if p and not lists_senses(p.title, p.text))
        return list(dict.fromkeys(entity for entity in entities if entity.text))


def _targets(page: Document) -> list[str]:
    targets = (mark.target.partition("#")[0] for mark in page.marks if mark.kind == "link")
    return list(dict.fromkeys(target for target in targets if target and "//" not in target))


def _entity(page: Document) -> Entity:
    paragraphs, length = [], 0
    for block in page.blocks:
        if block.kind == BlockKind.PARAGRAPH and length < _OPENING:
            paragraphs.append(page.text[block.start : block.end])
            length += block.end - block.start
    links = frozenset(map(key, [page.title, *_targets(page)]))
    return Entity(page.title, "\n".join(paragraphs), frozenset(page.tags), links)
