"""Tells release notes from the rest: they mention everything and explain little."""

import re

from quoth.document import Document

CHANGE_LOG = re.compile(
    r"release[ -]?notes|change ?log|what.?s ?new|\brelease[ -]\d|relnotes|\breleases[/\\]v?\d+\.\d",
    re.IGNORECASE,
)
# In lower case, such a file may be real news.
_NEWS_FILE = re.compile(r"(?:^|[/\\])(?:NEWS|HISTORY|CHANGES)(?:\.\w+){0,2}$")


def is_change_log(document: Document) -> bool:
    name = document.id[-40:]
    return bool(CHANGE_LOG.search(f"{document.title} {name}") or _NEWS_FILE.search(name))
