"""What surrounds the reporting in a news article: datelines, captions, credits and appeals."""

import re

DAYS = "monday tuesday wednesday thursday friday saturday sunday yesterday tonight"

_MONTH = r"(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]*\.?"
_DAY = rf"(?:\d\d?\s{_MONTH}(?:\s\d{{2,4}})?|{_MONTH}\s\d\d?(?:,\s\d{{4}})?)"
_PLACE = r"[A-Z][\w.'’-]{0,24}(?:[ ,/]{1,2}(?:[A-Z][\w.'’-]{0,24}|de|la|al)){0,5}"
_CAPITALS = r"[A-Z][A-Z.'’-]{2,24}(?:\s[A-Z.'’-]{2,24}){0,3}"
_DASH = r"\s{0,2}(?:--|[—–]|-(?=\s))\s{0,2}"
_AGENCY = r"\([A-Z][\w .&-]{1,24}\)"
_STAMP = rf"(?:\w{{3,6}}day,?\s)?{_DAY},?\s\d\d[.:]\d\d\s[A-Z]{{3}}\s"
_CREDIT = r"Photo(?:graph)?:\s(?:[A-Z][\w.'’-]{0,24}\s?){1,3}(?:/[A-Z]\w{1,12}){1,3}(?:\sImages)?\s"
_DATELINE = re.compile(
    rf"""(?: (?:{_PLACE}(?:,\s{_DAY})?\s?)?{_AGENCY}{_DASH}
        | (?:{_PLACE}\s)?\((?:CNN|AP|AFP|UPI|Reuters)\w{{0,8}}\)\s?
        | {_CAPITALS}(?:,\s{_PLACE})?(?:,\s{_DAY})?{_DASH}
        | {_PLACE},\s{_DAY}{_DASH}
        | {_STAMP} | {_CREDIT}
    )(?=["“'‘\[]?[A-Z\d])""",
    re.VERBOSE,
)
# A headline has no full stop, so in pasted text it runs into the dateline and the first sentence.
_AFTER_HEADLINE = re.compile(
    rf"""\s(?:{_STAMP}|{_CAPITALS},\s(?:[\w. ]{{2,20}},\s)?{_DAY}{_DASH})
    (?=["“'‘]?[A-Z][a-z ])""",
    re.VERBOSE,
)
_DATELINE_MARK = re.compile(
    r"[-—–(:.](?:(?<=[—–])|(?<=-)[- ]|(?<=\()[A-Z]|(?<=\d[:.])\d\d [A-Z]|(?<=[oh]:))"
)
_ASIDE = re.compile(r"(?:\S{1,30}\s){1,5}(?:--?|[—–])\s[a-z]")
_LONGEST_HEAD = 250  # characters
_OPENS_AS_FURNITURE = re.compile(
    r"""[(\[]?(?:(?:photo(?:graph)?s?|image|picture[ds]?|video|caption|credit|source|file|watch
        |related|read|see\salso|also\sread|editor['’]s\snote|correction|updated|published)
        (?:\s\w+)?\s?:
      |(?:click|tap)\s(?:here|to|on\sthe\slink)|(?:read|learn)\smore|continue\sreading|scroll\sdown
      |sign\sup\b|subscribe\b|follow\s(?:us|me|him|her|@)|share\s(?:this|on)|advertisement\b
      |copyright\s(?:©|\(c\)|\d)|©
      |all\srights\sreserved|(?:additional\s)?(?:reporting|editing|writing)\sby
      |licensed\sunder|the\spost\s.{1,200}\sappeared
      |this\s(?:story|article|post|material)\s(?:has\sbeen|was|will\sbe|may\snot|first|originally)
      |this\sis\sa\s(?:developing|breaking))""",
    re.VERBOSE | re.IGNORECASE,
)
_CREDITS = re.compile(
    "Getty Images|AP Photo|contributed to this|file photo|our newsletter|Image c(?:opyright|aption)"
    "|your inbox|for subscribing|Click to share|use cookies"
)
_POINTS_AT_PICTURE = re.compile(
    r"""[,(](?:\s?(?:(?:far|second|third|from|top|bottom)\s){0,2}(?:left|right|center|centre)[,)]
        |\s?(?:pictured|seen\shere)\b
        |(?:Photo|Image|Credit|By\s[A-Z]|REUTERS|[\w ]{3,30}/\s?[A-Z]{2}))""",
    re.VERBOSE,
)
_UNNAMED_SPEAKER = re.compile(
    r"""(?:^|[,"”'’]\s)(?:[Hh]e|[Ss]he|[Tt]hey)\s(?:also\s)?
        (?:said|says|added|adds|told|wrote|continued|explained|recalled)\b""",
    re.VERBOSE,
)
_LONGEST_SEARCHED = 1000  # characters


def dateline_length(text: str) -> int:
    """How many characters precede the sentence proper, as in "LIMA, Peru (AP) -- A quake ..."."""
    if not _DATELINE_MARK.search(text, 0, _LONGEST_HEAD):
        return 0
    found = _DATELINE.match(text) or _AFTER_HEADLINE.search(text, 0, _LONGEST_HEAD)
    # "NATO - Europe's shield - met" has a pair of dashes, and its subject before them.
    if not found or _ASIDE.match(text, found.end()):
        return 0
    return found.end()


def is_furniture(text: str) -> bool:
    """Whether a sentence is a caption, a credit or an appeal to the reader."""
    return bool(
        _OPENS_AS_FURNITURE.match(text)
        or _POINTS_AT_PICTURE.search(text, 0, _LONGEST_SEARCHED)
        or _CREDITS.search(text)
    )


def lacks_speaker(text: str) -> bool:
    """Whether a sentence is someone's words, and does not say whose."""
    if text[0] in '"“' and text[-1] in '"”' and text.count('"') + text.count("“") * 2 == 2:
        return True
    return bool(_UNNAMED_SPEAKER.search(text, 0, _LONGEST_SEARCHED)) and (
        text[0] in "\"“'‘" or text.startswith(("He ", "She ", "They "))
    )
