"""From the sources that a caller names to the shelf that requests are answered from."""

import logging
import os
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from io import BufferedIOBase
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO, TypeAlias, TypedDict, Unpack, cast

from msgspec.structs import replace

from quoth.document import Document
from quoth.errors import ReadError, RequestError
from quoth.readers import prepare, read_path, read_stream
from quoth.readers.records import document_from
from quoth.sources.files import distinct, read_files
from quoth.sources.protocol import Searchable

if TYPE_CHECKING:
    from quoth.api.library import Library
    from quoth.kinds.task import Shelf

_LONE_SURROGATE = re.compile("[\ud800-\udfff]")
_LIKE_A_NAME = re.compile(r"[!-~]{0,200}[\w/]", re.ASCII)  # no space, and no sentence's end
_log = logging.getLogger("quoth")


@dataclass(frozen=True)
class Url:
    """An address to fetch. A plain `str` is always text, so nothing is fetched by accident."""

    address: str

    def __str__(self) -> str:
        """The address as it may be shown or stored: with no login, token or fragment."""
        from quoth.sources.web.addresses import cited, parse

        try:
            return cited(parse(self.address))
        except RequestError:
            return "(not a valid address)"

    def __repr__(self) -> str:
        return f"Url({str(self)!r})"


Input: TypeAlias = str | Document | Mapping[str, Any] | os.PathLike[str] | Url | BinaryIO
Inputs: TypeAlias = Input | Iterable[Input]
Globs: TypeAlias = str | Sequence[str]


class Resources(TypedDict, total=False):
    """What answers may draw on besides the sources. Only the operator names these."""

    library: "Library | os.PathLike[str] | None"
    search: str | Sequence[str]
    background: os.PathLike[str] | None
    model: os.PathLike[str] | None
    exclude: Globs


def build_shelf(
    sources: Inputs = (), *, within: Globs = (), **resources: Unpack[Resources]
) -> "Shelf":
    """Read `sources`, and open whatever is searched rather than read: a ZIM is asked in place."""
    from quoth.kinds.task import Shelf

    named = listed(sources)
    searched: list[Searchable] = []
    if (library := resources.get("library")) is not None:
        searched.append(_library(library).source)
    if archives := [Path(source) for source in named if is_zim(source)]:
        from quoth.sources.zim import ZimSource

        searched += (ZimSource(existing(path)) for path in archives)
    if services := several(resources.get("search", ())):
        from quoth.sources.services import open_service

        searched += map(open_service, services)
    background, model = resources.get("background"), resources.get("model")
    return Shelf(
        sources=searched,
        background=None if background is None else existing(background),
        model=None if model is None else existing(model),
        documents=read(
            [source for source in named if not is_zim(source)],
            exclude=resources.get("exclude", ()),
            within=within,
        ),
    )


def read(sources: Inputs, *, exclude: Globs = (), within: Globs = ()) -> list[Document]:
    """The documents in `sources` as Quoth sees them, with distinct ids.

    A file in a folder that cannot be read is passed over, with a warning to the logger `quoth`.
    """
    named = listed(sources)
    warn_of_names(named)
    documents = prepare(_given(named))
    taken = {document.id for document in documents}
    if paths := [Path(source) for source in named if isinstance(source, os.PathLike)]:
        found = read_files(paths, exclude=several(exclude), within=several(within), on_skip=skipped)
        documents += distinct(found, "file", taken)
    for source in named:
        if isinstance(source, BufferedIOBase):
            name = getattr(source, "name", None)
            name = name.strip("<>") if isinstance(name, str) else "stream"
            documents += distinct(list(read_stream(name, cast(BinaryIO, source))), name, taken)
    if addresses := dict.fromkeys(source.address for source in named if isinstance(source, Url)):
        from quoth.sources.web import read_urls

        # Two addresses, such as those of two answers, may lead to the same documents.
        fetched = {tuple(found): None for found in read_urls(list(addresses))}
        for pages in fetched:
            documents += distinct(list(pages), pages[0].url, taken)
    return documents


def stream(sources: Inputs, *, exclude: Globs = (), within: Globs = ()) -> Iterator[Document]:
    """Like `read`, but one file, such as a dump, is never held in memory whole."""
    named = listed(sources)
    is_one_file = len(named) == 1 and isinstance(named[0], os.PathLike)
    if is_one_file and not (exclude or within or existing(named[0]).is_dir()):
        return read_path(Path(named[0]))
    return iter(read(named, exclude=exclude, within=within))


def listed(sources: Inputs) -> list[Any]:
    """One source or many, as a list."""
    kinds = (str, Document, Mapping, os.PathLike, Url, BufferedIOBase)
    is_one = isinstance(sources, (*kinds, bytes)) or not isinstance(sources, Iterable)
    named = [sources] if is_one or hasattr(sources, "read") else list(cast(Iterable, sources))
    for source in named:
        if not isinstance(source, kinds):
            raise RequestError(
                "a source is a str of text, a Document, a Path, a Url or a binary file, "
                f"not {type(source).__name__}"
            )
    return named


def several(values: str | Iterable[str]) -> tuple[str, ...]:
    return (values,) if isinstance(values, str) else tuple(values)


def whole(text: str) -> str:
    """`text` without lone surrogates, which have no UTF-8. Offsets stay as they were."""
    try:
        text.encode()  # far quicker than the search
    except UnicodeEncodeError:
        return _LONE_SURROGATE.sub("\ufffd", text)
    return text


def warn_of_names(sources: Sequence[Input]) -> None:
    """A caller whose every text looks like a file's name has surely meant the files."""
    texts = [source for source in sources if isinstance(source, str)]
    if texts and all(map(_LIKE_A_NAME.fullmatch, texts)):
        _log.warning("%r is taken as text: a file or a folder is a Path, a page a Url", texts[0])


def existing(path: os.PathLike[str]) -> Path:
    if not os.path.exists(path):  # noqa: PTH110  Path.exists raises on some bad names
        raise ReadError(f"{path}: no such file or directory")
    return Path(path)


def skipped(path: str, cause: str) -> None:
    _log.warning("passed over %s: %s", path, cause)


def _given(sources: Sequence[Input]) -> Iterator[Document]:
    """The sources that are already text. One without an id is named after its position."""
    for position, source in enumerate(sources):
        if isinstance(source, str):
            source = Document(text=whole(source))
        elif isinstance(source, Mapping):
            source = document_from(dict(source))
        if isinstance(source, Document):
            yield source if source.id else replace(source, id=str(position))


def is_zim(source: Input) -> bool:
    return isinstance(source, os.PathLike) and Path(source).suffix.lower() == ".zim"


def _library(library: "Library | os.PathLike[str]") -> "Library":
    from quoth.api.library import Library

    return library if isinstance(library, Library) else Library(existing(library))
