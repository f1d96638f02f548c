"""A library or a ZIM of Wikipedia as the background."""

from collections.abc import Hashable
from functools import lru_cache
from itertools import chain
from pathlib import Path

from quoth.background.entity import Entity, bare, lists_senses
from quoth.background.phrases import key
from quoth.document import BlockKind, Document
from quoth.sources.library import LibrarySource
from quoth.sources.zim import ZimSource

_OPENING = 3000  # characters of an article
_MOST_SENSES = 6
_MOST_ALIASES = 10
# A ZIM counts redirects and pictures among its entries. Only the logarithm of this is used.
_USUAL_SIZE = 1_000_000


class Wiki:
    most_phrases = 40  # each costs the reading of a whole article

    def __init__(self, path: Path) -> None:
        source = ZimSource(path) if path.suffix.lower() == ".zim" else LibrarySource(path)
        self.size = source.document_count() if isinstance(source, LibrarySource) else _USUAL_SIZE
        self._source = source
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
        entities = (
            _entity(p, self._links(p)) for p in pages if p and not lists_senses(p.title, p.text)
        )
        return list(dict.fromkeys(entity for entity in entities if entity.text))

    def _links(self, page: Document) -> frozenset[Hashable]:
        """Those to the page. A ZIM has no index of them, so there, those from it."""
        if isinstance(self._source, ZimSource):
            return frozenset(map(key, [page.title, *_targets(page)]))
        titles = (page.title, *page.aliases[:_MOST_ALIASES])
        return frozenset(chain.from_iterable(map(self._source.linking_to, titles)))


def _targets(page: Document) -> list[str]:
    targets = (mark.target.partition("#")[0] for mark in page.marks if mark.kind == "link")
    return list(dict.fromkeys(target for target in targets if target and "//" not in target))


def _entity(page: Document, links: frozenset[Hashable]) -> Entity:
    paragraphs, length = [], 0
    for block in page.blocks:
        if block.kind == BlockKind.PARAGRAPH and length < _OPENING:
            paragraphs.append(page.text[block.start : block.end])
            length += block.end - block.start
    return Entity(page.title, "\n".join(paragraphs), frozenset(page.tags), links)
