"""One committed state of a library, to read from. Any number of threads may share it."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any, NamedTuple

import tantivy
from msgspec.msgpack import Decoder

from quoth.document import Document
from quoth.library.excerpts import whole
from quoth.library.schema import (
    GIVEN,
    Entry,
    Piece,
    Source,
    State,
    any_term,
    name_key,
    schema,
    term,
    term_prefix,
)
from quoth.text.languages import stemmer

_PIECE, _HEAD, _NOTE = Decoder(Piece), Decoder(Document), Decoder(Source | Entry | State)
_ROLES = tuple(kind.__name__ for kind in (Source, Entry, State))
_FEW = 5000
_PAGE = 5000  # pieces that are held at one time while all are read

Address = tantivy.DocAddress


class Stored(NamedTuple):
    piece: Piece
    head: Document | None
    language: str


class Snapshot:
    def __init__(self, searcher: tantivy.Searcher) -> None:
        self.searcher = searcher
        self.state: State = next(iter(self._notes(State)), State(""))
        self.last_within: tuple[tuple[str, ...], tantivy.Query] | None = None

    def addresses(self, query: tantivy.Query, expected: int = 200) -> list[Address]:
        """Where all that match are."""
        found: Any = self.searcher.search(query, max(expected, 1))
        if found.count > len(found.hits):
            found = self.searcher.search(query, found.count, count=False)
        return [address for _, address in found.hits]

    @property
    def given(self) -> int:
        """How many documents came from no file or address."""
        return self.count(term("edition", GIVEN).and_must_match(term("role", "head")))

    def count(self, query: tantivy.Query) -> int:
        found: Any = self.searcher.search(query, 1)
        return found.count

    def column(self, field: str, addresses: list[Address]) -> list[Any]:
        return self.searcher.fast_field_values(field, addresses) if addresses else []

    def _notes(self, kind: type) -> list[Any]:
        addresses = sorted(self.addresses(term("role", kind.__name__)), key=_disk_order)
        return [_NOTE.decode(self.searcher.doc(address)["note"][0]) for address in addresses]

    def sources(self) -> dict[str, Source]:
        return {source.name: source for source in self._notes(Source)}

    def entries(self) -> dict[str, Entry]:
        return {entry.name: entry for entry in self._notes(Entry)}

    @cached_property
    def passages(self) -> int:
        return self.searcher.num_docs - sum(self.count(term("role", role)) for role in _ROLES)

    @cached_property
    def size(self) -> int:
        """Like tantivy's own counts, this includes what is removed but still takes up room."""
        return sum(self.searcher.doc_freq("role", role) for role in ("piece", *_ROLES))

    def forms(self, word: str) -> list[str]:
        """The word's term in each of the library's languages."""
        return [term_prefix(code) + stemmer(code)(word) for code in self.state.languages]

    def passages_with(self, word: str) -> int:
        return min(sum(map(self._passages_with, self.forms(word))), self.passages)

    def _passages_with(self, form: str) -> int:
        # Removed text hardly skews a large count, but a word that is gone must count as absent.
        quick = self.searcher.doc_freq("text", form)
        return self.count(term("text", form)) if 0 < quick < _FEW else quick

    @cached_property
    def places(self) -> dict[str, list[str]]:
        """Every id, path and address, by field."""
        return {
            field: [name for name, _ in self.searcher.terms_with_prefix(field, "")]
            for field in ("id", "place")
        }

    def load(self, address: Address) -> Stored:
        stored = self.searcher.doc(address)
        head, language = stored.get_first("head"), (stored.get_first("language") or b"").decode()
        return Stored(_PIECE.decode(stored["piece"][0]), head and _HEAD.decode(head), language)

    def matching(self, query: tantivy.Query, expected: int = 200) -> dict[int, Stored]:
        """The pieces that match, by serial number and in its order."""
        addresses = self.addresses(query, expected)
        serials = dict(zip(self.column("serial", addresses), addresses, strict=True))
        return {serial: self.load(serials[serial]) for serial in sorted(serials)}

    def numbered(self, serials: list[int]) -> dict[int, Stored]:
        return self.matching(any_term("serial", serials), len(serials)) if serials else {}

    def documents(self, query: tantivy.Query) -> list[Document]:
        """The documents whose pieces `query` matches, all of them."""
        return list(_joined(self.matching(query).values()))

    def document(self, name: str) -> Document | None:
        return next(iter(self.documents(term("id", name))), None)

    def titled(self, title: str) -> Document | None:
        """A title counts before an alias, and the exact letter case before another."""
        stored = self.matching(term("name", name_key(title))).values()
        exact = " ".join(title.replace("_", " ").split())
        best = min(
            (head for _, head, _ in stored if head),
            key=lambda head: (
                head.title != exact,
                exact not in head.aliases,
                name_key(head.title) != name_key(title),
            ),
            default=None,
        )
        return best and self.document(best.id)

    def everything(self, only: tantivy.Query | None = None) -> Iterator[Document]:
        """Every document, or those that `only` matches, in the order of their indexing."""
        return _joined(self._pages(only or term("role", "piece")))

    def _pages(self, query: tantivy.Query) -> Iterator[Stored]:
        after = 0
        while True:
            later = query.and_must_match(
                tantivy.Query.range_query(schema(), "serial", tantivy.FieldType.Unsigned, after)
            )
            hits = self.searcher.search(later, _PAGE, False, "serial", order=tantivy.Order.Asc).hits
            yield from (self.load(address) for _, address in hits)
            if len(hits) < _PAGE:
                return
            after = hits[-1][0] + 1


def _disk_order(address: Address) -> tuple[int, int]:
    return address.segment_ord, address.doc


def _joined(stored: Iterable[Stored]) -> Iterator[Document]:
    head, pieces = Document(), []
    for piece, own_head, _ in stored:
        head = own_head or head
        pieces.append(piece)
        if piece.number == piece.spans[-1].last:
            yield whole(head, pieces)
            pieces = []
