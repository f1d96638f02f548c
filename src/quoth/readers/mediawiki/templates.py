"""The words that common templates put into a sentence. A dump does not expand them."""

import calendar
import re

# Stands where a template was dropped, until the sentence around it can be judged.
HOLE = "\x00"

_TEXT_IS_FIRST = re.compile(
    "nowrap|nobr|small|smaller|big|large|nihongo|math|mvar|abbr|sic|sc|smallcaps|em|strong|var"
    "|code|samp|kbd|ill|interlanguage link|flag|flagcountry|nq|vanchor|angbr|angle bracket"
    "|ipa|unicode|nts|dts|vr|key ?press|tooltip|lang-.*"
)
_TEXT_IS_LAST = frozenset(
    {"lang", "transl", "transliteration", "script", "rtl-lang", "native name"}
)
_CONSTANTS = {
    "ndash": "–", "mdash": "—", "snd": " – ", "spnd": " – ", "spaced ndash": " – ",
    "mdashb": "—", "nbsp": " ", "'": "&#39;", "'s": "&#39;s", "!": "&#124;", "=": "&#61;",
    "pi": "π", "·": " · ", "dot": " · ", "eqm": "⇌", "co2": "CO2",
}  # fmt: skip
_PREFIXES = {"circa": "c. ", "c.": "c. ", "us$": "US$", "usd": "US$", "isbn": "ISBN "}
# Footnotes and editors' remarks: nothing is missing where they stood.
_SILENT = re.compile(
    r"cit(e|ation)|cn$|fact$|sfn|efn|ref|rp$|r$|harv|note|anchor|clarif|dubious|dead link"
    r"|who|when$|which|by whom|page needed|verif|failed|update|better|#tag"
)
_RANGES = frozenset({"-", "–", "to", "and", "or", "by", "x", "×", "to(-)", "and(-)"})
_UNITS = {"C": "°C", "F": "°F", "km2": "km²", "m2": "m²", "m3": "m³", "sqmi": "sq mi"}
_DATE = re.compile(r"(birth|death|start|end)[ -]date( and age)?|bda|dda")
_NAMED = re.compile(r"\s*([\w -]{1,40})=(.*)", re.DOTALL)


def expand(source: str) -> str:
    """What `{{source}}` prints in running text: its words, nothing, or a HOLE."""
    name, *fields = source.split("|")
    name = name.strip().lower().replace("_", " ")
    if name in _CONSTANTS:
        return _CONSTANTS[name]
    if name.startswith("formatnum:"):
        return name.partition(":")[2]
    if _SILENT.match(name):
        return ""
    values = []
    for field in fields:
        named = _NAMED.fullmatch(field)
        if not named or named[1].strip() in ("1", "2", "text", "quote"):
            values.append((named[2] if named else field).strip())
    if name in _PREFIXES:
        return _PREFIXES[name] + "".join(values[:1])
    return _words(name, values, source) if values else HOLE


def _words(name: str, values: list[str], source: str) -> str:
    if _TEXT_IS_FIRST.fullmatch(name):
        return values[0]
    if name in _TEXT_IS_LAST:
        return values[-1]
    if name in ("convert", "cvt"):
        return _measure(values)
    if name in ("chem", "val", "e"):
        return ("×10^" if name == "e" else "") + "".join(values) + _unit(source)
    if name in ("frac", "sfrac"):
        return " ".join([*values[:-2], "/".join(["1", *values][-2:])])
    if name == "as of":
        return ("as of " if "lc=" in source else "As of ") + _date(values)
    if name in ("quote", "blockquote", "quotation", "cquote", "bquote"):
        return f"\n\n{values[0]}\n\n"
    return _date(values) if _DATE.fullmatch(name) else HOLE


def _unit(source: str) -> str:
    """The power of ten and the unit that `{{val}}` takes by name."""
    named = dict(field.strip().partition("=")[::2] for field in source.split("|"))
    power = f"×10^{named['e']}" if named.get("e") else ""
    return f"{power} {named.get('u', named.get('ul', ''))}".rstrip()


def _measure(values: list[str]) -> str:
    """The amount as its author gave it, without the conversion."""
    end = 1
    while end + 1 < len(values) and values[end] in _RANGES:
        end += 2
    # Feet and inches, or pounds and ounces.
    if len(values) > end + 2 and values[end + 1].replace(".", "").isdecimal():
        end += 2
    words = [value.removesuffix("(-)") for value in values[: end + 1]]
    return (
        " ".join(_UNITS.get(word, word) for word in words).replace(" - ", "–").replace(" – ", "–")
    )


def _date(values: list[str]) -> str:
    year, month, day = [*values, "", ""][:3]
    if month.isdecimal() and len(month) <= 2 and 1 <= int(month) <= 12:
        month = calendar.month_name[int(month)]
    return " ".join(filter(None, (day.lstrip("0"), month, year)))
