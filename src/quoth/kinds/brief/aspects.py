"""The categories of news, their aspects, and the wording that tells each aspect."""

import re
import tomllib
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np

from quoth.kinds.brief.newswire import DAYS
from quoth.signals.cues import Cues
from quoth.signals.figures import NUMBER_WORDS, REVISING_WORDS, TOLLS
from quoth.text.tokens import Tokens

_LISTS = tomllib.loads(Path(__file__).with_name("aspects.toml").read_text("utf-8"))

OTHER_NEWS = "other news"
TEMPLATES: dict[str, tuple[str, ...]] = {
    category: tuple(aspects.split()) for category, aspects in _LISTS["templates"].items()
}
EVENT_WORDS = {name: frozenset(words.split()) for name, words in _LISTS["events"].items()}
ASPECT_WORDS = {name: frozenset(words.split()) for name, words in _LISTS["words"].items()}
USUAL_NAMES = {name: frozenset(own["names"].split()) for name, own in _LISTS["usual"].items()}

# A question that names a day asks what happened on it, and not when.
_ASKING = {
    aspect: frozenset(_LISTS["asked"].get(aspect, "").split()).union(
        () if aspect == "when" else ASPECT_WORDS.get(aspect, ())
    )
    for aspect in (*ASPECT_WORDS, "who")
}

_TIMES = r"""(?:Jan|Feb)(?:r?uary)?|March|April|May|June|July|Aug(?:ust)?|Oct(?:ober)?
    |(?:Sept|Nov|Dec)(?:ember)?|(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day|Christmas|Easter"""
_NAME = r"[A-Z][\w'’.-]*"
# What single words cannot tell.
_PHRASES = {
    "when": r"""\b(?:(?:in|since|on|In|Since|On)\s(?:(?:19|20)\d\d|March|May)|\d\s(?:March|May)
        |(?:Jan|Feb|March|May|Aug|Sept|Oct|Nov|Dec)\.?\s\d|\d\s?[ap]\.?m
        |(?:[Ll]ast|[Tt]his)\s(?:night|week|month|year)|(?:hours|days|weeks|months)\sago)""",
    "where": rf"""\b(?:[Ii]n|[Nn]ear|[Aa]t|across|outside|off|throughout|struck|hit
        |(?:north|south|east|west|coast|city|town|village|province|state|island|region)\sof)
        \s(?:the\s)?(?:(?:\w+ern|central|downtown|rural)\s)?(?!(?:{_TIMES})\b)[A-Z]\w""",
    "who": rf"""^(?!(?:The|An?|In|On|At|But|And|It|This|That|For|If|As|When|After)\b)
        {_NAME}(?:\s{_NAME}|,\s\d\d,)|^(?:The|An?)\s(?!(?:{_TIMES})\b)[A-Z]
        |\b(?:Mr|Mrs|Ms|Dr|Sen|Gov|President|Minister)\b\.?\s[A-Z]
        |\b(?!(?:{_TIMES}|It|He|She|They|This|That|There|We|I)\b)[A-Z]\w+,?
        \s(?:said|says|has|have|announced|told|won|will|\d\d,)""",
    "why": r"""\b(?:result(?:ed)?\s(?:of|from)|led\sto|in\s(?:response|protest|order)\s(?:to|at|of)
        |after\s(?:\w+\s){0,4}(?:(?!\w*(?:morn|even))\w+ing|rains?|winds|failed)\b
        |linked\sto|lack\sof|thanks\sto
        |over\s(?:claims|allegations|concerns|fears|his|her|its|their)\b)""",
    "damages": r"""\b(?:(?:without|cut|lost|out)\s(?:power|electricity)|(?:swept|washed)\saway
        |(?:homes|houses|buildings)\s(?:\w+\s){0,3}flooded|flood(?:ed|ing)\s(?:\w+\s){0,3}homes)""",
    "countermeasures": r"""\b(?:state\sof\semergency|ordered\s(?:an?|the)\b|sealed\soff|Red\sCross
        |(?:tightened|stepped\sup|increased)\s(?:security|patrols)|(?:were|was)\sarrested
        |(?:[Pp]olice|officers)\s(?:have\s)?(?:arrested|detained|closed|are\s(?:hunting|searching))
        |conservation\s(?:efforts|program|plan)|(?:urged|advised|warned)\s(?:\w+\s){0,2}to\b)""",
    "who_affected": r"""\b(?:f[ae]ll(?:en)?\s(?:ill|sick)|lost\stheir\s(?:lives|homes)
        |\d\s(?:new\s)?cases)""",
    "perpetrators": r"\b(?:carried\sout\sby|members\sof\sthe\s[A-Z]|opened\sfire)",
    "impact": r"\b(?:could\s?n[o'’]t|(?:was|were|went)\sdown|failed\sfor|(?:saw|returned)\serrors)",
    "importance": r"\bhome\sto\b",
    "sentence": r"\b(?:ordered\sto\s(?:re)?pay|behind\sbars|found\s(?:\w+\s)?guilty)",
}
_PATTERNS = {aspect: re.compile(pattern, re.VERBOSE) for aspect, pattern in _PHRASES.items()}
# Patterns are slow, so these are tried only on a sentence that has one of the words.
_NEEDED = {
    "why": "result resulted led response protest order after linked lack thanks over",
    "damages": "power electricity away flooded flooding",
    "countermeasures": """emergency ordered sealed cross security patrols arrested police officers
        conservation urged advised warned""",
    "who_affected": "ill sick lost cases",
    "perpetrators": "carried members fire",
    "importance": "home",
    "sentence": "ordered bars guilty",
}
_CUES = Cues(
    **ASPECT_WORDS,
    **EVENT_WORDS,
    **{name: own["words"] for name, own in _LISTS["usual"].items()},
    **{f"may_tell_{aspect}": words for aspect, words in _NEEDED.items()},
    names_day=f"{DAYS} today",
    first_person="i we my our me you your",
    spells_number=NUMBER_WORDS,
    has_toll=TOLLS,
    may_revise=REVISING_WORDS,
)
_LONGEST_SEARCHED = 1000  # characters of a sentence


