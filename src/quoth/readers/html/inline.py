"""Walks the inline markup of a page. `structure` adds the elements that make blocks."""

import re
from collections.abc import Callable
from typing import Any, ClassVar

from selectolax.lexbor import LexborNode

from quoth.document import MarkKind
from quoth.readers.html import names
from quoth.readers.html.names import Role
from quoth.readers.html.pieces import Run

Attributes = dict[str, str | None]

# Pages nest a few dozen elements deep. Past this depth their words are kept without structure.
MAX_DEPTH = 150
_HIDING_STYLE = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)
_NOTE_MARK = re.compile(r"\[[\w ?]{1,25}\]|[\d*†‡]{1,3}")
_LINK_SIGNS = frozenset(["¶", "#", "§", "🔗", "↩", "↩︎", "^", "↑", "[edit]", "[source]", "TOC"])


def is_hidden(attributes: Attributes) -> bool:
    if "hidden" in attributes:
        return attributes["hidden"] != "until-found"
    style = attributes.get("style")
    return style is not None and _HIDING_STYLE.search(style) is not None


class InlineWalker:
    handlers: ClassVar[dict[str, Callable[[Any, LexborNode, str], None]]]

    def __init__(self) -> None:
        self.run = Run()
        self.depth = 0
        self.anchor = ""  # the last id seen since the last block
        self.last_name = (
            "",
            0,
        )  # of an <a name> in the running text, and how many parts precede it
        self.permalink = ""
        self.flat = False  # inside a heading or a term, which is one block whatever it holds

    def children(self, node: LexborNode) -> None:
        parts = self.run.parts
        if self.depth > MAX_DEPTH:
            node.strip_tags(["script", "style"], recursive=True)
            parts.append(node.text(separator=" "))
            return
        self.depth += 1
        handlers = self.handlers
        for child in node.iter(include_text=True):
            tag: Any = child.tag
            if tag == "-text":
                text: Any = child.text_content
                if parts or not text.isspace():
                    parts.append(text)
            elif tag in handlers:
                handlers[tag](self, child, tag)
            elif tag not in names.UNSEEN_TAGS:
                self.span(child, tag)
        self.depth -= 1

    def span(self, node: LexborNode, tag: str) -> None:
        kind = names.MARK_TAGS.get(tag)
        if attributes := node.attributes:
            classes = attributes.get("class") or ""
            if names.exact_role(classes) is Role.UNSEEN or is_hidden(attributes):
                return
            if "id" in attributes:
                self.anchor = self.anchor or attributes["id"] or ""
            if self.flat and classes.startswith(("sig-", "property")):
                self.run.parts.append(node.text())  # a signature: many spans, nothing to mark
                return
            if classes in ("switchinline", "switch"):
                self.switch(node)
                return
            kind = kind or names.MARK_CLASSES.get(classes)
        if kind:
            self.marked(node, kind)
        else:
            self.children(node)

    def marked(self, node: LexborNode, kind: MarkKind, target: str = "") -> None:
        only = node.first_child
        if only is not None and only.next is None and (text := only.text_content):
            self.run.add(text, kind, target)
        else:
            self.run.open(kind, target)
            self.children(node)
            self.run.close()

    def switch(self, node: LexborNode) -> None:
        """LibreOffice's help hides a wording for each system and program; a script shows one."""
        cases = [case for case in node.iter() if case.text().strip()]
        cases.sort(key=lambda case: not (case.id or "").startswith("default"))
        if shown := [case for case in cases if not (case.id or "").startswith("MAC")]:
            self.children(shown[0])

    def code(self, node: LexborNode, tag: str) -> None:
        text = node.text()
        if "\n" in text and node.css_first("pre"):
            self.children(node)
        else:
            self.run.add(text, "code")

    def link(self, node: LexborNode, tag: str) -> None:
        attributes = node.attributes
        target = attributes.get("href")
        classes = attributes.get("class") or ""
        if not target:
            if not (self.anchor and classes == "indexterm") and (self.flat or not self.anchor):
                self.anchor = attributes.get("id") or attributes.get("name") or self.anchor
            if self.run.parts and classes != "indexterm" and not self.flat:
                self.last_name = attributes.get("name") or "", len(self.run.parts)
            self.children(node)
        elif names.exact_role(classes) is Role.UNSEEN or (
            target[0] == "#" and node.text().strip() in _LINK_SIGNS
        ):
            self.permalink = self.permalink or (target[1:] if target[0] == "#" else "")
        elif classes != "footnote" and not is_hidden(attributes):
            if self.flat and target[0] == "#":
                self.children(node)  # a heading that links to itself or to its contents entry
            else:
                self.marked(node, "link", target)

    def superscript(self, node: LexborNode, tag: str) -> None:
        text = node.text().strip()
        if _NOTE_MARK.fullmatch(text) and (text[0] == "[" or node.css_first("a")):
            return
        if text.lstrip("-−").isdecimal() and self.run.parts and self.run.parts[-1][-1:].isdigit():
            # Without this, 2 to the 31st would read as 231.
            is_fraction = node.next is not None and node.next.text()[:1] in ("/", "⁄")
            self.run.parts.append(" " if is_fraction else "^")
        self.span(node, tag)

    def button(self, node: LexborNode, tag: str) -> None:
        """A button's label is no text, unless it is a heading that unfolds its section."""
        if self.flat or node.css_first("h2, h3, h4, p"):
            self.children(node)

    def keyword(self, node: LexborNode, tag: str) -> None:
        attributes = node.attributes
        if attributes.get("itemprop") == "keywords" and (entry := attributes.get("content")):
            self.run.add("", "index", entry)

    def quotation(self, node: LexborNode, tag: str) -> None:
        self.run.parts.append("“")
        self.children(node)
        self.run.parts.append("”")
