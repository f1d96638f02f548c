"""Finds the documents in a folder."""

import os
import re
import stat
from collections.abc import Callable, Iterable, Iterator
from fnmatch import translate
from pathlib import Path, PurePath

from quoth.library import INDEX_PREFIX
from quoth.plugins import plugins
from quoth.readers.detect import COMPRESSIONS, HEAD_BYTES, content_of, is_man_page, suffix_of
from quoth.sources.gitignore import Rules, is_ignored, rules_above, rules_in
from quoth.sources.matching import matches

OnSkip = Callable[[str, str], None]  # takes a path, and why it was passed over

# Files with these suffixes are documents, but no reader takes them: the user should hear of it.
_UNREAD = frozenset("doc rtf odt ppt pptx odp xls xlsx ods pages mobi azw3 djvu chm".split())
# These have no reader of their own, and read well as plain text or by their content.
_TEXT = frozenset(
    "adoc asciidoc asc org textile wiki mediawiki pod rest mkd mdown rmd qmd eml shtml debian"
    " readme me".split()
)
_FOLDERS = frozenset("node_modules __pycache__ __MACOSX site-packages _static _modules".split())
_NAMES = (
    "makefile gnumakefile dockerfile containerfile gemfile rakefile procfile jenkinsfile configure"
    " cmakelists.txt robots.txt requirements*.txt package.json *-lock.json tsconfig*.json"
    " composer.json searchindex.json search_index.json sitemap.xml pom.xml genindex*.html"
    " py-modindex.html ~$* *~"
).split()
_NO_DOCUMENT = re.compile("|".join(map(translate, _NAMES)))


def _excluded(path: Path, root: Path, globs: tuple[str, ...]) -> bool:
    """Like `matches`, but a bare name does not match the folders that lead to `root`."""
    if not globs:
        return False
    inside = str(path.relative_to(root))
    return any(
        matches(inside, [glob])
        or (
            "/" in glob.strip("/") and matches(str(path), [glob]) and not matches(str(root), [glob])
        )
        or (PurePath(glob).is_absolute() and matches(str(path.absolute()), [glob]))
        for glob in globs
    )


def walk(path: Path, exclude: Iterable[str] = (), *, on_skip: OnSkip) -> Iterator[Path]:
    """Yield the documents under the folder `path`, each once, in the order of their names.

    `on_skip` hears of what the user would miss: an unreadable folder, a broken link, a document
    in a format that has no reader.
    """
    globs = tuple(exclude)
    seen: set[tuple[int, int]] = set()
    # Links wait until the end, so that a file that they also lead to is found by its own name.
    stack = [(path, rules_above(path))]
    links: list[tuple[Path, Rules]] = []
    while stack or links:
        if not stack:
            stack, links = links[::-1], []
        current, rules = stack.pop()
        try:
            status = current.stat()
            if status.st_ino and (status.st_dev, status.st_ino) in seen:
                continue
            seen.add((status.st_dev, status.st_ino))
            if stat.S_ISREG(status.st_mode):
                yield current
                continue
            rules = [*rules, *rules_in(current)]
            with os.scandir(current) as found:
                entries = sorted(found, key=lambda entry: entry.name)
        except OSError as error:
            on_skip(str(current), (error.strerror or "unreadable").lower())
            continue
        children: list[tuple[Path, Rules]] = []
        for entry in entries:
            child = current / entry.name
            if _excluded(child, path, globs) or not _is_wanted(entry, child, rules, on_skip):
                continue
            (links if entry.is_symlink() else children).append((child, rules))
        stack += reversed(children)


def _is_wanted(entry: os.DirEntry, path: Path, rules: Rules, on_skip: OnSkip) -> bool:
    is_folder = os.path.isdir(entry)  # noqa: PTH112 - unlike Path's, it never raises
    if entry.name.startswith(".") or (rules and is_ignored(path, is_folder, rules)):
        return False
    if is_folder:
        is_generated = entry.name in _FOLDERS or entry.name.startswith(INDEX_PREFIX)
        return not is_generated and not os.path.exists(path / "pyvenv.cfg")  # noqa: PTH110
    suffix, name = suffix_of(entry.name), entry.name.lower()
    if not (entry.is_symlink() or entry.is_file()) or _NO_DOCUMENT.match(name):
        return False
    if suffix in plugins("readers"):
        return True
    if suffix in _UNREAD:
        on_skip(str(path), "no reader for this format")
        return False
    may_be_text = not suffix or suffix in _TEXT or is_man_page(name) or name.startswith("readme")
    return may_be_text and _holds_a_document(path)


def _holds_a_document(path: Path) -> bool:
    """Where the name says nothing, programs and data are told from text by their first bytes."""
    if path.suffix in COMPRESSIONS or not path.is_file():
        return True
    try:
        with path.open("rb") as stream:
            head = stream.read(HEAD_BYTES)
    except OSError:
        return True  # reading it will say why
    return not head.startswith(b"#!") and content_of(head) in plugins("readers")
