"""Joins a paragraph's lines, and tells a broken word's hyphen from a compound's own."""

import re
from collections import Counter
from collections.abc import Iterable

_WORD = re.compile(r"\w+(?:-\w+)*")
_UNSPACED = re.compile(r"[\u2e80-\u9fff\uff00-\uffef]")
# "Pre- and post-war": the hyphen waits for a later word.
_CONJUNCTIONS = frozenset({"and", "or", "und", "oder"})
# These keep their hyphen before a whole word.
_PREFIXES = frozenset({"self", "well", "half", "non", "cross", "ill", "quasi"})
# Shorter words ("in", "for", "able") are also everyday syllables.
WHOLE_WORD = 4


class Joiner:
    """Judges by how the same document spells a word where no line ends in it."""

    def __init__(self, lines: Iterable[str]) -> None:
        self._words: Counter[str] = Counter()
        broken = False
        for line in lines:
            words = _WORD.findall(line.lower())[broken:]
            broken = line.endswith("-")
            self._words.update(words[:-1] if broken else words)

    def join(self, lines: list[str]) -> str:
        parts = lines[:1]
        for line in lines[1:]:
            parts[-1] = self._ending(parts[-1], line)
            parts.append(line)
        return "".join(parts)

    def _ending(self, line: str, following: str) -> str:
        """`line` as it must end for `following` to come straight after it."""
        if _UNSPACED.match(line[-1:]) and _UNSPACED.match(following):
            return line
        if not line.endswith(("-", "—", "/")) or line[-2:-1] in ("", " "):
            return line + " "
        before, after = _WORD.findall(line), _WORD.match(following)
        if not (before and after and line.endswith(before[-1] + "-")):
            return line
        head, tail = before[-1], after[0]
        if tail in _CONJUNCTIONS and not self._words[head.lower() + tail]:
            return line + " "
        return line if self._is_compound(head, tail) else line[:-1]

    def _is_compound(self, head: str, tail: str) -> bool:
        first, second = head.lower(), tail.lower()
        apart, together = self._words[f"{first}-{second}"], self._words[first + second]
        if apart != together:
            return apart > together
        if (
            not (head[-1].isalpha() and tail[0].isalpha())
            or head[-1].isupper() != tail[0].isupper()
        ):
            return True
        if first in _PREFIXES:
            return len(second) >= WHOLE_WORD
        parts = first.rpartition("-")[2], second.partition("-")[0]
        known = [part for part in parts if self._words[part]]
        if "-" in first + second:
            return len(known) == 2
        return len(known) == 2 and min(map(len, known)) >= WHOLE_WORD
