"""Asking: once, with `ask`, `summarize` and `headline`, or many times, with a `Collection`."""

import datetime
import os
from collections.abc import Mapping, Sequence
from functools import cached_property, partial
from typing import Any, TypedDict, Unpack

from quoth.answer import Answer
from quoth.api.engine import respond
from quoth.api.shelves import (
    Globs,
    Inputs,
    Resources,
    build_shelf,
    is_zim,
    listed,
    read,
    several,
    whole,
)
from quoth.api.templates import template_from
from quoth.document import Document
from quoth.errors import RequestError
from quoth.request import Kind, Request


class Options(TypedDict, total=False):
    """How to answer. These become the fields of a `Request`."""

    kind: Kind | None
    method: str
    words: int | None
    sentences: int | None
    within: Globs
    explain: bool
    with_text: bool
    seen: Inputs
    since: str | datetime.date | None
    template: Mapping[str, Sequence[str]] | os.PathLike[str] | None


class Settings(Options, Resources, total=False):
    """Everything that `ask`, `summarize` and `headline` take by keyword."""


class Collection:
    """Sources that are read once and asked many times. Threads may share one."""

    def __init__(
        self, sources: Inputs = (), *, within: Globs = (), **resources: Unpack[Resources]
    ) -> None:
        _refuse_unknown(resources, Resources)
        named = listed(sources)
        self.shelf = build_shelf(named, within=within, **resources)
        self._archives, self._resources = list(filter(is_zim, named)), resources

    def __reduce__(self) -> tuple[Any, ...]:
        """Another process gets the documents as they were read, and opens the rest for itself."""
        return partial(Collection, **self._resources), ([*self.shelf.documents, *self._archives],)

    def ask(self, question: str, **options: Unpack[Options]) -> Answer:
        return self.respond(request_for(_checked(question), **options))

    def summarize(self, **options: Unpack[Options]) -> Answer:
        return self.respond(request_for("", **options))

    def respond(self, request: Request) -> Answer:
        """The answer to `request`, from its own documents and this collection's."""
        return respond(request, self.shelf)

    def document(self, name: str) -> Document | None:
        """The whole document that a quote names, if it was read or is in the library."""
        index = self.shelf.index
        return self._by_name.get(name) or (index.document(name) if index else None)

    @cached_property
    def _by_name(self) -> dict[str, Document]:
        return {document.id: document for document in self.shelf.documents}


def ask(question: str, sources: Inputs = (), **settings: Unpack[Settings]) -> Answer:
    """Answer `question` in quotes from `sources`.

    A source is text (a `str` is never a path or an address), a `Document`, a `Path` to a file
    or a folder, a `Url`, or a binary file. Give one, or any number of them.
    """
    return _once(_checked(question), sources, settings)


def summarize(sources: Inputs = (), **settings: Unpack[Settings]) -> Answer:
    """The main points of `sources`, without what `seen` already says."""
    return _once("", sources, settings)


def headline(post: Inputs, **settings: Unpack[Settings]) -> Answer:
    """The sentence of a long question post that would best serve as its title."""
    return _once("", post, {**settings, "kind": "headline"})


def request_for(question: str, **options: Unpack[Options]) -> Request:
    _refuse_unknown(options, Options)
    template = options.get("template")
    fields: dict[str, Any] = {
        **options,
        "within": several(options.get("within", ())),
        "seen": tuple(read(options["seen"])) if "seen" in options else (),
        "since": str(options.get("since") or ""),
        "template": None if template is None else template_from(template),
    }
    return Request(question=question, **fields)


def split(settings: Mapping[str, Any]) -> tuple[dict[str, Any], dict[str, Any]]:
    """The options of a request, and the resources of a collection."""
    options = {k: v for k, v in settings.items() if k not in Resources.__optional_keys__}
    return options, {k: v for k, v in settings.items() if k not in options}


def _once(question: str, sources: Inputs, settings: Mapping[str, Any]) -> Answer:
    options, resources = split(settings)
    request = request_for(question, **options)  # first, so that a bad option fails at once
    return Collection(sources, within=request.within, **resources).respond(request)


def _checked(question: str) -> str:
    if not isinstance(question, str):
        raise RequestError(f"the question must be a str, not {type(question).__name__}")
    if not question.strip():
        raise RequestError("the question is empty: ask one, or use summarize")
    return whole(question)


def _refuse_unknown(given: Mapping[str, Any], shape: Any) -> None:
    if unknown := sorted(given.keys() - shape.__optional_keys__):
        raise TypeError(f"unexpected keyword argument {unknown[0]!r}")
