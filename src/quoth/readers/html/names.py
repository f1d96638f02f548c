"""What the names of tags, classes and ids say about an element."""

import re
from enum import IntEnum, auto
from functools import lru_cache

from quoth.document import MarkKind, Notice


class Role(IntEnum):
    NONE = 0
    UNSEEN = auto()  # not shown, or not words: a permalink, a footnote mark, an edit link
    NAVIGATION = auto()
    FOREIGN = auto()  # of the site, not of this page: comments, consent, other stories
    MARGIN = auto()  # usually beside the text, but sometimes a name for the whole layout
    CONTENT = auto()
    RECIPE = auto()
    INGREDIENTS = auto()
    BOX = auto()  # a titled digression
    TITLE = auto()
    PICTURE = auto()  # any text in it describes the picture
    RUBRIC = auto()
    SIGNATURE = auto()
    REPLY = auto()  # a forum's quotation of another post, or a signature
    NOTE = auto()
    WARNING = auto()
    DEPRECATED = auto()
    VERSION = auto()


NOTICES: dict[Role, Notice] = {
    Role.NOTE: "note",
    Role.WARNING: "warning",
    Role.DEPRECATED: "deprecated",
    Role.VERSION: "version",
}


def _each(names: str, value: object) -> dict:
    return dict.fromkeys(names.split(), value)


CITED = "data-cited"  # on a post's blockquote that quotes no other post
UNSEEN_TAGS = frozenset(
    "script style noscript template svg canvas iframe object embed video audio select textarea"
    " input img picture source link head title map rt rp annotation annotation-xml datalist"
    " -comment".split()
)
CONTAINER_TAGS: dict[str, Role] = {
    **_each("div section form fieldset details center address figure hgroup body", Role.NONE),
    **_each("table thead tbody tfoot legend hr", Role.NONE),
    **_each("main article", Role.CONTENT),
    **_each("aside header", Role.MARGIN),
    **_each("footer dialog", Role.FOREIGN),
    "nav": Role.NAVIGATION,
}
MARK_TAGS: dict[str, MarkKind] = {
    **_each("code tt kbd samp", "code"),
    **_each("b strong", "strong"),
    **_each("i em dfn var", "emphasis"),
}
MARK_CLASSES: dict[str, MarkKind] = {
    **_each("guilabel guimenu guisubmenu guimenuitem guibutton menuselection", "strong"),
    **_each("menuitem emph", "strong"),
    **_each("literal input keycode keycap", "code"),
}
ARIA_ROLES: dict[str, Role] = {
    **_each("navigation menu menubar search toolbar tooltip doc-toc", Role.NAVIGATION),
    **_each("contentinfo dialog alertdialog", Role.FOREIGN),
    **_each("banner complementary", Role.MARGIN),
    **_each("doc-noteref doc-backlink", Role.UNSEEN),
    **_each("main note doc-footnote", Role.CONTENT),
}

# Whole class names, as documentation tools, wikis and forums write them. The first match counts.
_CLASSES: dict[str, Role] = {
    **_each(
        "headerlink hash-link anchorjs-link header-anchor viewcode-link linenos lineno"
        " mw-editsection editsection mw-cite-backlink mw-jump-link mw-jump noprint"
        " footnote-reference footnote-ref footnote-backref fn-backref backrefs footnoteref"
        " sr-only visually-hidden visuallyhidden screen-reader-text screen-reader-only"
        " skip-link copybtn noteicon katex-html mwe-math-mathml-a11y",
        Role.UNSEEN,
    ),
    **_each(
        "toc toctree-wrapper navheader navfooter docnav sphinxsidebar navbox catlinks"
        " vertical-navbox printfooter hatnote reflist references ambox sistersitebox",
        Role.NAVIGATION,
    ),
    **_each("footer tagline", Role.FOREIGN),
    **_each("deprecated deprecated-removed versionremoved", Role.DEPRECATED),
    **_each("versionadded versionchanged", Role.VERSION),
    **_each(
        "warning caution danger important attention alert-warning alert-danger"
        " markdown-alert-warning markdown-alert-caution",
        Role.WARNING,
    ),
    **_each("note tip hint admonition admonitionblock callout markdown-alert", Role.NOTE),
    **_each("title admonition-title markdown-alert-title sidebar-title topic-title", Role.TITLE),
    **_each("mediaobject", Role.PICTURE),
    **_each("rubric bridgehead", Role.RUBRIC),
    **_each("func_signature column_definition role_table_entry hdlist1", Role.SIGNATURE),
    **_each("sidebarblock topic", Role.BOX),
    **_each("footnote-list", Role.CONTENT),
    **_each("quote gmail_quote bbcode_quote bbcodeblock--quote signature", Role.REPLY),
}
_RANKS = {name: rank for rank, name in enumerate(_CLASSES)}

