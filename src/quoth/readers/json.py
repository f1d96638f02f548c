"""JSON files: documents as in JSON Lines, or a saved reply of a service, told by its shape."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from quoth.document import Document
from quoth.errors import ReadError
from quoth.readers import discourse, github, json_values, jsonl, reddit
from quoth.readers.file import File
from quoth.readers.mediawiki import api as mediawiki
from quoth.readers.stackexchange import api as stackexchange

_SERVICES = (stackexchange, discourse, reddit, mediawiki, github)


def read(file: File) -> Iterator[Document]:
    # There are several values where pages were saved one after another.
    values = [value for _, value in json_values.values(file.name, file.text(), json_values.VALUE)]
    if not values:
        raise ReadError(f"{file.name}: the file is empty")
    first = values[0]
    for service in _SERVICES:
        if service.matches(first):
            for document in service.documents(_joined(values), file.name):
                yield replace(document, path=file.name)
            return
    if isinstance(first, dict) and isinstance(first.get("documents"), list):
        yield from jsonl.documents(file.name, enumerate(first["documents"], 1))
    elif first == [] or _is_document(first[0] if isinstance(first, list) else first):
        objects = (
            obj for value in values for obj in (value if isinstance(value, list) else [value])
        )
        yield from jsonl.documents(file.name, enumerate(objects, 1))
    else:
        raise ReadError(f"{file.name}: {_cause(first)}")


def _joined(pages: list[Any]) -> Any:
    """A service's pages as one reply."""
    first = pages[0]
    if len(pages) == 1:
        return first
    if all(isinstance(page, dict) and isinstance(page.get("items"), list) for page in pages):
        return first | {"items": [item for page in pages for item in page["items"]]}
    return [item for page in pages for item in (page if isinstance(page, list) else [page])]


def _is_document(value: Any) -> bool:
    return isinstance(value, dict) and ("text" in value or "html" in value)


def _cause(value: Any) -> str:
    for key in ("error_message", "errors", "error", "message"):
        if isinstance(value, dict) and value.get(key) and len(value) <= 4:
            return f"a service's error, saved in place of its reply: {str(value[key])[:100]!r}"
    return (
        "this JSON is neither documents with 'text' or 'html' nor a saved reply of"
        " Stack Exchange, Discourse, GitHub issues, Reddit or MediaWiki"
    )
