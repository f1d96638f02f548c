"""Answers in sentences quoted from your own documents, each cited to its exact place."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from quoth.answer import Answer, NoAnswer, Quote, Source
    from quoth.api.batches import Failure, batch
    from quoth.api.collection import Collection, ask, headline, summarize
    from quoth.api.headlines import headlines
    from quoth.api.library import Library
    from quoth.api.shelves import Url, read
    from quoth.api.training import train_headline
    from quoth.document import Document
    from quoth.errors import (
        LibraryError,
        LimitError,
        QuothError,
        ReadError,
        RequestError,
        ServiceError,
        SetupError,
    )
    from quoth.request import Request

__all__ = [
    "Answer",
    "Collection",
    "Document",
    "Failure",
    "Library",
    "LibraryError",
    "LimitError",
    "NoAnswer",
    "Quote",
    "QuothError",
    "ReadError",
    "Request",
    "RequestError",
    "ServiceError",
    "SetupError",
    "Source",
    "Url",
    "ask",
    "batch",
    "headline",
    "headlines",
    "read",
    "summarize",
    "train_headline",
]

# Each module is imported when one of its names is first used, so `import quoth` costs nothing.
_HOMES = {
    "answer": ("Answer", "NoAnswer", "Quote", "Source"),
    "api.batches": ("Failure", "batch"),
    "api.collection": ("Collection", "ask", "headline", "summarize"),
    "api.headlines": ("headlines",),
    "api.library": ("Library",),
    "api.shelves": ("Url", "read"),
    "api.training": ("train_headline",),
    "document": ("Document",),
    "errors": tuple(name for name in __all__ if name.endswith("Error")),
    "request": ("Request",),
}


def __getattr__(name: str) -> Any:
    if name == "__version__":
        return import_module("importlib.metadata").version("quoth")
    for module, names in _HOMES.items():
        if name in names:
            value = globals()[name] = getattr(import_module(f"quoth.{module}"), name)
            return value
    raise AttributeError(f"module 'quoth' has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