class Wording:
    """What the wording of some rows of news tells. A place is an index into the rows.

    `cues` has a column for each aspect's and each category's words, and a few more.
    """

    def __init__(self, tokens: Tokens, texts: Sequence[str], rows: np.ndarray) -> None:
        self.texts = [texts[row] for row in rows.tolist()]
        self.cues = _CUES.anywhere(tokens, rows)

    def has_word(self, aspect: str, place: int) -> bool:
        return aspect in self.cues and self.cues[aspect].item(place)

    def has_phrase(self, aspect: str, place: int, start: int = 0) -> bool:
        """Whether the row, from `start` on, tells the aspect in a way that no single word does."""
        if aspect in _NEEDED and not self.cues[f"may_tell_{aspect}"].item(place):
            return False
        text = self.texts[place][start:_LONGEST_SEARCHED]
        return aspect in _PATTERNS and _PATTERNS[aspect].search(text) is not None

    def has_any_phrase(self, aspect: str) -> bool:
        return any(self.has_phrase(aspect, i) for i in self.may_tell(aspect).nonzero()[0].tolist())

    def told(self, aspect: str) -> np.ndarray:
        """Whether each row tells the aspect."""
        places = range(len(self.texts))
        return np.array(
            [self.has_word(aspect, i) or self.has_phrase(aspect, i) for i in places], bool
        )

    def may_tell(self, aspect: str) -> np.ndarray:
        """Whether each row is worth a look."""
        if aspect in _PATTERNS and aspect not in _NEEDED:
            return np.ones(len(self.texts), bool)
        return self.cues[aspect] | self.cues.get(f"may_tell_{aspect}", False)


def asked_aspects(words: Iterable[str]) -> list[str]:
    """The aspects that a question with these words asks for."""
    asked = set(words)
    return [aspect for aspect, cues in _ASKING.items() if not asked.isdisjoint(cues)]
