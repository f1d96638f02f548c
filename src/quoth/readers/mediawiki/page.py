"""A wiki page as a document."""

from typing import Any
from urllib.parse import quote, unquote

from msgspec.structs import replace

from quoth.document import Document
from quoth.readers import html
from quoth.readers.mediawiki.wikitext import Wikitext


def page_url(articles: str, title: str) -> str:
    """`articles` is what stands before a title in an address: "https://example.org/wiki/"."""
    return articles and articles + quote(title.replace(" ", "_"), safe="/:(),!*;@$")


def from_wikitext(source: str, converter: Wikitext, **fields: Any) -> Document:
    """`fields` are `Document`'s. A link's target is the linked title."""
    page = html.parse(converter.to_html(source), fragment=True, **fields)
    marks = tuple(
        replace(m, target=unquote(m.target)) if "%" in m.target else m for m in page.marks
    )
    return replace(page, marks=marks, tags=tuple(dict.fromkeys(converter.categories)))
