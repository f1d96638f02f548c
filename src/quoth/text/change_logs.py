"""Tells release notes from the rest: they mention everything and explain little."""

import re

from quoth.document import Document

CHANGE_LOG = re.compile(
    r"release[ -]?notes|change ?log|what.?s ?new|\bnews\b|\brelease[ -]\d|relnotes", re.IGNORECASE
)


def is_change_log(document: Document) -> bool:
    return bool(CHANGE_LOG.search(f"{document.title} {document.id[-40:]}"))
