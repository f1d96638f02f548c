"""The public question posts, with their titles, as the headline scripts read them."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from quoth.document import Document
from quoth.kinds.headline.posts import Posts
from quoth.models import DATA
from quoth.readers import prepare
from quoth.signals.ngrams import NgramModel
from quoth.text.languages import ENGLISH, language_of
from quoth.text.words import split_words

Record = dict[str, Any]


class Titled(Posts):
    """English posts. `records` has one for each post number."""

    def __init__(self, records: Sequence[Record]) -> None:
        documents = prepare(
            Document(**r["documents"][0], title=r["references"][0]) for r in records
        )
        kept = [i for i, post in enumerate(documents) if language_of(post.text) == ENGLISH]
        super().__init__([documents[i] for i in kept])
        numbers = self.table.document[self.rows[self.offsets[:-1]]]
        self.records = [records[kept[number]] for number in numbers]

    def is_gold(self) -> np.ndarray:
        """Whether each sentence is one that the set names as repeating its title."""
        return np.array(
            [
                any(_same(text, gold) for gold in self.records[post].get("gold_sentences", ()))
                for text, post in zip(self.texts, self.post.tolist(), strict=True)
            ]
        )


def _same(one: str, other: str) -> bool:
    """The set was split into sentences by other rules, so the two need only mostly agree."""
    first, second = set(split_words(one)), set(split_words(other))
    return 2 * len(first & second) >= 0.75 * (len(first) + len(second))


def may_ship(record: Record) -> bool:
    """Whether word weights may be learned from it. The plain-text forum posts are Reddit's."""
    return "html" in record["documents"][0] or record["site"] == "nlm.nih.gov"


def save_ngrams(name: str, model: NgramModel) -> None:
    np.savez_compressed(DATA / f"{name}.npz", weights=model.weights.astype(np.float16))
