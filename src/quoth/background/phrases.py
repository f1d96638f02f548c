"""The runs of words that may be an article's title."""

import re
from collections.abc import Iterator

from quoth.text.languages import ENGLISH, function_words

_MOST_WORDS = 4
_WORD = re.compile(r"\w+(?:\+\+|#)?")
_JOINERS = frozenset({" ", "-", "\n", ". ", ".", "'", "’", "/"})


def key(title: str) -> str:
    """What a title and its mentions have in common."""
    return " ".join(_WORD.findall(title.casefold()))


def singulars(phrase: str) -> list[str]:
    """What a phrase may be the plural of."""
    if len(phrase) < 4 or phrase[-1] != "s" or phrase[-2] == "s":
        return []
    if phrase.endswith("ies"):
        return [phrase[:-3] + "y", phrase[:-1]]
    return (
        [phrase[:-1], phrase[:-2]] if phrase[-3:] in ("ses", "xes", "hes", "oes") else [phrase[:-1]]
    )


def phrases(text: str) -> Iterator[tuple[int, int]]:
    """Each short run that starts and ends on a content word, and crosses no punctuation."""
    ignored = function_words(ENGLISH)
    starts: list[int] = []  # of the run's last words; -1 for one that cannot open a phrase
    end = 0
    for word in _WORD.finditer(text):
        if text[end : word.start()] not in _JOINERS:
            starts = []
        end = word.end()
        is_content = word[0].lower() not in ignored and not word[0].isdigit()
        starts = [*starts[1 - _MOST_WORDS :], word.start() if is_content else -1]
        if is_content or word[0].isdigit():
            yield from ((start, end) for start in starts if start >= 0 and end - start > 1)


def longest_first(spans: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """From the left, the longest spans that do not overlap."""
    kept, reached = [], 0
    for start, end in sorted(spans, key=lambda span: (span[0], -span[1])):
        if start >= reached:
            kept.append((start, end))
            reached = end
    return kept
