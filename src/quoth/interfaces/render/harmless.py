"""Keeps a document's text from acting on whatever shows it."""

import re

# Control characters but tab and line feed, overrides of the writing direction, lone surrogates.
_ACTIVE = re.compile(
    "\r\n|[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]",
)
_CONTROL_PICTURES = 0x2400


def harmless(text: str) -> str:
    """`text` with a stand-in for each active character. Its length, and so every offset, holds."""
    return _ACTIVE.sub(_stand_in, text)


def one_line(text: str) -> str:
    return harmless(" ".join(text.split()))


def _stand_in(found: re.Match[str]) -> str:
    character = found[0]
    if character == "\r\n":
        return " \n"
    if character.isspace():
        return "\n"
    if character < " ":
        return chr(_CONTROL_PICTURES + ord(character))
    return "\u200b" if "\u202a" <= character <= "\u2069" else "\ufffd"
