"""Whether a name or a document suits the globs and phrases that a user gave."""

from collections.abc import Iterable, Sequence
from fnmatch import fnmatchcase

from quoth.document import Document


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


def is_within(document: Document, globs: Sequence[str]) -> bool:
    """Whether a glob matches the document's path, address or id. No glob lets all pass."""
    names = filter(None, (document.path, document.url, document.id))
    return not globs or any(matches(name, globs) for name in names)


def has_phrases(documents: Iterable[Document], phrases: Sequence[str]) -> bool:
    """Whether each phrase is in a title or a text, in any case and spacing."""
    if not phrases:
        return True
    text = _evened(" ".join(f"{document.title} {document.text}" for document in documents))
    return all(_evened(phrase) in text for phrase in phrases)


def _evened(text: str) -> str:
    return " ".join(text.lower().split())
