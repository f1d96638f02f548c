"""What a line of text looks like: a bullet, a rule, an option, code, or a sentence's end."""

import re

from quoth.document import Notice

TITLE_LENGTH = 80  # characters

RULE = re.compile(r"([-=~^*_+#])(?: ?\1){2,}+|\|?[-=:+| ]{3,}+")
HASHES = re.compile(r"(#{1,6})[ \t\xa0]++(?=\S)")
MARKER = re.compile(
    r"(?:[-*+–][ \t\xa0]++(?:\[[ xX]\] )?|[•◦▪‣●·][ \t\xa0]*+"
    r"|(?:\(|(?i:step) )?(?P<number>\d{1,3}|[a-z]|[ivx]{2,4})"
    r"(?:[.)][ \t\xa0]++|(?<=[pP] \d):[ \t]++|(?<=[pP] \d\d):[ \t]++|(?<=\d)[、．）](?!\d)))(?=\S)"
)
OPTION = re.compile(r"(--?[A-Za-z0-9?]\S{0,300}+(?: \S{1,300}+){0,5})(?:[ \t]{2,}+|\t|$)")
_LABELS = r"(?!(?i:note|warning|caution|important|tip|edit|update|example|step \d+|p\.?s\.?):)"
_DEFINITION = _LABELS + r"(\w[\w/()'’+-]{0,30}+(?: [\w/()'’+-]{1,30}+){0,3})(?::| [-–—]) ++(?=\S)"
DEFINITION = re.compile(_DEFINITION)
# Three entries in a row, each of a few lines at most. Fewer are sentences with colons.
_GLOSSARY = re.compile(rf"(?:{_DEFINITION}(?:[^\n]++\n){{1,4}}?\s*+){{2}}{_DEFINITION}")
NOTICE = re.compile(
    r"(?=[A-Za-z]{3,9}+[:!\n])(?i:(note|tip|hint)|warning|caution|danger|important)[:!\n]"
)
CODE_SIGNS = re.compile(r"[{};=\\|]|\w\(|\w_\w|\s--?[a-z]|[/.]\w+/|\w\.\w")

_STOPS = tuple(".!?。！？…।؟")
ENDS = (":", *_STOPS)
_CLOSERS = "\"'”’)]»」』*_"
_UNFINISHED = frozenset("a an the is are was say of and or that like".split())


def ends_sentence(text: str) -> bool:
    return text.rstrip(_CLOSERS).endswith(_STOPS)


def closes(text: str) -> bool:
    return ends_sentence(text) or text.endswith(":")


def is_unfinished(text: str) -> bool:
    """Whether the last word is one that more must follow."""
    return text.rpartition(" ")[2] in _UNFINISHED


def opens_glossary(text: str, start: int) -> bool:
    return _GLOSSARY.match(text, start) is not None


def is_code(text: str, indent: int) -> bool:
    """Whether indented lines are code, and not indented prose, a list or a table of options."""
    sample = text.lstrip()[:400]
    if MARKER.match(sample) or OPTION.match(sample.partition("\n")[0]):
        return False
    words = len(sample.split())
    signs = len(CODE_SIGNS.findall(sample))
    if sample[0].isupper() and (closes(text) or words > 12):
        return 2 * signs > words
    return 8 * signs > words or (indent >= 4 and not ends_sentence(text))


def notice_of(text: str) -> Notice:
    label = NOTICE.match(text)
    return "" if label is None else "note" if label[1] else "warning"
