"""Whether a heading, a glossary's term or an index entry names the term, or only holds it."""

import re
from typing import NamedTuple

from quoth.signals.mentions import Mention, Mentions
from quoth.signals.surroundings import SORTS

_READ = 200  # characters on each side
_NUMBERING = re.compile(
    r"^\W*(?:(?:chapter|appendix|section|part) )?(?:[A-Z]?[\d.]+|[A-Z]\.)\s", re.IGNORECASE
)
_BRACKETS = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_PARTS = re.compile(r"\n|, | [—–|-]+ |: |; | / ")
_ARGUMENTS = re.compile(r"[()=<\[]")
_CALL = re.compile(r"\w\(")
# A part of a longer name, or a placeholder such as <branch>.
_GLUED_BEFORE, _GLUED_AFTER = re.compile(r"(?:[^\W_]-|<)$"), re.compile(r"\.\S")
_WORD = re.compile(r"[^\W_]+")
_IDLE = SORTS | set("a an the what is are s about introduction to using overview of".split())


class Naming(NamedTuple):
    other_words: float = 9  # telling words beside the term, in its own part of the name
    all_other_words: float = 19  # outside brackets
    has_brackets: bool = False  # as in "Mercury (planet)"
    is_code: bool = False  # as in os.path, or open()
    is_exact: bool = False
    same_letters: bool = False
    same_case: bool = False


NO_NAMING = Naming()


def naming(mentions: Mentions, row: int) -> Naming:
    found = (_naming(mention, mentions.names[0]) for mention in mentions.in_row(row))
    return min(found, default=NO_NAMING)


def _naming(mention: Mention, term: str) -> Naming:
    before, after = mention.text[: mention.start][-_READ:], mention.text[mention.end :][:_READ]
    if _CALL.search(before) and before.count("(") > before.count(")"):  # an argument
        return NO_NAMING
    is_qualified = before.endswith(".") and before[-2:-1].isalnum()
    before = _NUMBERING.sub("", before.rpartition(" ")[0] + " " if is_qualified else before)
    rest = _BRACKETS.sub("", after)
    left = _PARTS.split(before.rpartition("(")[2])[-1]
    right = _ARGUMENTS.split(_PARTS.split(rest)[0])[0]
    telling = [word for word in _WORD.findall(f"{left} {right}".lower()) if word not in _IDLE]
    is_glued = bool(_GLUED_BEFORE.search(before[-2:]) or _GLUED_AFTER.match(after))
    written = f"-{mention.written}" if before.endswith("-") else mention.written  # an option
    return Naming(
        min(len(telling) + is_glued, 8),
        min(len(_WORD.findall(f"{before} {rest}")), 18),
        after.startswith(" ("),
        is_qualified or after.startswith("("),
        mention.is_exact,
        written.lower() == term.lower(),
        written == term,
    )
