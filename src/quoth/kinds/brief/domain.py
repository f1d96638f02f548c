"""Naive Bayes over Wikipedia's openings: a story's category, and each sentence's aspects."""

from collections.abc import Iterable
from functools import cache
from itertools import repeat
from pathlib import Path

import numpy as np

from quoth.models import DATA
from quoth.text.tokens import Tokens

PATH = DATA / "brief_domain.npz"
OPENS = "<first sentence>"  # a feature that no text has as a term


class Domain:
    """Log-likelihoods, with a row for each term. Row 0, of zeros, serves unknown terms."""

    def __init__(self, path: Path = PATH) -> None:
        with np.load(path) as arrays:
            terms = arrays["terms"].tobytes().decode().split("\n")
            self.categories: list[str] = arrays["categories"].tolist()
            self.aspects: list[str] = arrays["aspects"].tolist()
            self._of_category = arrays["category_weights"].astype(np.float32)
            self._of_aspect = arrays["aspect_weights"].astype(np.float32)
            self._aspect_priors = arrays["aspect_priors"]
        self._rows = {term: row for row, term in enumerate(terms)}

    def _rows_of(self, terms: Iterable[str]) -> np.ndarray:
        return np.fromiter(map(self._rows.get, terms, repeat(0)), np.intp)

    def category_scores(self, tokens: Tokens, rows: np.ndarray) -> dict[str, float]:
        """The mean log-likelihood of these rows' content terms under each category."""
        terms, _ = tokens.terms_in(rows)
        terms = terms[tokens.is_content[terms]]
        weights = self._of_category[self._rows_of(map(tokens.terms.__getitem__, terms.tolist()))]
        return dict(
            zip(self.categories, (weights.sum(0) / max(len(terms), 1)).tolist(), strict=True)
        )

    def aspect_odds(
        self, tokens: Tokens, rows: np.ndarray, opens: np.ndarray
    ) -> dict[str, np.ndarray]:
        """Each aspect's log-odds against the rest. `opens` marks documents' first sentences."""
        odds = tokens.counts[rows].sign() @ self._of_aspect[self._rows_of(tokens.terms)]
        odds += self._aspect_priors + np.outer(opens, self._of_aspect[self._rows[OPENS]])
        return dict(zip(self.aspects, odds.T, strict=True))


@cache
def domain() -> Domain:
    return Domain()
