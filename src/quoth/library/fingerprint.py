"""Tells whether a library's searchable fields were made as this release would make them."""

from functools import cache
from hashlib import blake2b

from quoth.text.languages import ENGLISH, stemmer
from quoth.text.vectors import vocabulary
from quoth.text.words import split_words

# Raise this with any change to the fields that the sample below does not show.
_RECIPE = 4
_SAMPLE = (
    "Generously, the organizations didn’t re-use os.path's 3.11 files_list: écoles naïves, Häuser,"
    " İstanbul, книгами, الكتابُ, किताबें, 図書館の本, 도서관에서, ห้องสมุด"
)
_SAMPLE_LANGUAGES = (ENGLISH, "de", "es", "fr", "ru")


@cache
def fingerprint() -> str:
    """The part before the space is of the terms, and the part after it of the vectors."""
    words = split_words(_SAMPLE)
    terms = [stemmer(language)(word) for language in _SAMPLE_LANGUAGES for word in words]
    directions = vocabulary().directions
    sampled = directions[:: len(directions) // 16].tobytes()
    return f"{_short(repr((_RECIPE, terms)).encode())} {_short(sampled)}"


def has_current_vectors(made_with: str) -> bool:
    return made_with.partition(" ")[2] == fingerprint().partition(" ")[2]


def _short(data: bytes) -> str:
    return blake2b(data, digest_size=8).hexdigest()
