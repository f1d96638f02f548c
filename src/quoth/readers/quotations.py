"""Tells a quoted reply from material that a poster cites."""

import re

from selectolax.lexbor import LexborHTMLParser, LexborNode

SHINGLE = 4  # words; a quotation is another post's if half of its runs this long are there

_WORD = re.compile(r"[\u2e80-\u9fff]|[^\W\u2e80-\u9fff]+")
_BLOCKQUOTE = re.compile(r"<(/?)blockquote[^<>]*>")
ATTRIBUTION = re.compile(r"(On .{5,200}\d.{1,200}|@\S{1,60}|.{1,80}@\S{1,80}) (wrote|writes|said):")

Spoken = set[tuple[str, ...]]
"""The short runs of words that a thread has had so far."""


def keep_citations(source: str, spoken: Spoken) -> str:
    """Unwrap each blockquote that repeats no earlier post. Adds the poster's words to `spoken`."""
    tree = LexborHTMLParser(source)
    quotations = tree.css("blockquote")
    cited = [node for node in quotations if not _is_reply(node, spoken)]
    for node in cited:
        node.attrs["data-cited"] = ""
    if cited and tree.body:
        source = _rename_cited(tree.body.inner_html or "")
    for node in reversed(quotations):
        node.remove()
    note_spoken(tree.root.text(separator=" ") if tree.root else "", spoken)
    return source


def note_spoken(text: str, spoken: Spoken) -> None:
    words = _WORD.findall(text.lower())
    for size in range(2, SHINGLE + 1):
        spoken.update(_shingles(words, size))


def _rename_cited(source: str) -> str:
    """Make each flagged blockquote a plain division. `source` is well formed."""
    opened: list[bool] = []

    def rename(tag: re.Match) -> str:
        if tag[1]:
            return "</div>" if opened and opened.pop() else tag[0]
        opened.append("data-cited" in tag[0])
        return "<div>" if opened[-1] else tag[0]

    return _BLOCKQUOTE.sub(rename, source)


def _is_reply(quotation: LexborNode, spoken: Spoken) -> bool:
    parent, before = quotation.parent, quotation.prev
    if parent and (parent.tag == "blockquote" or "data-post" in parent.attributes):
        return True
    if before and not before.text().strip():
        before = before.prev
    if before and ATTRIBUTION.fullmatch(" ".join(before.text().split())):
        return True
    words = _WORD.findall(quotation.text(separator=" ").lower())
    shingles = _shingles(words, min(SHINGLE, len(words)))
    return bool(shingles) and 2 * len(shingles & spoken) >= len(shingles)


def _shingles(words: list[str], size: int) -> Spoken:
    return set(zip(*(words[start:] for start in range(size)), strict=False))
