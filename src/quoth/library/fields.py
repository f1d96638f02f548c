"""What each piece is searched by: its terms, its vector and a few traits."""

from collections.abc import Iterator
from itertools import compress, pairwise
from typing import Any

import numpy as np

from quoth.document import BlockKind, Document
from quoth.library.meaning import codes
from quoth.library.pieces import Cuts
from quoth.library.schema import (
    VECTOR_FIELDS,
    Trait,
    derived_term,
    digest,
    heading_term,
    term_prefix,
)
from quoth.text.change_logs import is_change_log
from quoth.text.languages import ENGLISH
from quoth.text.passages import passage_vectors
from quoth.text.table import Table
from quoth.text.tokens import Tokens

_MOST_NAME_TERMS, _MOST_HEADING_TERMS = 40, 4
_BY_SUFFIX = dict.fromkeys(("html", "htm"), Trait.HTML) | dict.fromkeys(
    ("txt", "adoc", "rst"), Trait.PLAIN
)
# tantivy's BM25 favours short texts more than is right for passages, and has no setting for it.
# So they are padded to this many terms, with one that no question has.
_LEAST_TERMS, _PADDING = 40, "_ "


def _derived_terms(tokens: Tokens, first_rows: np.ndarray) -> list[dict[str, None]]:
    """Those of each piece."""
    stems = map(tokens.terms.__getitem__, tokens.term_of_word.tolist())
    of_word = np.array(list(map(derived_term, tokens.words, stems)), object)
    is_derived = (of_word != "") & (tokens.term_of_word < tokens.english_terms)
    places = is_derived[tokens.word_ids].nonzero()[0]
    terms, bounds = of_word[tokens.word_ids[places]].tolist(), tokens.offsets[first_rows]
    return [dict.fromkeys(terms[a:b]) for a, b in pairwise(places.searchsorted(bounds).tolist())]


class Fields:
    """One field holds a passage's terms and its headings', so that a word counts once in BM25.

    The passage's own heading and its index entries stand in it twice.
    """

    def __init__(self, table: Table, cuts: Cuts) -> None:
        tokens = table.tokens
        self._terms = np.array(tokens.terms, object)[tokens.term_ids].tolist()
        self._offsets = tokens.offsets.tolist()
        for first, stop in pairwise(cuts.rows.tolist()) if tokens.languages != [ENGLISH] else ():
            if prefix := term_prefix(table.language_of(first)):
                own = slice(self._offsets[first], self._offsets[stop])
                self._terms[own] = [prefix + term for term in self._terms[own]]
        self._is_content = tokens.is_telling[tokens.term_ids]
        self._derived = _derived_terms(tokens, cuts.rows)
        self._rows, self._trails = cuts.rows.tolist(), cuts.trails
        self._names = {row: self._name(row) for row in np.flatnonzero(table.is_name).tolist()}
        self._entries: dict[int, list[str]] = {}
        for row in np.flatnonzero(table.is_kind(BlockKind.INDEX)).tolist():
            piece = int(cuts.rows.searchsorted(row, "right")) - 1
            self._entries.setdefault(piece, []).append(self._name(row))
        last_passages = table.passage[cuts.rows[1:] - 1]
        self._codes = codes(passage_vectors(table)[last_passages]).tolist() if len(table) else []

    def _name(self, row: int) -> str:
        start = self._offsets[row]
        return " ".join(self._terms[start : min(self._offsets[row + 1], start + _MOST_NAME_TERMS)])

    def _as_one_term(self, row: int) -> list[str]:
        own = slice(self._offsets[row], self._offsets[row + 1])
        terms = list(compress(self._terms[own], self._is_content[own].tolist()))
        return [heading_term(terms)] if 0 < len(terms) <= _MOST_HEADING_TERMS else []

    def of(self, document: Document, numbers: range) -> Iterator[dict[str, Any]]:
        is_reply = bool(document.thread and document.reply_to) and not document.opens_thread
        traits = Trait.REPLY * is_reply + Trait.CHANGE_LOG * is_change_log(document)
        traits += _BY_SUFFIX.get(document.path.rpartition(".")[2].lower(), 0)
        for number in numbers:
            first, stop, trail = self._rows[number], self._rows[number + 1], self._trails[number]
            # Every post has its thread's title, but one long thread must not fill the results.
            named = trail[:-1] if is_reply and document.title else trail
            names = [self._names[row] for row in named]
            start = max(first, trail[0] + 1) if trail else first
            bare = [self._name(row) for row in range(first, start) if row not in trail]
            terms = self._terms[self._offsets[start] : self._offsets[stop]]
            body = " ".join(terms)
            text = [body, *names, *names[:1], *bare, *self._entries.get(number, ())]
            if named and named[0] >= first:
                text += self._as_one_term(named[0])
            if derived := self._derived[number]:
                text.append(" ".join(derived))
            if (missing := _LEAST_TERMS - len(terms) - len(derived)) > 0:
                text.append(_PADDING * missing)
            yield dict(
                zip(VECTOR_FIELDS, self._codes[number], strict=True),
                text=text,
                digest=digest(f"{self._names[trail[0]] if trail else ''}\n{body}"),
                traits=traits + Trait.WORD * len(terms) + Trait.OPENING * (number == numbers[0]),
            )
