"""Finds the documents in a folder."""

import os
from collections.abc import Callable, Iterable, Iterator
from fnmatch import fnmatchcase
from pathlib import Path, PurePath
from typing import Any

from quoth.plugins import plugins
from quoth.readers.detect import COMPRESSIONS, HEAD_BYTES, content_of, is_man_page, suffix_of

OnSkip = Callable[[str, str], None]  # takes a path, and why it was passed over
_Rules = list[tuple[str, Any]]  # each folder that has a .gitignore, with its patterns

# Files with these suffixes are documents, but no reader takes them: the user should hear of it.
_UNREAD = frozenset("doc rtf odt ppt pptx odp xls xlsx ods pages mobi azw3 djvu chm".split())
# These have no reader of their own, and read well as plain text or by their content.
_TEXT = frozenset(
    "adoc asciidoc asc org textile wiki mediawiki pod rest mkd mdown rmd qmd eml shtml debian"
    " readme me".split()
)
_NO_READER = "no reader for this format"
_FOLDERS = frozenset("node_modules __pycache__ __MACOSX site-packages _static _modules".split())
_NAMES = (
    "makefile gnumakefile dockerfile containerfile gemfile rakefile procfile jenkinsfile configure"
    " cmakelists.txt robots.txt requirements*.txt package.json *-lock.json tsconfig*.json"
    " composer.json searchindex.json search_index.json sitemap.xml pom.xml genindex*.html"
    " py-modindex.html ~$* *~"
).split()


def matches(name: str, globs: Iterable[str]) -> bool:
    """Whether a glob matches the path or address `name`, or any run of its parts, in any case.

    So `drafts`, `*.md`, `guides/*.md` and `docs/**/old` all match at any depth, and a
    folder matches all that it holds.
    """
    path = "/" + name.replace("\\", "/").casefold() + "/"
    for glob in globs:
        pattern = "/" + glob.replace("\\", "/").casefold().removeprefix("./").strip("/") + "/"
        if pattern in path or any(
            fnmatchcase(path, f"*{form}*") for form in {pattern, pattern.replace("/**/", "/")}
        ):
            return True
    return False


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


def walk(
    path: Path,
    exclude: Iterable[str] = (),
    *,
    on_skip: OnSkip | None = None,
    on_ignore: OnSkip | None = None,
) -> Iterator[Path]:
    """Yield the documents under the folder `path`, each once, in the order of their names.

    `on_skip` hears of what the user would miss: an unreadable folder, a broken link, a document
    in a format that has no reader. `on_ignore` hears of all that is left out on purpose.
    """
    globs = tuple(exclude)
    skip, ignore = on_skip or _nobody, on_ignore or _nobody
    seen: set[tuple[int, int]] = set()
    # Links wait until the end, so that a file that they also lead to is found by its own name.
    stack = [(path, _rules_above(path))]
    links: list[tuple[Path, _Rules]] = []
    while stack or links:
        if not stack:
            stack, links = links[::-1], []
        current, rules = stack.pop()
        try:
            status = current.stat()
            if status.st_ino and (status.st_dev, status.st_ino) in seen:
                ignore(str(current), "already read by another name")
                continue
            seen.add((status.st_dev, status.st_ino))
            if current.is_file():
                yield current
                continue
            rules = [*rules, *_rules_in(current)]
            with os.scandir(current) as found:
                entries = sorted(found, key=lambda entry: entry.name)
        except OSError as error:
            skip(str(current), (error.strerror or "unreadable").lower())
            continue
        children: list[tuple[Path, _Rules]] = []
        for entry in entries:
            child = current / entry.name
            reason = "excluded" if _excluded(child, path, globs) else _unwanted(entry, child, rules)
            if reason:
                (skip if reason == _NO_READER else ignore)(str(child), reason)
            else:
                (links if entry.is_symlink() else children).append((child, rules))
        stack += reversed(children)


def _nobody(path: str, reason: str) -> None:
    pass


def _unwanted(entry: os.DirEntry, path: Path, rules: _Rules) -> str:
    if entry.name.startswith("."):
        return "hidden"
    is_folder = os.path.isdir(entry)  # noqa: PTH112 - unlike Path's, it never raises
    if rules and _is_ignored(path, is_folder, rules):
        return "ignored by git"
    if is_folder:
        generated = entry.name in _FOLDERS or os.path.exists(path / "pyvenv.cfg")  # noqa: PTH110
        return "not documents" if generated else ""
    if not entry.is_symlink() and not entry.is_file():
        return "not a file"
    suffix, name = suffix_of(entry.name), entry.name.lower()
    if suffix in _UNREAD and suffix not in plugins("readers"):
        return _NO_READER
    known = not suffix or suffix in plugins("readers") or suffix in _TEXT or is_man_page(name)
    if not (known or name.startswith("readme")) or any(fnmatchcase(name, n) for n in _NAMES):
        return "not a document"
    return "" if suffix in plugins("readers") else _unwanted_content(path)


def _unwanted_content(path: Path) -> str:
    """Where the name says nothing, programs and data are told from text by their first bytes."""
    if path.suffix in COMPRESSIONS or not path.is_file():
        return ""
    try:
        with path.open("rb") as stream:
            head = stream.read(HEAD_BYTES)
    except OSError:
        return ""  # reading it will say why
    if head.startswith(b"#!"):
        return "not a document"
    return "" if content_of(head) in plugins("readers") else "binary"


def _is_ignored(path: Path, is_folder: bool, rules: _Rules) -> bool:
    name = Path(os.path.abspath(path)).as_posix() + "/" * is_folder  # noqa: PTH100
    for folder, spec in reversed(rules):
        verdict = spec.check_file(name.removeprefix(folder).lstrip("/")).include
        if verdict is not None:
            return verdict
    return False


def _rules_in(folder: Path) -> _Rules:
    try:
        lines = (folder / ".gitignore").read_text("utf-8-sig", "replace").splitlines()
    except OSError:
        return []
    from pathspec import GitIgnoreSpec

    patterns: list[Any] = []
    for line in lines:
        try:
            patterns += GitIgnoreSpec.from_lines([line]).patterns
        except ValueError:
            continue  # git passes over a malformed pattern too
    return [(Path(os.path.abspath(folder)).as_posix(), GitIgnoreSpec(patterns))]  # noqa: PTH100


def _rules_above(folder: Path) -> _Rules:
    """The rules of the repository around `folder`, unless they ignore it: it was asked for."""
    folder = Path(os.path.abspath(folder))  # noqa: PTH100
    chain = [folder, *folder.parents]
    top = next((at for at, above in enumerate(chain) if (above / ".git").exists()), 0)
    rules = [rule for above in reversed(chain[1 : top + 1]) for rule in _rules_in(above)]
    return [] if _is_ignored(folder, True, rules) else rules
