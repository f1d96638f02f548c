"""Which field of an index holds which part of a document."""

from collections.abc import Mapping
from typing import Any

from quoth.document import Document
from quoth.errors import RequestError
from quoth.readers.given import structured
from quoth.readers.records import document_from

NAMEABLE = "text html title url id author date language thread reply_to score accepted tags".split()


class Fields:
    """An index is taken to hold what `quoth read` prints, unless its text field is named.

    Then only named fields are read: a shop's own `score` must not pass for a post's votes.
    """

    def __init__(self, named: Mapping[str, str]) -> None:
        if named.keys() - {*NAMEABLE} or not all(named.values()):
            raise RequestError(
                f"OpenSearch: write ?NAME=FIELD, with {', '.join(NAMEABLE)} as names"
            )
        if {"text", "html"} <= named.keys():
            raise RequestError("OpenSearch: name a text field or an html field, not both")
        is_foreign = "text" in named or "html" in named
        own = () if is_foreign else (name for name in Document.__struct_fields__ if name != "html")
        self.names = {name: name for name in own} | dict(named)
        self.body = self.names.get("html") or self.names["text"]

    def of(self, *parts: str) -> list[str]:
        return [self.names[part] for part in parts if part in self.names]

    def values(self, hit: Any) -> dict[str, Any]:
        """A hit's values by our names."""
        found = {name: _at(hit.get("_source"), field) for name, field in self.names.items()}
        for name, value in found.items():
            # Any field of an index may hold several values.
            if isinstance(value, list) and name in NAMEABLE and name != "tags":
                is_body = name in ("text", "html")
                found[name] = "\n\n".join(map(str, value)) if is_body else next(iter(value), None)
        return {"id": hit["_id"]} | {k: v for k, v in found.items() if v is not None and v != ""}

    def document(self, hit: Any) -> Document:
        """Raises RequestError if a value is not of its kind."""
        return structured(document_from({"text": ""} | self.values(hit)))


def _at(source: Any, field: str) -> Any:
    """A dot in a field's name may be part of a key, or may lead into an object."""
    if isinstance(source, list):
        return [value for item in source if (value := _at(item, field)) is not None]
    if not isinstance(source, dict):
        return None
    outer, _, inner = field.partition(".")
    return (
        source.get(field) if field in source or outer not in source else _at(source[outer], inner)
    )
