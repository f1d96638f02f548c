"""Distils the static vectors, and records each term's frequency and necessity.

A term's vector starts as the teacher's embedding of the word alone. It is then trained so that a
plain sum over a text points where the teacher's embedding of the text does, and so that a
question or a heading lies closest to its own passage.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import chain, cycle
from pathlib import Path

import numpy as np
import torch
from scipy.sparse import csr_array
from sklearn.decomposition import PCA
from sklearn.linear_model import LogisticRegression
from torch import Tensor
from torch.nn import functional

from quoth.models import DATA
from quoth.text import lexicon as wordnet
from quoth.text.languages import ENGLISH, stemmer
from quoth.text.tokens import Tokens
from training.data import arguments
from training.teacher import teach
from training.vector_corpus import Pair, Part, parts, written_pairs

TERMS, DIMENSIONS = 48_000, 192
TEXTS_A_STEP, PAIRS_A_STEP, NEIGHBOURS = 512, 256, 4
SHARPNESS = 14.0
RATE = 0.004
UNKNOWN_NECESSITY = 0.8  # a word too rare for the vocabulary is mostly a name


class Lexicon:
    """The chosen terms. Row 0 stands for every other term."""

    def __init__(self, corpus: list[Part]) -> None:
        per_million: Counter[str] = Counter()
        spellings: Counter[str] = Counter()
        for part in corpus:
            tokens = Tokens(part.running_text)
            # Each source has the same say, so that Wikipedia's names do not crowd out the rest.
            rates = np.bincount(tokens.word_ids) * 1e6 / len(tokens.word_ids) * part.share
            for word, rate in zip(tokens.words, rates.tolist(), strict=True):
                if word.isascii() and (word.isalpha() or len(word) <= 4) and len(word) <= 20:
                    spellings[word] += rate
        words = {}
        for word, rate in spellings.most_common():
            term = stemmer(ENGLISH)(word)
            per_million[term] += rate
            words.setdefault(term, word)
        self.terms = ["", *(term for term, _ in per_million.most_common(TERMS - 1))]
        self.words = [words.get(term, "") for term in self.terms]
        self.per_million = np.array([per_million[term] for term in self.terms], np.float32)
        self._rows = {term: row for row, term in enumerate(self.terms)}

    def bags(self, texts: list[str]) -> csr_array:
        """How often each text has each known term."""
        tokens = Tokens(texts)
        rows = np.array([self._rows.get(term, 0) for term in tokens.terms])[tokens.term_ids]
        shape = (len(texts), len(self.terms))
        bags = csr_array(((rows > 0).astype(np.float32), rows, tokens.offsets), shape)
        bags.sum_duplicates()
        bags.eliminate_zeros()
        return bags


class Student(torch.nn.Module):
    """What the teacher says of a word is mapped for all words alike, which also serves the rare
    ones; each term then adds a correction of its own."""

    def __init__(self, words: np.ndarray, axes: np.ndarray, lexicon: Lexicon) -> None:
        super().__init__()
        self.words = torch.tensor(words - words.mean(0))
        self.commonness = torch.tensor(np.log1p(lexicon.per_million))[:, None]
        self.axes = torch.nn.Parameter(torch.tensor(axes.T))
        self.weight = torch.nn.Sequential(
            torch.nn.Linear(DIMENSIONS + 1, 32), torch.nn.GELU(), torch.nn.Linear(32, 1)
        )
        self.own = torch.nn.Embedding(len(words), DIMENSIONS, sparse=True)
        torch.nn.init.zeros_(self.own.weight)

    def vectors(self, rows: Tensor) -> Tensor:
        mapped, commonness = self.words[rows] @ self.axes, self.commonness[rows]
        weight = self.weight(torch.cat([4 * mapped, commonness / 3], 1))
        return 1.5 * torch.sigmoid(weight + 3 - commonness / 2) * (mapped + self.own(rows))

    def forward(self, *bags: csr_array) -> list[Tensor]:
        """A unit vector for each text of each bag."""
        rows = np.unique(np.concatenate([bag.indices for bag in bags]))
        vectors = self.vectors(torch.tensor(rows))
        sums = (
            functional.embedding_bag(
                torch.tensor(rows.searchsorted(bag.indices)),
                vectors,
                torch.tensor(bag.indptr[:-1]).long(),
                mode="sum",
                per_sample_weights=torch.tensor(bag.data),
            )
            for bag in bags
        )
        return [functional.normalize(total) for total in sums]


def pair_batches(lexicon: Lexicon, pairs: list[Pair]) -> Iterator[tuple[csr_array, csr_array]]:
    """Endless batches from one source. Neighbours share a topic, so they are hard wrong answers."""
    asked, found = (lexicon.bags(list(side)) for side in zip(*pairs, strict=True))
    generator = np.random.default_rng(0)
    while True:
        runs = generator.choice(len(pairs) // NEIGHBOURS - 1, PAIRS_A_STEP // NEIGHBOURS, False)
        rows = (runs[:, None] * NEIGHBOURS + np.arange(NEIGHBOURS)).ravel()
        rows += generator.integers(NEIGHBOURS)
        yield asked[rows], found[rows]


class Lessons:
    """A student, and the teacher's embeddings that it is held to."""

    def __init__(self, lexicon: Lexicon, corpus: list[Part], cache: Path) -> None:
        torch.manual_seed(0)
        self._lexicon = lexicon
        taught = np.concatenate(
            [teach(part.taught, cache, 64) for part in corpus], dtype=np.float32
        )
        axes = PCA(DIMENSIONS, random_state=0).fit(taught[::10])
        self._targets = functional.normalize(torch.tensor(axes.transform(taught)))
        self._texts = lexicon.bags(list(chain.from_iterable(part.taught for part in corpus)))
        words = teach(lexicon.words, cache).astype(np.float32)
        self.student = Student(words, axes.components_, lexicon)

    def give(self, steps: int, pair_loss: float, sources: list[list[Pair]]) -> None:
        """Each step takes a batch from the next of `sources`."""
        student, generator = self.student, np.random.default_rng(0)
        streams = {id(pairs): pair_batches(self._lexicon, pairs) for pairs in sources}
        optimizers = [
            torch.optim.Adam([student.axes, *student.weight.parameters()], lr=RATE / 4),
            torch.optim.SparseAdam(student.own.parameters(), lr=RATE, eps=1e-5),
        ]
        schedules = [torch.optim.lr_scheduler.LinearLR(o, 1, 0.02, steps) for o in optimizers]
        right = torch.arange(PAIRS_A_STEP)
        for step, pairs in zip(range(steps), cycle(sources)):
            rows = generator.integers(len(self._targets), size=TEXTS_A_STEP)
            pooled, asked, found = student(self._texts[rows], *next(streams[id(pairs)]))
            mismatch = 1 - (pooled * self._targets[rows]).sum(1).mean()
            confusion = functional.cross_entropy(SHARPNESS * asked @ found.T, right)
            student.zero_grad()
            (mismatch + pair_loss * confusion).backward()
            for stepper in (*optimizers, *schedules):
                stepper.step()
            if step % 500 == 0:
                print(f"step {step}: {mismatch:.3f} {confusion:.3f}", flush=True)

    def vectors(self) -> np.ndarray:
        vectors = self.student.vectors(torch.arange(TERMS)).detach().numpy()
        vectors[0] = 0
        return vectors


