"""What a page says about itself."""

import re

from selectolax.lexbor import LexborHTMLParser

_FIELDS = {
    "og:title": "title",
    "author": "author",
    "article:published_time": "date",
    "datepublished": "date",
    "dc.date": "date",
    "date": "date",
    "generator": "generator",
}
_DATE = re.compile(r"\d{4}-\d\d-\d\d(?:T\d\d:\d\d(?::\d\d)?(?:Z|[+-]\d\d:\d\d)?(?=$))?")
_MANUAL_MAKERS = re.compile(
    r"docutils|sphinx|docbook|asciidoc|publican|mkdocs|docusaurus|doxygen|makeinfo|texi2|pandoc"
    r"|rustdoc|javadoc|mdbook|groff",
    re.IGNORECASE,
)
_MANUAL_SIGNS = ("documentation_options.js", 'itemprop="softwareHelp"', 'class="navheader"')
_HEAD = 20_000  # characters


def describe(tree: LexborHTMLParser, html: str) -> tuple[dict[str, str], bool]:
    """The page's title, author and date, and whether a documentation tool made it."""
    found: dict[str, str] = {}
    if head := tree.head:
        for node in head.iter():
            if node.tag == "meta":
                attributes = node.attributes
                name = attributes.get("name") or attributes.get("property") or ""
                if field := _FIELDS.get((name or attributes.get("itemprop") or "").lower()):
                    found.setdefault(field, " ".join((attributes.get("content") or "").split()))
            elif node.tag == "title":
                found.setdefault("title", " ".join(node.text().split()))
    date = _DATE.match(found.pop("date", ""))
    found["date"] = date[0] if date else ""
    is_manual = bool(_MANUAL_MAKERS.search(found.pop("generator", ""))) or any(
        html.find(sign, 0, _HEAD) >= 0 for sign in _MANUAL_SIGNS
    )
    return found, is_manual
