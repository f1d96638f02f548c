"""Replies of the Action API's `action=query`: extracts, revisions' wikitext and search results."""

import re
from collections.abc import Iterator
from html import escape
from typing import Any

from msgspec.structs import replace

from quoth.document import Document
from quoth.errors import ReadError
from quoth.readers import html
from quoth.readers.mediawiki.page import from_wikitext, page_url
from quoth.readers.mediawiki.wikitext import Wikitext

_HTML = re.compile(r"\s*<(?:p|h\d|ul|ol|dl|link|div|!--)[\s>]")
# A plain extract spells a formula twice: sign by sign on indented lines, and then in TeX.
_FORMULA = re.compile(r"(?:\n {2}[^\n]*)+\n?")
_TEX = re.compile(r"\{\\(?:display|text)style ([^\n]*)\}")
_INERT = {ord(char): f"&#{ord(char)};" for char in "[]{}|'*#_"}


def matches(reply: Any) -> bool:
    query = reply.get("query") if isinstance(reply, dict) else None
    return isinstance(query, dict) and ("pages" in query or "search" in query)


def documents(reply: Any, name: str, articles: str = "") -> Iterator[Document]:
    """The pages of a reply in either format version.

    `articles` is what stands before a title in the wiki's addresses. Without it, and without
    `inprop=url` in the request, pages have no address and are named after `name`.
    """
    query = reply["query"]
    pages = query.get("pages", [])
    pages = sorted(pages.values() if isinstance(pages, dict) else pages, key=_rank)
    present = [page for page in pages if "missing" not in page and "invalid" not in page]
    if present and not any("extract" in page or "revisions" in page for page in present):
        raise ReadError(f"{name}: holds no text of pages; ask the API with prop=extracts")
    aliases: dict[str, list[str]] = {}
    for redirect in query.get("redirects", ()):
        aliases.setdefault(redirect["to"], []).append(redirect["from"])
    seen = set()
    for page in [*present, *query.get("search", ())]:
        title, document = page["title"], _content(page)
        if title in seen or not document.text:
            continue
        seen.add(title)
        url = page.get("canonicalurl") or page.get("fullurl") or page_url(articles, title)
        categories = tuple(c["title"].partition(":")[2] for c in page.get("categories", ()))
        yield replace(
            document,
            id=url or f"{name}#{title}",
            url=url,
            title=title,
            date=page.get("timestamp") or page.get("touched") or "",
            tags=categories or document.tags,
            aliases=tuple(aliases.get(title, ())),
        )


def _rank(page: Any) -> int:
    return page.get("index", 0)


def _tex(indented: re.Match) -> str:
    formula = _TEX.search(indented[0])
    return formula[1] if formula else indented[0]


def _content(page: Any) -> Document:
    extract = page.get("extract", "")
    if _HTML.match(extract):
        return html.parse(extract, fragment=True)
    if not extract and (snippet := page.get("snippet", "").strip()):
        # A snippet is cut anywhere, and must not pass for whole sentences.
        before, after = "… " * snippet[0].islower(), " …" * (not snippet.endswith("."))
        return html.parse(before + snippet + after, fragment=True)
    if extract:
        # Plain text has a paragraph a line, and its headings are still wikitext.
        lines = _FORMULA.sub(_tex, extract).split("\n")
        inert = (escape(line.strip(), quote=False).translate(_INERT) for line in lines)
        return from_wikitext("\n\n".join(inert), Wikitext())
    revision = (page.get("revisions") or [{}])[0]
    main = revision.get("slots", {}).get("main", revision)
    return from_wikitext(main.get("content") or main.get("*") or "", Wikitext())