def necessity(lexicon: Lexicon, vectors: np.ndarray, pairs: list[Pair]) -> np.ndarray:
    """The chance that a question's term recurs in its passage, told from the term's vector."""
    asked, found = (lexicon.bags(list(side)) > 0 for side in zip(*pairs, strict=True))
    recurs = (asked * found).sum(0)
    misses = asked.sum(0) - recurs
    lengths = np.linalg.norm(vectors, axis=1, keepdims=True)
    commonness = np.log1p(lexicon.per_million)[:, None] / 3
    features = np.hstack([vectors / np.maximum(lengths, 1e-9), lengths, commonness, commonness**2])
    # Frequent terms are damped, or the fit would serve them alone.
    weights = np.concatenate([recurs, misses]) / np.tile(np.sqrt(recurs + misses + 1), 2)
    labels = np.repeat([1, 0], len(features))
    model = LogisticRegression(C=0.3, max_iter=300).fit(np.tile(features, (2, 1)), labels, weights)
    expected = model.predict_proba(features)[:, 1]
    chances = (recurs + 30 * expected) / (recurs + misses + 30)
    chances[0] = UNKNOWN_NECESSITY
    return chances


def concreteness(word: str) -> float:
    """The share of a word's uses that are as a noun, if its commonest sense is a tangible thing."""
    lemma = next(iter(wordnet.base_forms(word, "NOUN")), "")
    if wordnet.word_class(lemma) not in wordnet.CONCRETE:
        return 0.0
    uses = wordnet.tag_counts(lemma)
    return (uses["NOUN"] + 1) / (sum(uses.values()) + len(uses))


def save(lexicon: Lexicon, vectors: np.ndarray, necessities: np.ndarray, folder: Path) -> None:
    scales = np.abs(vectors).max(1) / 127
    directions = np.round(vectors / np.maximum(scales, 1e-9)[:, None]).astype(np.int8)
    lengths = np.linalg.norm(directions.astype(np.float32), axis=1) * scales
    np.save(folder / "vectors.npy", directions)
    columns = [
        scales,
        lengths,
        lexicon.per_million,
        necessities,
        list(map(concreteness, lexicon.words)),
    ]
    np.save(folder / "terms.npy", np.array(columns, np.float32))
    (folder / "terms.txt").write_bytes("\n".join(lexicon.terms).encode())


def main() -> None:
    options = arguments(__doc__).parse_args()
    corpus, written = list(parts(options)), written_pairs()
    lexicon = Lexicon(corpus)
    lessons = Lessons(lexicon, corpus, options.cache)
    lessons.give(
        2000, 0.03, [part.pairs for part in corpus if part.pairs for _ in range(part.turns)]
    )
    # The written pairs are few, and more passes over them overfit.
    lessons.give(650, 0.2, [written])
    vectors = lessons.vectors()
    questions = written + [pair for part in corpus if part.asks_questions for pair in part.pairs]
    save(lexicon, vectors, necessity(lexicon, vectors, questions), DATA)


if __name__ == "__main__":
    main()
