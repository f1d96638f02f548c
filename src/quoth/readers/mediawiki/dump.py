"""The articles of an XML dump or of Special:Export, each in its latest revision."""

import re
import sqlite3
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from xml.etree.ElementTree import Element

from quoth.document import Document
from quoth.readers.file import File
from quoth.readers.mediawiki.page import from_wikitext, page_url
from quoth.readers.mediawiki.wikitext import Wikitext
from quoth.readers.spool import spool
from quoth.readers.xml_stream import elements, local

# Articles, help pages, and the even numbers from 100 in which a wiki keeps content of its own.
_ARTICLES, _HELP, _FIRST_CUSTOM = 0, 12, 100
_MACHINERY = frozenset({"portal", "draft", "module", "timedtext", "gadget", "topic", "book"})
_REDIRECT = re.compile(r"\s*#REDIRECT\s*:?\s*\[\[([^\]|]{1,255})", re.IGNORECASE)
_ALIASES = "SELECT title FROM redirects WHERE target = ?"
_LANGUAGE = "{http://www.w3.org/XML/1998/namespace}lang"


@dataclass
class _Wiki:
    articles: str = ""
    language: str = ""
    file_prefix: str = "file"
    category_prefix: str = "category"


def read(file: File) -> Iterator[Document]:
    # A redirect may come long after its article, so articles wait in a temporary database.
    with spool(file.name) as database:
        wiki = _load(database, file)
        pages = (
            (*page, tuple(alias for (alias,) in database.execute(_ALIASES, page[:1])))
            for page in database.execute("SELECT * FROM pages ORDER BY rowid")
        )
        yield from file.spread(partial(_document, file.name, wiki), pages)


def _document(name: str, wiki: _Wiki, page: tuple[str, str, bytes, tuple[str, ...]]) -> Document:
    title, date, packed, aliases = page
    url = page_url(wiki.articles, title)
    return from_wikitext(
        zlib.decompress(packed).decode(),
        Wikitext(wiki.file_prefix, wiki.category_prefix),
        id=url or f"{name}#{title}",
        url=url,
        path=name,
        title=title,
        date=date,
        language=wiki.language,
        aliases=aliases,
    )


def _load(database: sqlite3.Connection, file: File) -> _Wiki:
    database.executescript(
        "CREATE TABLE pages (title UNIQUE, date, source); CREATE TABLE redirects (target, title);"
    )
    wiki = _Wiki()
    for root, element in elements(file.name, file.stream):
        if local(element.tag) == "siteinfo":
            wiki = _describe(root, element)
        elif local(element.tag) == "page":
            _store(database, element)
    database.execute("CREATE INDEX targets ON redirects (target)")
    return wiki


def _describe(root: Element, site: Element) -> _Wiki:
    names = {n.get("key"): (n.text or "").lower() for n in site.iterfind(".//{*}namespace")}
    main_page = site.findtext("{*}base", "").strip()
    language = root.get(_LANGUAGE, "").partition("-")[0]
    return _Wiki(
        articles=re.sub(r"[^/=]*$", "", main_page[:500]),
        language=language if len(language) == 2 else "",
        file_prefix=names.get("6", "file"),
        category_prefix=names.get("14", "category"),
    )


def _store(database: sqlite3.Connection, page: Element) -> None:
    title, revisions = page.findtext("{*}title", ""), page.findall("{*}revision")
    if not revisions or not _is_content(page.findtext("{*}ns", "").strip() or "0", title):
        return
    revision = max(reversed(revisions), key=lambda found: found.findtext("{*}timestamp", ""))
    source = revision.findtext("{*}text", "")
    redirect, typed = page.find("{*}redirect"), _REDIRECT.match(source)
    if redirect is not None or typed:
        target = typed[1] if typed else ""
        # A redirect to a section names a part of the article, so it keeps a target that none has.
        if redirect is not None and "#" not in target:
            target = redirect.get("title", target)
        database.execute("INSERT INTO redirects VALUES (?, ?)", (target, title))
    elif source and revision.findtext("{*}model", "wikitext") == "wikitext":
        row = title, revision.findtext("{*}timestamp", ""), zlib.compress(source.encode(), 1)
        database.execute("INSERT OR REPLACE INTO pages VALUES (?, ?, ?)", row)


def _is_content(key: str, title: str) -> bool:
    namespace = int(key[:9]) if key.isdecimal() else -1
    custom = namespace >= _FIRST_CUSTOM and namespace % 2 == 0
    return namespace in (_ARTICLES, _HELP) or (
        custom and title.partition(":")[0].lower() not in _MACHINERY
    )
