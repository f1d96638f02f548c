"""Inline markup and roles, as HTML."""

import re
from html import escape

_SPAN = 600  # characters: longer markup is taken for stray punctuation
_MARKUP = re.compile(
    rf"""\\(?P<escaped>.)
    | (?<![\w`*])(?:
        ``(?P<literal>\S(?:[^`]|`(?!`)){{0,{_SPAN}}}+`?)``
      | (?::(?P<role>[\w.+-]{{1,30}}+(?::[\w.+-]{{1,30}}+)?):|_)?
        `(?P<text>[^`]{{1,{_SPAN}}}+)`(?P<link>__?)?
      | \*\*(?P<strong>[^\s*][^*]{{0,{_SPAN}}}+)(?<!\s)\*\*(?!\w)
      | \*(?P<em>[^\s*](?:\\.|[^*\\]){{0,{_SPAN}}}+)(?<!\s)\*(?!\w)
      | \|(?P<name>[^\s|][^|\n]{{0,60}}+)\|_{{0,2}}
    )
    | (?P<note>[ ]?\[(?:\d+|\*|\#[\w-]*+)\]_)
    | (?<=[A-Za-z0-9\]])(?P<reference>__?)(?=[\s.,;:)]|$)""",
    re.VERBOSE | re.DOTALL,
)
_TITLED = re.compile(r"([^<]*[^\s<])\s*<([^<>]+)>", re.DOTALL)
_LINKS = ("ref", "doc", "term", "download", "numref", "any")
_TAGS = {
    **dict.fromkeys(("guilabel", "menuselection", "strong", "program", "command"), "b"),
    **dict.fromkeys(("dfn", "emphasis", "title", ""), "i"),
    **dict.fromkeys(("abbr", "sub", "sup", "math"), "span"),
}
_PREFIXES = {"pep": "PEP ", "rfc": "RFC ", "issue": "issue ", "gh": "issue "}


def inline_html(text: str, substitutions: dict[str, str]) -> str:
    parts: list[str] = []
    at = 0
    for found in _MARKUP.finditer(text):
        parts += (escape(text[at : found.start()], False), _element(found, substitutions))
        at = found.end()
    parts.append(escape(text[at:], False))
    return "".join(parts)


def _element(found: re.Match[str], substitutions: dict[str, str]) -> str:
    if found["text"]:
        return _role("ref" if found["link"] else found["role"] or "", found["text"])
    group = found.lastgroup or ""
    content = escape(found[group], False)
    match group:
        case "escaped":
            return content.strip(" ")
        case "literal":
            return f"<code>{content}</code>"
        case "strong" | "em":
            words = re.sub(r"\\(.)", r"\1", content)
            return f"<{group}>{words}</{group}>"
        case "name":
            return substitutions.get(found[group], escape(found[0], False))
        case "reference":
            # `__init__` and `FOO_` end like references too.
            word = found.string[max(0, found.start() - 40) : found.start()].split()[-1]
            return content if "_" in word or word.isupper() else ""
    return ""


def _role(role: str, text: str) -> str:
    role = role.rpartition(":")[2]
    breaks = text.count("\n")
    titled = _TITLED.fullmatch(text) if text.endswith(">") and role else None
    text, target = titled.groups() if titled else (text.lstrip("!"), text)
    if role in _LINKS:
        html = f'<a href="{escape(target)}">{escape(text.strip("<>"), False)}</a>'
    elif role in _PREFIXES:
        html = escape(text if titled else _PREFIXES[role] + text, False)
    else:
        if text.startswith("~") and role not in ("file", "samp", ""):
            text = text[1:].rpartition(".")[2]
        if role in ("func", "meth") and not titled and not text.endswith(")"):
            text = text.lstrip(".") + "()"
        if role == "menuselection":
            text = text.replace("-->", "‣")
        tag = _TAGS.get(role, "code")
        html = f"<{tag}>{escape(text, False)}</{tag}>"
    return html + "\n" * (breaks - text.count("\n"))  # later lines count on every break
