"""Replies of the Action API's `action=query`: extracts, revisions' wikitext and search results."""

import re
from collections.abc import Iterator
from html import escape
from typing import Any

from msgspec import Struct, field
from msgspec.structs import replace

from quoth.document import Document
from quoth.errors import ReadError
from quoth.readers import html
from quoth.readers.mediawiki.page import from_wikitext, page_url
from quoth.readers.mediawiki.wikitext import Wikitext
from quoth.readers.shapes import shaped

_HTML = re.compile(r"\s*<(?:p|h\d|ul|ol|dl|link|div|!--)[\s>]")
# A plain extract spells a formula twice: sign by sign on indented lines, and then in TeX.
_FORMULA = re.compile(r"(?:\n {2}[^\n]*)+\n?")
_TEX = re.compile(r"\{\\(?:display|text)style ([^\n]{0,2000})\}")
_INERT = {ord(char): f"&#{ord(char)};" for char in "[]{}|'*#_"}


class _Revision(Struct):
    content: str = ""
    old_content: str = field(default="", name="*")  # format version 1
    slots: "dict[str, _Revision]" = {}


class _Category(Struct):
    title: str


class _Page(Struct):
    """A page or a search result."""

    title: str = ""
    index: int = 0
    missing: bool | str = False  # "" in format version 1
    invalid: bool | str = False
    extract: str | None = None
    revisions: list[_Revision] | None = None
    snippet: str = ""
    canonicalurl: str = ""
    fullurl: str = ""
    timestamp: str = ""
    touched: str = ""
    categories: list[_Category] = []


class _Redirect(Struct):
    source: str = field(name="from")
    to: str


class _Query(Struct):
    pages: list[_Page] | dict[str, _Page] = []
    search: list[_Page] = []
    redirects: list[_Redirect] = []


class _Reply(Struct):
    query: _Query


def matches(reply: Any) -> bool:
    query = reply.get("query") if isinstance(reply, dict) else None
    return isinstance(query, dict) and ("pages" in query or "search" in query)


def documents(reply: Any, name: str, articles: str = "") -> Iterator[Document]:
    """The pages of a reply in either format version.

    `articles` is what stands before a title in the wiki's addresses. Without it, and without
    `inprop=url` in the request, pages have no address and are named after `name`.
    """
    query = shaped(reply, _Reply).query
    pages = query.pages.values() if isinstance(query.pages, dict) else query.pages
    present = [page for page in pages if page.missing is False and page.invalid is False]
    if present and all(page.extract is None and page.revisions is None for page in present):
        raise ReadError(f"{name}: holds no text of pages; ask the API with prop=extracts")
    aliases: dict[str, list[str]] = {}
    for redirect in query.redirects:
        aliases.setdefault(redirect.to, []).append(redirect.source)
    seen = set()
    for page in sorted(present, key=lambda page: page.index) + query.search:
        title, document = page.title, _content(page)
        if title in seen or not document.text:
            continue
        seen.add(title)
        url = page.canonicalurl or page.fullurl or page_url(articles, title)
        yield replace(
            document,
            id=url or f"{name}#{title}",
            url=url,
            title=title,
            date=page.timestamp or page.touched,
            tags=tuple(c.title.partition(":")[2] for c in page.categories) or document.tags,
            aliases=tuple(aliases.get(title, ())),
        )


def _tex(indented: re.Match) -> str:
    formula = _TEX.search(indented[0])
    return formula[1] if formula else indented[0]


def _content(page: _Page) -> Document:
    extract = page.extract or ""
    if _HTML.match(extract):
        return html.parse(extract, fragment=True)
    if not extract and (snippet := page.snippet.strip()):
        # A snippet is cut anywhere, and must not pass for whole sentences.
        before, after = "… " * snippet[0].islower(), " …" * (not snippet.endswith("."))
        return html.parse(before + snippet + after, fragment=True)
    if extract:
        # Plain text has a paragraph a line, and its headings are still wikitext.
        lines = _FORMULA.sub(_tex, extract).split("\n")
        inert = (escape(line.strip(), quote=False).translate(_INERT) for line in lines)
        return from_wikitext("\n\n".join(inert), Wikitext())
    revision = (page.revisions or [_Revision()])[0]
    main = revision.slots.get("main", revision)
    return from_wikitext(main.content or main.old_content, Wikitext())
