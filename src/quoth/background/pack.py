"""The shipped background: articles' openings in one file of arrays."""

import zlib
from bisect import bisect_left, bisect_right
from functools import lru_cache
from pathlib import Path

import numpy as np

from quoth.background.entity import Entity
from quoth.background.phrases import key

SHARD = 96  # articles that are compressed together


class Pack:
    """Its arrays are written by `training.background`."""

    most_phrases = 400

    def __init__(self, path: Path) -> None:
        with np.load(path) as arrays:
            self._keys = arrays["keys"].tobytes().decode().split("\n")  # sorted, with repeats
            self._articles = arrays["article_of_key"]
            self._shards, self._shard_offsets = arrays["shards"], arrays["shard_offsets"]
            self._link_gaps = arrays["link_gaps"]
            self._link_offsets = np.append(0, np.cumsum(arrays["link_counts"], dtype=np.int64))
        self.size = len(self._link_offsets) - 1
        self._entity = lru_cache(maxsize=4096)(self._load)

    def senses(self, phrase: str) -> list[Entity]:
        wanted = key(phrase)
        first = bisect_left(self._keys, wanted)
        if self._keys[first : first + 1] != [wanted]:
            return []
        numbers = self._articles[first : bisect_right(self._keys, wanted, first)]
        return list(map(self._entity, numbers.tolist()))

    def _load(self, number: int) -> Entity:
        shard, place = divmod(number, SHARD)
        start, end = self._shard_offsets[shard : shard + 2]
        line = zlib.decompress(self._shards[start:end].data).split(b"\n")[place]
        title, _, text = line.decode().partition("\t")
        first, last = self._link_offsets[number : number + 2]
        return Entity(title, text, links=frozenset(np.cumsum(self._link_gaps[first:last]).tolist()))
