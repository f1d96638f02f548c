"""Fits the model that picks the details after a definition. Fit `training.define` first."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from sklearn.linear_model import LogisticRegression

from quoth.kinds.define.coverage import PairModel, Pairs, pair_codes
from quoth.kinds.define.definition import Definition
from quoth.kinds.define.details import rows_about
from quoth.kinds.define.term import Reading
from quoth.models import DATA
from quoth.text.tokens import Tokens
from quoth.text.vectors import UNKNOWN, TermVectors
from training.data import arguments, records
from training.define_cases import table_of

_LEAST_ACCOUNTS = 2  # that have a pair, for it to count as usual


class Account(NamedTuple):
    """A term's documents, beside what another source says of it in short."""

    pairs: Pairs
    is_told: list[bool]  # for each of those pairs, whether the other source has it
    told: set[int]  # the codes of all that source's pairs


def account(record: dict[str, Any]) -> Account | None:
    table = table_of(record["documents"])
    definition = Definition(table, Reading((record["term"],)))
    if not definition.is_found:
        return None
    places = definition.rows[[i for i in definition.order if definition.defines[i]]].tolist()
    pairs = Pairs(
        definition.mentions, np.union1d(rows_about(definition, places), places[:1]).astype(int)
    )
    reference = Tokens(record["references"][:1])
    said = set(pairwise(reference.terms[term] for term in reference.term_ids))
    terms = table.tokens.terms
    rows = TermVectors(reference).rows[reference.term_ids]
    codes = pair_codes(rows[:-1], rows[1:])[(rows[:-1] != UNKNOWN) & (rows[1:] != UNKNOWN)]
    return Account(
        pairs,
        [(terms[first], terms[second]) in said for first, second in pairs.terms.T],
        set(codes.tolist()),
    )


def _with_usual(counts: Counter[int], weights: np.ndarray) -> PairModel:
    usual = sorted(pair for pair, count in counts.items() if count >= _LEAST_ACCOUNTS)
    return PairModel(weights, np.array(usual), np.log1p([counts[pair] for pair in usual]))


def fit_pairs(accounts: Sequence[Account]) -> PairModel:
    """No account has a say in how usual its own pairs are."""
    counts = Counter(pair for one in accounts for pair in one.told)
    signals = [
        one.pairs.signals(_with_usual(counts - Counter(one.told), np.empty(0))).T
        for one in accounts
    ]
    regression = LogisticRegression(fit_intercept=False, solver="newton-cholesky")
    regression.fit(np.vstack(signals), np.concatenate([one.is_told for one in accounts]))
    return _with_usual(counts, regression.coef_[0])


def main() -> None:
    data = arguments(__doc__).parse_args().data
    accounts = filter(None, map(account, records(data, "medquad_definitions")))
    np.savez_compressed(DATA / "define_details.npz", **fit_pairs(list(accounts))._asdict())


if __name__ == "__main__":
    main()
