"""Cuts text into lower-case words, in any script."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

HAN = "\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U0002ffff"
KANA = "\u3040-\u30ff"
HANGUL = "\uac00-\ud7af"
SOUTHEAST_ASIAN = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff"  # Thai, Lao, Burmese, Khmer

_BEYOND_ASCII = re.compile(r"[^\x00-\x7f][^\x00-\x7f]*")  # without `+`, re skips ahead
_UNSPACED = re.compile(f"[{HAN}{KANA}{SOUTHEAST_ASIAN}]+")
_CUT_INTO_GRAMS = re.compile(f"([{HAN}{KANA}{HANGUL}]+)|[{SOUTHEAST_ASIAN}]+")
_HAN = re.compile(f"[{HAN}]")
# Soft hyphens, joiners, a dotted capital I's dot, and Arabic's optional vowel marks.
_IGNORED = re.compile("[\u00ad\u200c\u200d\u2060\ufeff\u0307\u0640\u064b-\u0652]")
_NOT_CAPITALS = bytes(byte for byte in range(256) if not ord("A") <= byte <= ord("Z"))
END_OF_TEXT = "\0"
_BOUNDARY = 0xFF  # UTF-8 never has this byte
_ASCII_PUNCTUATION_TO_SPACE = (
    bytes(byte if byte > 127 or chr(byte).isalnum() else ord(" ") for byte in range(_BOUNDARY))
    + END_OF_TEXT.encode()
)


def split_words(text: str) -> list[str]:
    """The words of `text`. Scripts without spaces give overlapping groups of characters."""
    return _split(_encoded(text))


def split_texts(texts: Iterable[str]) -> list[str]:
    """The words of each text, and after each END_OF_TEXT."""
    return _split(bytes((32, _BOUNDARY, 32)).join([*map(_encoded, texts), b""]))


def _encoded(text: str) -> bytes:
    if text.isascii():
        return text.encode()
    # Most English leaves ASCII only for these marks, and this is several times as fast.
    plain = text.replace("’", "'").replace("“", " ").replace("”", " ").replace("—", " ")
    if plain.isascii():
        return plain.encode()
    text = unicodedata.normalize("NFC", text.lower())
    return _BEYOND_ASCII.sub(lambda run: _spaced(run[0]), text).encode()


def _split(data: bytes) -> list[str]:
    # Translating bytes is three times as fast as a regular expression.
    spaced = data.lower().replace(b"n't", b" not").translate(_ASCII_PUNCTUATION_TO_SPACE)
    return spaced.decode().split()


def count_words(text: str) -> int:
    """What `text` costs of a budget: two characters are a word in scripts without spaces."""
    if text.isascii():
        return len(text.split())
    unspaced = sum(map(len, _UNSPACED.findall(text)))
    if not unspaced:
        return len(text.split())
    rest = _UNSPACED.sub(" ", text).split()
    return (unspaced + 1) // 2 + sum(any(map(str.isalnum, word)) for word in rest)


def count_capitals(texts: Iterable[str], start: int = 0) -> list[int]:
    """How many of the letters A to Z each text has, from the byte `start` on."""
    return [len(t.encode(errors="ignore")[start:].translate(None, _NOT_CAPITALS)) for t in texts]


@lru_cache(maxsize=1 << 16)
def _spaced(run: str) -> str:
    """A run of characters beyond ASCII, with a space wherever a word ends."""
    if run == "’":
        return "'"
    kept = "".join(
        character if unicodedata.category(character)[0] in "LMN" else " "
        for character in _IGNORED.sub("", run)
    )
    return _CUT_INTO_GRAMS.sub(_grams, unicodedata.normalize("NFKC", kept).lower())


def _grams(match: re.Match[str]) -> str:
    run = match[0]
    size = 2 if match[1] else 3
    grams = [run[i : i + size] for i in range(max(1, len(run) - size + 1))]
    if len(run) > 1:
        grams += _HAN.findall(run)  # one Han character is often a word
    return f" {' '.join(grams)} "
