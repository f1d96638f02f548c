"""What else the documents call a term: an acronym's expansion, a redirect, a "See ..." entry."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain

from quoth.signals.mentions import Mentions
from quoth.text.languages import ENGLISH, function_words
from quoth.text.table import Table
from quoth.text.vectors import UNKNOWN, vocabulary
from quoth.text.words import split_words

_ACRONYM = re.compile(r"[A-Za-z]{2,7}")
_IN_BRACKETS = re.compile(r"\(([A-Z]{2,7})s?\)")
_WORD = re.compile(r"[^\W_]+")
_MOST_ROWS_READ = 2000
_SHORTEST_SLIP = 6  # letters: a shorter word is one slip away from too many others
_POINTER = re.compile(
    r"""(?:see(?!\ also)|same\ as
        |(?:an?\ )?(?:synonym|alias|another\ (?:name|term|word))\ (?:for|of))
    :?\ (?:the\ |an?\ )?["“]?(?P<target>[^.,;:"”]{2,60})["”]?\.?$""",
    re.IGNORECASE | re.VERBOSE,
)


def with_other_names(mentions: Mentions) -> Mentions:
    """The mentions of the term under its other names too."""
    known = {name.lower() for name in mentions.names}
    found = chain(_expansions(mentions), _acronyms(mentions), _titles(mentions))
    other = next((name for name in found if name.lower() not in known), None)
    return Mentions(mentions.table, [*mentions.names, other]) if other else mentions


def pointer_target(text: str) -> str | None:
    """The term that an entry such as "See floating point." sends its reader to."""
    found = _POINTER.match(" ".join(text.split()).lstrip(":—–-| "))
    return found["target"].strip("*_`") if found else None


def respelled(table: Table, term: str) -> str | None:
    """The term with each slip of the keys mended, if the documents suggest how."""
    tokens, words = table.tokens, split_words(term)
    strange = [
        word
        for word, row in zip(words, vocabulary().rows_of_words(words), strict=True)
        if row == UNKNOWN and word.isalpha() and len(word) >= _SHORTEST_SLIP
        if word not in tokens.english_words
    ]
    if not strange:
        return None
    from rapidfuzz import distance, process

    for word in strange:
        near = process.extractOne(word, tokens.words, scorer=distance.OSA.distance, score_cutoff=1)
        if near is None or near[0][0] != word[0]:
            return None
        words[words.index(word)] = near[0]
    return " ".join(words)


def _first_rows(mentions: Mentions) -> Iterable[int]:
    return dict.fromkeys(mentions.rows[:_MOST_ROWS_READ].tolist())


def _acronyms(mentions: Mentions) -> Iterator[str]:
    """From "muscular dystrophy (MD)"."""
    words = _WORD.findall(mentions.names[0])
    for row in _first_rows(mentions) if len(words) > 1 else ():
        for letters in _IN_BRACKETS.findall(mentions.table.texts[row]):
            if _abbreviates(letters, words) and letters.lower() not in function_words(ENGLISH):
                yield letters


def _titles(mentions: Mentions) -> Iterator[str]:
    term = mentions.names[0].lower()
    for document in mentions.table.documents:
        if document.aliases and document.title and term in map(str.lower, document.aliases):
            yield document.title


def _expansions(mentions: Mentions) -> Iterator[str]:
    """From "global interpreter lock (GIL)" or "GIL (global interpreter lock)"."""
    term = mentions.names[0]
    if not _ACRONYM.fullmatch(term):
        return
    letters = (term[:-1] if term[:-1].isupper() and term[-1] == "s" else term).upper()
    for row in _first_rows(mentions):
        text = mentions.table.texts[row].replace("“", "").replace("”", "")
        if (place := text.find(f"({letters})")) > 0:
            words = _WORD.findall(text[max(place - 120, 0) : place])
            tails = (words[-size:] for size in range(2, len(letters) + 3))
            yield from (" ".join(tail) for tail in tails if _abbreviates(letters, tail))
        elif (place := text.find(f"{letters} (")) >= 0:
            inside = text[place + len(letters) + 2 :].partition(")")[0]
            if _abbreviates(letters, words := _WORD.findall(inside[:120])):
                yield " ".join(words)


def _abbreviates(letters: str, words: list[str]) -> bool:
    """Whether the words' initials are among the letters, and the letters are all in the words."""
    telling = [word.upper() for word in words if word.lower() not in function_words(ENGLISH)]
    if len(telling) < 2 or telling[0] != words[0].upper() or telling[0][0] != letters[0]:
        return False
    initials = "".join(word[0] for word in telling)
    return _is_within(initials, letters) and _is_within(letters, "".join(words).upper())


def _is_within(letters: str, text: str) -> bool:
    rest = iter(text)
    return all(letter in rest for letter in letters)
