"""Tells a text's language, and knows each language's function words and stems."""

import re
import tomllib
import unicodedata
from collections.abc import Callable
from functools import cache, lru_cache, partial
from pathlib import Path

from Stemmer import Stemmer

from quoth.text.words import HAN, HANGUL, KANA, split_words

ENGLISH = "en"
_LANGUAGES = tomllib.loads(Path(__file__).with_name("function_words.toml").read_text("utf-8"))
_PLAINLY_ENGLISH = frozenset(
    "the of and that with you this are it not have from to is be or can".split()
)
_ENOUGH_ENGLISH = 3
_GLANCES, _SAMPLE = (150, 400), 2000  # characters
_SCRIPTS = {"ja": KANA, "zh": HAN, "ko": HANGUL, "th": "\u0e00-\u0e7f"}
# The likeliest language of a script, where function words do not settle it.
_ALPHABETS = {
    "ar": "\u0621-\u064a",
    "el": "\u0370-\u03ff",
    "hi": "\u0900-\u097f",
    "ru": "\u0400-\u04ff",
}
_LATIN_ACCENTS = re.compile("(?<=[a-z])[\u0300-\u036f]+")


@cache
def function_words(language: str) -> frozenset[str]:
    return frozenset(_LANGUAGES.get(language, {}).get("words", "").split())


@cache
def _speakers() -> dict[str, list[str]]:
    """The languages in which each word is a function word."""
    languages: dict[str, list[str]] = {}
    for language in _LANGUAGES:
        for word in function_words(language):
            languages.setdefault(word, []).append(language)
    return languages


def language_of(text: str, declared: str = "") -> str:
    """The language's code. English is the answer unless the text or its label says otherwise."""
    for length in _GLANCES:
        if len(_PLAINLY_ENGLISH.intersection(text[:length].split())) >= _ENOUGH_ENGLISH:
            return ENGLISH
    middle = max(_SAMPLE, len(text) // 2)
    sample = f"{text[:_SAMPLE]} {text[middle : middle + _SAMPLE]}"
    is_foreign = len(sample.encode("ascii", "ignore")) * 12 < len(sample) * 11
    if is_foreign:
        for language, script in _SCRIPTS.items():
            if len(re.findall(f"[{script}]", sample)) * 12 > len(sample):
                return language
    # Distinct words vote, so that a table of x, y and z is not Spanish.
    words = {word for word in split_words(sample) if len(word) > 1 or not word.isascii()}
    votes = dict.fromkeys(_LANGUAGES, 0)
    for word in words & _speakers().keys():
        for language in _speakers()[word]:
            votes[language] += 1
    count = votes[best := max(votes, key=votes.__getitem__)]
    if count >= 2 and count > 1.5 * votes[ENGLISH] and count * 30 > len(words):
        return best
    for language, letters in _ALPHABETS.items() if is_foreign else ():
        if len(re.findall(f"[{letters}]", sample)) * 2 > len(sample):
            return language
    # Templates often declare a language that the text is not in, so the label counts least.
    label = declared[:2].lower()
    return label if label in _LANGUAGES and votes[label] >= votes[ENGLISH] else ENGLISH


def term_of(word: str, language: str) -> str:
    """The word's stem, without the accents that people often do not type."""
    algorithm = _LANGUAGES.get(language, {}).get("stemmer")
    if algorithm is None:
        return word
    # A Snowball stemmer may not be shared between threads, and costs little to make.
    stem = Stemmer(algorithm, 0).stemWord(word) or word
    return stem if stem.isascii() else _LATIN_ACCENTS.sub("", unicodedata.normalize("NFD", stem))


@cache
def stemmer(language: str) -> Callable[[str], str]:
    """`term_of` for one language, with a memory."""
    return lru_cache(maxsize=1 << 16)(partial(term_of, language=language))
