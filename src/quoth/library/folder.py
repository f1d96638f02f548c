"""A library's folder: what it may hold, and how its index is opened."""

import os
import re
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import tantivy

from quoth.errors import LibraryError, QuothError
from quoth.library import INDEX_PREFIX
from quoth.library.schema import FORMAT, schema

_INDEX = re.compile(rf"{INDEX_PREFIX}(\d+)")
_DAMAGE = re.compile("corrupt|DoesNotExist|does not exist|is missing|footer", re.IGNORECASE)
_LITTER = frozenset({".DS_Store", "Thumbs.db", "desktop.ini", "lost+found"})


def index_folder(path: Path) -> Path:
    return path / f"{INDEX_PREFIX}{FORMAT}"


def is_library(path: Path) -> bool:
    """False if `path` is missing or empty. Raises LibraryError if it holds something else."""
    try:
        names = {entry.name for entry in path.iterdir()} - _LITTER
    except FileNotFoundError:
        return False
    except NotADirectoryError:
        raise LibraryError(f"{path} is a file, but a library is a folder") from None
    except OSError as error:
        raise LibraryError(f"{path}: {_cause(error)}") from None
    versions = [int(found[1]) for name in names if (found := _INDEX.fullmatch(name))]
    if versions and FORMAT not in versions:
        raise LibraryError(
            f"{path} has library format {max(versions)}, and this release reads {FORMAT}:"
            " upgrade Quoth"
        )
    if names and not versions:
        raise LibraryError(f"{path} is not a library, and holds other files: name another folder")
    return bool(versions)


def open_to_write(path: Path) -> tantivy.Index:
    is_library(path)
    folder = index_folder(path)
    folder.mkdir(parents=True, exist_ok=True)
    if not (folder / "meta.json").exists() and any(folder.glob("*.store")):
        raise ValueError("meta.json is missing")
    index = tantivy.Index(schema(), str(folder))
    index.config_reader("manual")
    return index


def open_to_read(path: Path) -> tantivy.Searcher:
    """The last committed state. It stays readable whatever a writer does afterwards."""
    folder = index_folder(path).absolute()
    if not (folder / "meta.json").exists():
        if any(folder.glob("*.store")):
            raise ValueError("meta.json is missing")
        return tantivy.Index(schema()).searcher()
    if os.access(folder / ".tantivy-meta.lock", os.W_OK):
        return _searcher(folder)
    # Without the lock, a writer may delete a file just before it is opened.
    with suppress(ValueError, OSError):
        return _searcher_without_lock(folder)
    return _searcher_without_lock(folder)


def _searcher_without_lock(folder: Path) -> tantivy.Searcher:
    """Even to read, tantivy opens a lock file for writing. So it gets a folder of links."""
    with tempfile.TemporaryDirectory(prefix="quoth-", ignore_cleanup_errors=True) as links:
        shutil.copyfile(folder / "meta.json", Path(links, "meta.json"))
        for file in folder.iterdir():
            if file.suffix not in (".lock", ".json"):
                Path(links, file.name).symlink_to(file)
        return _searcher(Path(links))


def _searcher(folder: Path) -> tantivy.Searcher:
    return tantivy.Index.open(str(folder)).searcher()


@contextmanager
def explained(path: Path, *, writing: bool = False) -> Iterator[None]:
    """Turns the failures of the index and the disk into one line for the user."""
    try:
        yield
    except (QuothError, KeyboardInterrupt, SystemExit, GeneratorExit):
        raise
    except BaseException as error:
        # tantivy reports every failure as a ValueError, but damage can also make it panic.
        if not isinstance(error, ValueError | OSError) and "Panic" not in type(error).__name__:
            raise
        cause = _cause(error)
        if "LockBusy" in cause:
            message = "another process is writing to this library: try again when it has finished"
        elif writing and not _DAMAGE.search(str(error)):
            message = f"cannot write the library ({cause}); what was committed before is whole"
        else:
            message = f"the library is damaged ({cause}): index its sources into a new folder"
        raise LibraryError(f"{path}: {message}") from error


def _cause(error: BaseException) -> str:
    text = getattr(error, "strerror", None) or str(error)
    if "worker thread" in text:  # tantivy does not pass on what its thread met
        return "the disk is full or failing"
    system = re.search(r'message: "([^"]+)"|([A-Z][a-z /]+) \(os error', text)
    return (system[1] or system[2]).lower() if system else " ".join(text.split())[:200]
