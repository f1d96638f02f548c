"""Words that give away what a sentence does, found for all rows in one pass."""

from collections.abc import Iterable

import numpy as np

from quoth.text.tokens import Tokens

NEGATIONS = frozenset("not no never cannot dont nor neither without avoid".split())
INSTRUCTION_VERBS = frozenset(
    """
    activate add adjust allow append apply arrange assign attach avoid bake beat begin blend boil
    bring browse brush build call change check choose chop clean clear click close combine compile
    compute configure confirm connect convert cook copy cover create cut define delete disable
    disconnect display do double download drag drain draw drop dry edit enable ensure enter execute
    export fill find fold follow generate get give go grab heat hold import insert install invoke
    keep launch leave let lift list load locate log look loosen make mark mix modify mount move open
    pass paste peel pick place plug position pour preheat prepare press print pull push put read
    reboot release remove rename repeat replace reset restart return right rinse roll rotate rub run
    save scroll select send serve set show simmer slide soak specify spread sprinkle start stir stop
    switch take tap tell test tighten transfer try turn type unplug unscrew update use verify wait
    wash whisk wipe wrap write
    """.split()
)


class Cues:
    """Named lists of English words, each a string of lower-case words or a collection of them."""

    def __init__(self, **lists: str | Iterable[str]) -> None:
        self._names = list(lists)
        self._bits = np.uint64(1) << np.arange(len(lists), dtype=np.uint64)[:, None]
        masks: dict[str, int] = {}
        for bit, words in enumerate(lists.values()):
            for word in words.split() if isinstance(words, str) else words:
                masks[word] = masks.get(word, 0) | 1 << bit
        self._words, self._masks = tuple(masks), np.array(list(masks.values()), np.uint64)

    def anywhere(self, tokens: Tokens, rows: np.ndarray) -> dict[str, np.ndarray]:
        """For each list, whether each of these rows has one of its words."""
        positions, offsets = tokens.positions(rows)
        masks = np.zeros(len(positions) + 1, np.uint64)  # an empty last row starts at the end
        masks[:-1] = self._word_masks(tokens).take(tokens.word_ids.take(positions))
        return self._columns(np.bitwise_or.reduceat(masks, offsets[:-1]), tokens.lengths[rows] > 0)

    def opening(self, tokens: Tokens, rows: np.ndarray, skip: int = 0) -> dict[str, np.ndarray]:
        """For each list, whether it holds each row's first word, after `skip` words."""
        has_word = tokens.lengths[rows] > skip
        words = np.zeros(len(rows), np.intp)
        words[has_word] = tokens.word_ids[tokens.offsets[rows[has_word]] + skip]
        return self._columns(self._word_masks(tokens)[words], has_word)

    def _word_masks(self, tokens: Tokens) -> np.ndarray:
        masks = np.zeros(len(tokens.term_of_word) + 1, np.uint64)  # the last takes absent words
        masks[tokens.word_numbers(self._words)] = self._masks
        return masks

    def _columns(self, masks: np.ndarray, has_words: np.ndarray) -> dict[str, np.ndarray]:
        return dict(zip(self._names, (masks * has_words & self._bits).astype(bool), strict=True))
