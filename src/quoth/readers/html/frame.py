"""Tells which elements need not be read. A site's frame is most of its page."""

from enum import Enum, auto

from selectolax.lexbor import LexborNode

from quoth.readers.html.inline import Attributes, is_hidden
from quoth.readers.html.names import Role, role_of

_PARAGRAPHS = 4  # with this many, what is named like a margin may be the text
_PARAGRAPH = 60  # characters
_MENU_LINKS = 5
_MENU_LINKED = 0.95  # of a list's characters
_FRAME_IDS = ("footer", "sidebar")
_SUSPECTS = (Role.FOREIGN, Role.MARGIN)
_OUTRANK_HIDING = (Role.RECIPE, Role.INGREDIENTS, Role.FOREIGN, Role.UNSEEN, Role.NAVIGATION)


class Mode(Enum):
    FRAGMENT = auto()  # all of it is text
    MANUAL = auto()  # its class names are those of a documentation tool
    SITE = auto()  # its class names are hints
    WHOLE_SITE = auto()  # the same, but what they hint is boilerplate is read too


def role_in(attributes: Attributes, tag: str, tag_role: Role, guess: bool) -> Role:
    name = attributes.get("id") if guess else None
    role = role_of(attributes.get("class"), attributes.get("role"), name, guess)
    if not role and tag == "div" and attributes.get("id") in _FRAME_IDS:
        # A manual's sections are named after their topics, whatever those are.
        role = role if "sect" in (attributes.get("class") or "") else Role.FOREIGN
    if not role or (tag_role and tag_role is Role.NAVIGATION):
        role = tag_role
    if ("style" in attributes or "hidden" in attributes) and is_hidden(attributes):
        # Tabs and "read more" hide real text, so on a site this is only a hint.
        return role if role in _OUTRANK_HIDING else Role.MARGIN if guess else Role.UNSEEN
    return role


def is_skipped(node: LexborNode, role: Role, mode: Mode) -> bool:
    if role is Role.NAVIGATION:
        # An unclosed <nav> holds all that follows it.
        return sum([len(p.text()) > _PARAGRAPH for p in node.css("p:not(li p)")]) < _PARAGRAPHS
    if role not in _SUSPECTS or mode in (Mode.FRAGMENT, Mode.WHOLE_SITE):
        return role is Role.UNSEEN
    if node.css_first("h1, main"):
        return False
    return role is Role.FOREIGN or len(node.css("p, br, article")) < _PARAGRAPHS


def is_menu(node: LexborNode) -> bool:
    links = node.css("a[href]")
    if len(links) < _MENU_LINKS:
        return False
    linked = sum([len(link.text(strip=True)) for link in links])
    return linked >= _MENU_LINKED * len(node.text(strip=True))
