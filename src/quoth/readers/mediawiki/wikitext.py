"""Turns wikitext into HTML in a few linear passes, keeping only what a reader of the page reads."""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from urllib.parse import quote

from quoth.readers.mediawiki.templates import HOLE, expand

MAX_NESTING = 40  # of templates and links; MediaWiki's own limit is no higher in practice

_VERBATIM = {"nowiki": "span", "pre": "pre", "source": "pre", "syntaxhighlight": "pre"}
_VERBATIM |= {"math": "code", "chem": "code", "ce": "code"}
_DROPPED = "ref|references|gallery|timeline|imagemap|score|graph|mapframe|includeonly|templatedata"
_OPENING = re.compile(rf"<!--|<({_DROPPED}|{'|'.join(_VERBATIM)})\b([^<>]*)>", re.IGNORECASE)
# Stands for the space that makes a line preformatted, as dropped markup leaves other spaces there.
_LISTING = "\x01"
_ESCAPES = {ord(char): f"&#{ord(char)};" for char in "<>[]{}|'=*#:;_!\n"} | {ord(_LISTING): " "}
_BRACKETS = re.compile(r"(\{\{|\}\}|\[\[(?!\[)|\]\][a-z]*)")
_OTHER_WIKI = re.compile(r"[a-z]{2,3}(-[a-z]+)*|simple")
_WEB_LINK = re.compile(r"\[(?:https?:|ftp:)?//[^\s\[\]]+(?: ([^\[\]\n]*))?\]")
_BOLD = re.compile(r"'''([^\n]{1,500}?)'''(?!')")
_ITALIC = re.compile(r"''([^\n]{1,500}?)''(?!')")
_SWITCH = re.compile(r"__[A-Z]{3,30}__|'{2,}")
# MediaWiki shows any other tag as text.
_NOT_A_TAG = re.compile(
    r"<(?!/?(?:a|abbr|b|big|blockquote|br|caption|center|cite|code|d[dlt]|del|div|em|font|h[1-6r]"
    r"|i|ins|kbd|li|noinclude|[ou]l|onlyinclude|p|poem|pre|q|s|samp|section|small|span|strong"
    r"|su[bp]|table|t[dhrt]|u|var|wbr)\b[^<>]*>)",
    re.IGNORECASE,
)
_BRACKETED = re.compile(rf" ?\((?=[^()\n]{{0,300}}{HOLE})([^()\n]{{1,600}})\)")
_MID_SENTENCE = re.compile(rf"(?<=[\w,>] ){HOLE}+(?= ?[\w,.;<])")
_LINE_BREAK = re.compile(r" ?<br ?/?> ?")
_LISTS = {"*": ("ul", "li"), "#": ("ol", "li"), ";": ("dl", "dt"), ":": ("div", "p")}
_BACK_MATTER = re.compile(
    "references|notes|footnotes|citations|sources|bibliography|further reading|external links"
    "|other websites|notes and references|works cited"
)


@dataclass
class Wikitext:
    """One page's conversion. The prefixes are the wiki's own names for two namespaces."""

    file_prefix: str = "file"
    category_prefix: str = "category"
    categories: list[str] = field(default_factory=list)

    def to_html(self, source: str) -> str:
        """A link's address is the linked title, percent-encoded."""
        text = self._resolve("".join(_without_tags(source.replace("\n ", "\n" + _LISTING))))
        text = _WEB_LINK.sub(lambda link: link[1] or "", text)
        text = _ITALIC.sub(r"<i>\1</i>", _BOLD.sub(r"<b>\1</b>", text))
        text = _NOT_A_TAG.sub("&lt;", _SWITCH.sub("", text))
        text = _MID_SENTENCE.sub("[…]", _BRACKETED.sub(_tidy_brackets, text))
        return "".join(_blocks(text.split("\n"))).replace(HOLE, "").replace(_LISTING, " ")

    def _resolve(self, text: str) -> str:
        """Replace templates and links, the innermost first. What is never closed stays as it is."""
        stack: list[list[str]] = [[""]]
        for index, token in enumerate(_BRACKETS.split(text)):
            opener = stack[-1][0] if index % 2 else ""
            if index % 2 and token in ("{{", "[[") and len(stack) <= MAX_NESTING:
                stack.append([token])
            elif opener == "{{" and token == "}}":
                words = expand("".join(stack.pop()[1:]).replace(_LISTING, " "))
                stack[-1].append(words)
            elif opener == "[[" and token.startswith("]]"):
                words = self._link("".join(stack.pop()[1:]), token[2:])
                stack[-1].append(words)
            else:
                stack[-1].append(token)
        return "".join(part for parts in stack for part in parts)

    def _link(self, source: str, ending: str) -> str:
        target, piped, label = source.partition("|")
        prefix, colon, rest = (part.strip() for part in target.partition(":"))
        if colon and prefix.lower() in ("category", self.category_prefix):
            self.categories.append(_title(rest))
            return ending
        if colon and prefix.lower() in ("file", "image", self.file_prefix):
            return ending
        if colon and not piped and _OTHER_WIKI.fullmatch(prefix):
            return ending
        label = (label or target.lstrip(":")).replace("|", "&#124;") + ending
        # No title holds markup. A link inside one would be encoded anew at every level.
        if "<" in target or not _title(target) or (colon and (not prefix or prefix.islower())):
            return label
        return f'<a href="{quote(_title(target), safe=" ")}">{label}</a>'


