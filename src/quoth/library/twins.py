"""Leaves out source text whose rendered page was found too.

A page's own source is never indexed, but a file that several pages include has no page of its name.
"""

from collections.abc import Callable, Sequence

from quoth.library.schema import Trait
from quoth.text.words import split_words

_LEAST_SHARED = 0.6  # of a passage's runs of three words: markup breaks the others


def twins(traits: Sequence[int], text: Callable[[int], str]) -> set[int]:
    """The positions of those pieces that only repeat a rendered one."""
    sources = [at for at, found in enumerate(traits) if found & Trait.PLAIN]
    pages = [at for at, found in enumerate(traits) if found & Trait.HTML]
    if not (sources and pages):
        return set()
    rendered = _runs(split_words(" ".join(map(text, pages))))
    repeated = set()
    for at in sources:
        own = _runs(split_words(text(at)))
        # A note that differs from the page in a number is no copy of it.
        has_own_number = any(run[1].isdigit() for run in own - rendered)
        if own and len(own & rendered) >= _LEAST_SHARED * len(own) and not has_own_number:
            repeated.add(at)
    return repeated


def _runs(words: list[str]) -> set[tuple[str, ...]]:
    return set(zip(["", *words], words, [*words[1:], ""], strict=False))
