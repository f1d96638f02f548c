"""Many requests, answered in order on every core. A bad one fails alone."""

import json
import logging
import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from io import BufferedIOBase
from typing import Any, TypeAlias, TypeVar, Unpack
from uuid import uuid4

import msgspec
from msgspec import Struct

from quoth.answer import Answer
from quoth.api.collection import Collection, Settings, request_for, split
from quoth.api.engine import respond_to_all
from quoth.api.shelves import Inputs, Url, listed, read, whole
from quoth.errors import LimitError, QuothError, RequestError
from quoth.readers.records import request_from
from quoth.request import Request
from quoth.sources.parallel import ordered_map

Row: TypeAlias = Request | Mapping[str, Any] | str | bytes  # the last two hold a JSON object

_Item = TypeVar("_Item")

LONGEST_REQUEST = 256 << 20  # bytes of JSON
PAUSE: Any = object()  # among the items for `groups`: the next may be long in coming
_GROUP = 128  # headline requests that are answered together
_LONGEST_IN_GROUP = 40_000  # characters; a longer post gains nothing by company
_BLANK = Request()
_log = logging.getLogger("quoth")
_opened: dict[str, Collection] = {}  # in a worker: the collection of the job that it serves


class Problem(Struct, frozen=True):
    code: str
    message: str


class Failure(Struct, frozen=True):
    """What stands in for the answer to a request that raised an error. It is false."""

    id: str | int | None
    error: Problem

    def __bool__(self) -> bool:
        return False


class Job:
    """Answers rows, here or in a worker, which opens the same sources for itself."""

    def __init__(self, sources: Inputs = (), **settings: Unpack[Settings]) -> None:
        options, self._resources = split(settings)
        defaults = request_for("", **options)
        self._defaults = {
            name: getattr(defaults, name)
            for name in options
            if getattr(defaults, name) != getattr(_BLANK, name)
        }
        named = listed(sources)
        # A stream or a page cannot be read again with the same result, so workers get its text.
        fleeting: list[Any] = [
            source for source in named if isinstance(source, Url | BufferedIOBase)
        ]
        lasting = [source for source in named if source not in fleeting]
        self._sources, self._name = [*lasting, *read(fleeting)], uuid4().hex
        self._collection: Collection | None = Collection(self._sources, **self._resources)

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_collection": None}

    def __call__(self, row: Row) -> Answer | Failure:
        name = None
        try:
            given = parsed(row) if isinstance(row, str | bytes) else row
            name = name_of(given)
            return self.answer(given)
        except QuothError as error:
            problem = Problem(error.code, str(error))
        except Exception as error:  # one row must not cost the run
            _log.debug("request %r failed", name, exc_info=True)
            problem = Problem("internal", f"{type(error).__name__}: {error}")
        return Failure(name, problem)

    def answer(self, given: Request | Mapping[str, Any]) -> Answer:
        """Like a call, but an error is raised."""
        return self._open().respond(self._request(given))

    def each(self, rows: Sequence[Row]) -> list[Answer | Failure]:
        """A call for each of a group's rows. Halving the group finds those that fail."""
        if len(rows) == 1:
            return [self(rows[0])]
        try:
            return [*self.answers([parsed(r) if isinstance(r, str | bytes) else r for r in rows])]
        except Exception:
            return self.each(rows[: len(rows) // 2]) + self.each(rows[len(rows) // 2 :])

    def answers(self, group: Sequence[Request | Mapping[str, Any]]) -> list[Answer]:
        """Like `each`, but an error is raised."""
        return respond_to_all(list(map(self._request, group)), self._open().shelf)

    def is_light(self, row: Row) -> bool:
        """Whether the row seems to ask for a short post's headline. A wrong guess is harmless."""
        by_default = self._defaults.get("kind") == "headline"
        if isinstance(row, str | bytes):
            is_named = '"headline"' in row if isinstance(row, str) else b'"headline"' in row
            return (is_named or by_default) and len(row) <= _LONGEST_IN_GROUP
        if isinstance(row, Request):
            size = sum(len(document.text or document.html) for document in row.documents)
            return (row.kind == "headline" or by_default) and size <= _LONGEST_IN_GROUP
        return isinstance(row, Mapping) and (row.get("kind") == "headline" or by_default)

    def _request(self, given: Any) -> Request:
        if isinstance(given, Request):
            request = given
            unset = [k for k in self._defaults if getattr(given, k) == getattr(_BLANK, k)]
        else:
            request = request_from(given)
            unset = [k for k in self._defaults if given.get(k) is None]
        defaults = {name: self._defaults[name] for name in unset}
        return msgspec.structs.replace(request, **defaults) if defaults else request

    def _open(self) -> Collection:
        if self._collection is None:
            if self._name not in _opened:
                _opened.clear()
                _opened[self._name] = Collection(self._sources, **self._resources)
            self._collection = _opened[self._name]
        return self._collection


def batch(
    requests: Iterable[Row],
    sources: Inputs = (),
    *,
    workers: int | None = None,
    **settings: Unpack[Settings],
) -> Iterator[Answer | Failure]:
    """Yield the answer to each request, in order, from its own documents and `sources`.

    `settings` are the defaults for fields that a request leaves out. Requests are read only a
    little ahead, and the answers do not depend on the number of `workers`.
    """
    if isinstance(requests, Request | Mapping | str | bytes | os.PathLike):
        raise RequestError("give the requests in a list, or as the lines of an open file")
    job = Job(sources, **settings)
    results = ordered_map(job.each, groups(requests, job.is_light), workers=workers)
    return (result for group in results for result in group)


def groups(items: Iterable[_Item], is_light: Callable[[_Item], bool]) -> Iterator[list[_Item]]:
    """The items in order: light ones in runs, and every other alone."""
    run: list[_Item] = []
    try:
        for item in items:
            joins = item is not PAUSE and is_light(item)
            if joins:
                run.append(item)
            if run and (not joins or len(run) == _GROUP):
                yield run
                run = []
            if not joins and item is not PAUSE:
                yield [item]
    except Exception:  # what was read before the input broke off is still answered
        yield from filter(None, [run])
        raise
    yield from filter(None, [run])


def name_of(given: Any) -> str | int | None:
    """The id of a request, even of a bad one."""
    name = given.get("id") if isinstance(given, Mapping) else getattr(given, "id", None)
    return name if type(name) in (str, int) else None


def parsed(data: str | bytes) -> Any:
    if len(data) > LONGEST_REQUEST:
        raise LimitError(f"a request is larger than {LONGEST_REQUEST >> 20} MB: use a library")
    try:
        return msgspec.json.decode(data)
    except (ValueError, msgspec.DecodeError, RecursionError):
        pass
    try:  # slower, but it takes what other programs write: a byte order mark, NaN, half an emoji
        return json.loads(whole(json.dumps(json.loads(data, strict=False), ensure_ascii=False)))
    except json.JSONDecodeError as error:
        raise RequestError(f"not valid JSON: {error.msg} at column {error.colno}") from None
    except RecursionError:
        raise RequestError("the JSON is nested too deeply") from None
    except ValueError as error:
        raise RequestError(f"not valid JSON: {error}") from None
