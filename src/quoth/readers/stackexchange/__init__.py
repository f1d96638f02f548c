"""Stack Exchange: a site's data dump, packed or not, and replies of its API."""

import tempfile
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import IO

from quoth.document import Document
from quoth.errors import ReadError, SetupError
from quoth.readers.archive import check_expansion
from quoth.readers.file import File
from quoth.readers.stackexchange.dump import threads

_SIGNATURE = b"7z\xbc\xaf\x27\x1c"
_TABLES = {f"{table}.xml": table for table in ("posts", "comments", "users")}


def read(file: File) -> Iterator[Document]:
    """`Posts.xml`, with the `Comments.xml` and `Users.xml` that lie beside it."""
    with ExitStack() as stack:
        beside = file.path and _table(file.path) == "posts"
        tables = _open_tables(stack, file.path.parent) if file.path and beside else {}
        place = str(file.path.absolute()) if file.path else file.name
        yield from threads(file.name, tables | {"posts": file.stream}, place, file.spread)


def read_archive(file: File) -> Iterator[Document]:
    """A site's `.7z`. Its three tables are unpacked into a temporary folder."""
    with tempfile.TemporaryDirectory(prefix="quoth-") as folder, ExitStack() as stack:
        tables = _open_tables(stack, _unpack(file, Path(folder)))
        yield from threads(file.name, tables, file.name, file.spread)


def _open_tables(stack: ExitStack, folder: Path) -> dict[str, IO[bytes]]:
    paths = {table: path for path in sorted(folder.iterdir()) if (table := _table(path))}
    return {t: stack.enter_context(path.open("rb")) for t, path in paths.items() if path.is_file()}


def _table(path: str | Path) -> str:
    """Which table a file holds, if any. Early dumps have their names in lower case."""
    return _TABLES.get(Path(path).name.lower(), "")


def _unpack(file: File, folder: Path) -> Path:
    """Unpack the tables under `folder`, and return the folder that holds them."""
    try:
        import py7zr
    except ImportError:
        raise SetupError(
            f"{file.name}: reading .7z needs an extra: pip install 'quoth[7z]',"
            " or unpack it and give Posts.xml"
        ) from None
    if file.stream.read(len(_SIGNATURE)) != _SIGNATURE:
        raise ReadError(f"{file.name}: not a 7z archive")
    size = file.stream.seek(0, 2)
    file.stream.seek(0)
    try:
        with py7zr.SevenZipFile(file.stream) as archive:
            members = archive.list()
            wanted = [m.filename for m in members if _table(m.filename) and m.is_file]
            posts = [name for name in wanted if _table(name) == "posts"]
            if len(posts) != 1:
                raise ReadError(
                    f"{file.name}: not one site's Stack Exchange dump, as it holds"
                    f" {len(posts) or 'no'} Posts.xml; unpack it and give the folder"
                )
            check_expansion(file.name, size, sum(member.uncompressed for member in members))
            archive.extract(folder, wanted)
    except py7zr.PasswordRequired:
        raise ReadError(f"{file.name}: encrypted; unpack it with its password first") from None
    except (py7zr.exceptions.ArchiveError, EOFError) as error:
        raise ReadError(f"{file.name}: truncated or damaged; download or copy it again") from error
    return (folder / posts[0].lstrip("/")).parent
