"""Documents from files and folders."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from msgspec.structs import replace

from quoth.document import Document
from quoth.errors import QuothError, ReadError, RequestError
from quoth.library import INDEX_PREFIX
from quoth.readers import read_path
from quoth.readers.detect import COMPRESSIONS, suffix_of
from quoth.sources.matching import matches
from quoth.sources.parallel import ordered_map
from quoth.sources.walk import OnSkip, walk

_NOTHING = "it holds no document that Quoth can read"
_SOURCE_SUFFIXES = ("txt", "rst", "adoc", "asciidoc", "md")


def read_files(
    paths: Sequence[Path],
    *,
    exclude: Sequence[str] = (),
    within: Sequence[str] = (),
    on_skip: OnSkip,
) -> list[Document]:
    """The documents in `paths`, with distinct ids.

    A file that was named must be readable. One that was found in a folder is passed over if it
    is not, and `on_skip` gets its path and the cause.
    """
    files = find_files(paths, exclude=exclude, within=within, on_skip=on_skip)
    for path in () if files else paths:
        on_skip(str(path), "the globs leave nothing of it" if exclude or within else _NOTHING)
    documents: list[Document] = []
    taken: set[str] = set()
    for (path, named), result in zip(files.items(), ordered_map(try_read, files), strict=True):
        if not isinstance(result, QuothError):
            documents += distinct(result, str(path), taken)
        elif named:
            raise result
        else:
            on_skip(str(path), str(result).removeprefix(str(path)).lstrip(": "))
    return documents


def find_files(
    paths: Iterable[Path],
    *,
    exclude: Iterable[str] = (),
    within: Iterable[str] = (),
    on_skip: OnSkip,
) -> dict[Path, bool]:
    """The files to read, each once and in order, and whether each was named or was in a folder."""
    exclude, within = tuple(exclude), tuple(within)
    found: dict[object, tuple[Path, bool]] = {}
    for path in paths:
        try:
            path.stat()
        except (OSError, ValueError) as error:
            cause = getattr(error, "strerror", None) or str(error)
            raise ReadError(f"{path}: {cause.lower()}") from None
        named = not path.is_dir()
        if named:
            files = [] if matches(path.name, exclude) else [path]
        else:
            files = list(walk(path, exclude, on_skip=on_skip))
            if not files and any(path.glob(f"{INDEX_PREFIX}*")):
                raise RequestError(f"{path} is a library, not a source: name it with --library")
        files = [file for file in files if not within or matches(str(file), within)]
        for file in files if named else _without_twins(files):
            first, was_named = found.get(key := file.resolve(), (file, False))
            found[key] = (first, named or was_named)
    return dict(found.values())


def try_read(path: Path) -> list[Document] | QuothError:
    """A file's documents, or why it has none: a result that a worker can send back."""
    try:
        return list(read_path(path))
    except QuothError as error:
        return error


def distinct(documents: list[Document], name: str, taken: set[str]) -> list[Document]:
    """One file's documents, with `name` before their ids if any is `taken`. Adds to `taken`."""
    while any(document.id in taken for document in documents):
        documents = [
            replace(
                document,
                id=f"{name}#{document.id}",
                thread=document.thread and f"{name}#{document.thread}",
                reply_to=document.reply_to and f"{name}#{document.reply_to}",
            )
            for document in documents
        ]
    taken.update(document.id for document in documents)
    return documents


def _stem(file: Path) -> Path:
    return (file.with_suffix("") if file.suffix in COMPRESSIONS else file).with_suffix("")


def _without_twins(files: list[Path]) -> Iterator[Path]:
    """Leave out the sources of pages that are also there as HTML."""
    pages = {_stem(file) for file in files if suffix_of(file.name) in ("html", "htm")}
    for file in files:
        if pages and suffix_of(file.name) in _SOURCE_SUFFIXES:
            stem = Path(*(part for part in _stem(file).parts if part != "_sources"))
            if stem in pages or ("_sources" in file.parts and stem.with_suffix("") in pages):
                continue
        yield file