# Words within class names and ids, as sites write them.
_HINTS = {
    Role.FOREIGN: r"comments?|commentlist|disqus|respond|reviews?|cookies?|consent|gdpr|footer"
    r"|related\w*|recommend\w+|newsletters?|subscri\w+|sign-?up|outbrain|taboola|popular"
    r"|trending|breadcrumbs?|copyright|author-(?:bio|box|info)|bio|modal|popup|more-stories",
    Role.INGREDIENTS: r"ingredients?",
    Role.RECIPE: r"instructions?|directions|preparation|steps|recipe-(?:method|step|card)",
    Role.MARGIN: r"sidebar|side-bar|rail|widget|nav|navbar|navigation|menu|banner|masthead"
    r"|share|sharing|sharedaddy|social|ads?|advert\w*|sponsor\w*|promo\w*|byline|meta|tags"
    r"|pagination|pager|toolbar|login|credits?|caption|gallery|teaser|cta|dateline|timestamp",
    Role.CONTENT: r"(?:article|entry|post|story|main)-*(?:body|content|text)",
}
_WORDS = [(role, re.compile(rf"(?<![a-z])(?:{words})(?![a-z])")) for role, words in _HINTS.items()]
_ANY_WORD = re.compile(rf"(?<![a-z])(?:{'|'.join(_HINTS.values())})(?![a-z])")
# "has-comments", "tag-social" and "no-sidebar" describe something else than the element itself.
_MODIFIER = re.compile(r"(?:has|no|with|without|is|tag|category|topic|format|js-has)-|.*[:\[]")
_WORD_BREAK = re.compile(r"(?<=[a-z])(?=[A-Z])|_")


@lru_cache(maxsize=8192)
def exact_role(classes: str) -> Role:
    if classes.startswith("contents") and "topic" in classes:
        return Role.NAVIGATION  # Docutils'; "contents" alone is Doxygen's name for the text
    known = [name for name in classes.lower().split() if name in _CLASSES]
    return _CLASSES[min(known, key=_RANKS.__getitem__)] if known else Role.NONE


@lru_cache(maxsize=8192)
def role_of(classes: str | None, aria: str | None, name: str | None, guess: bool) -> Role:
    """The role of an element with this `class`, `role` and `id`."""
    role = exact_role(classes or "")
    if guess and role is Role.BOX:
        role = Role.NONE
    if role is Role.NONE:
        role = ARIA_ROLES.get(aria or "", role)
    if role is Role.NONE and guess:
        return hinted_role(f"{classes or ''} {name or ''}")
    return Role.BOX if classes == "sidebar" else role


def hinted_role(names: str) -> Role:
    """A guess from the words in classes or an id, for pages whose makers we do not know."""
    split = _WORD_BREAK.sub("-", names[:400]).lower().split()
    rank = min(map(_hint_rank, split), default=len(_WORDS))
    return _WORDS[rank][0] if rank < len(_WORDS) else Role.NONE


@lru_cache(maxsize=8192)
def _hint_rank(name: str) -> int:
    if _MODIFIER.match(name) or not _ANY_WORD.search(name):
        return len(_WORDS)
    return next(rank for rank, (_, pattern) in enumerate(_WORDS) if pattern.search(name))