def _title(target: str) -> str:
    title = " ".join(html.unescape(target).partition("#")[0].replace("_", " ").split())
    return title[:1].upper() + title[1:]


def _without_tags(source: str) -> Iterator[str]:
    """Drop comments and footnotes, and make what verbatim tags hold inert."""
    position = 0
    unclosed: set[str] = set()
    while opening := _OPENING.search(source, position):
        yield source[position : opening.start()]
        position, name = opening.end(), (opening[1] or "").lower()
        if name in unclosed or opening[0].endswith("/>"):
            continue
        pattern = re.compile(rf"</{name}\s*>" if name else r"-->|\Z", re.IGNORECASE)
        if not (closing := pattern.search(source, position)):
            unclosed.add(name)
            continue
        if name in _VERBATIM:
            tag = "code" if "inline" in opening[2] else _VERBATIM[name]
            yield f"<{tag}>{source[position : closing.start()].translate(_ESCAPES)}</{tag}>"
        position = closing.end()
    yield source[position:]


def _tidy_brackets(bracketed: re.Match) -> str:
    """Clear away the punctuation of a dropped pronunciation: "(; born 1930)"."""
    parts = (part.replace(HOLE, "").strip(" ,") for part in bracketed[1].split(";"))
    kept = [part for part in parts if part not in ("", "or") and not part.endswith(":")]
    return f" ({'; '.join(kept)})" if kept else ""


def _blocks(lines: list[str]) -> Iterator[str]:
    opened = ""  # the markers of the open lists, or "p" or " " for a paragraph or a listing
    tables = 0
    for line in _without_back_matter(lines):
        bare = _bare(line)
        level = _heading_level(bare)
        tables += bare.lstrip(": ").startswith("{|")
        markers = "" if level or tables or not bare else _markers(line)
        yield _change(opened, markers)
        opened = markers
        if level:
            yield "</table>" * tables + f"<h{level}>{bare[level:-level].strip()}</h{level}>"
            tables = 0
        elif tables:
            yield _table_line(bare)
            tables -= bare.startswith("|}")
        elif markers.endswith(";"):
            term, _, description = line[len(markers) :].partition(" : ")
            yield f"{term}</dt><dd>{description}</dd><dt>"
        elif not bare.startswith(("|", "----")):
            ending = "\n" if markers == " " else " "
            yield line[len(markers.strip("p")) :] + ending
    yield _change(opened, "")


def _bare(line: str) -> str:
    return line.replace(HOLE, "").lstrip(_LISTING).strip()


def _markers(line: str) -> str:
    if line.startswith(_LISTING) and not line[1:].lstrip().startswith(("<", HOLE)):
        return " "
    return line[: len(line) - len(line.lstrip("*#:;"))][:MAX_NESTING] or "p"


def _change(old: str, new: str) -> str:
    """The tags that lead from one line's markers to the next line's."""
    if old == new and old in ("", "p", " "):
        return ""
    shared = max(size for size in range(min(len(old), len(new)) + 1) if old[:size] == new[:size])
    tags = _LISTS | {"p": ("div", "p"), " ": ("div", "pre")}
    parts = ["</{1}></{0}>".format(*tags[marker]) for marker in reversed(old[shared:])]
    if new and shared == len(new):
        parts.append("</{1}><{1}>".format(*tags[new[-1]]))
    return "".join(parts + ["<{}><{}>".format(*tags[marker]) for marker in new[shared:]])


def _table_line(line: str) -> str:
    for start, tag in (("{|", "<table>"), ("|}", "</table>"), ("|-", "<tr>")):
        if line.lstrip(": ").startswith(start):
            return tag
    line = _LINE_BREAK.sub("; ", line)
    if not line.startswith(("|", "!")):
        return " " + line.lstrip("*#:")
    tag = "caption" if line.startswith("|+") else "th" if line[0] == "!" else "td"
    cells = line[1 + (tag == "caption") :].replace("!!", "||").split("||")
    # What stands before a lone bar is the cell's attributes.
    return "".join(f"<{tag}>{cell.rpartition('|')[2]}" for cell in cells)


def _heading_level(line: str) -> int:
    return min(len(line) - len(line.lstrip("=")), len(line) - len(line.rstrip("=")), 6)


def _without_back_matter(lines: list[str]) -> Iterator[str]:
    """Leave out lists of sources, and headings with nothing left under them."""
    waiting: list[tuple[int, str]] = []
    skipping = 0
    for line in lines:
        bare = _bare(line)
        level = _heading_level(bare)
        if level and (not skipping or level <= skipping):
            skipping = level if _BACK_MATTER.fullmatch(bare.strip("= ").lower()) else 0
            waiting = [*(above for above in waiting if above[0] < level), (level, line)]
        elif not skipping:
            if bare.strip("*#:; "):
                yield from (heading for _, heading in waiting)
                waiting = []
            yield line
