"""Fits the support vector regression of each configuration of `guided`."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from skl2onnx import convert_sklearn
from skl2onnx.common.data_types import FloatTensorType
from sklearn.cluster import KMeans
from sklearn.svm import SVR

from quoth.kinds.brief.guided.features import CONFIGURATIONS, Features, model_name
from quoth.models import DATA
from quoth.models.fit import with_signals
from quoth.text.languages import ENGLISH, function_words, stemmer
from quoth.text.words import split_words
from training.brief import Case, cases
from training.data import arguments

# The sets for first summaries and for updates, with how many cases to take from each.
SETS = ({"neus_allsides": 600, "aspectnews": 90}, {"timeline17_updates": 135})
GROUPS = 400


def content_bigrams(text: str) -> set[tuple[str, str]]:
    ignored = function_words(ENGLISH)
    return set(pairwise(stemmer(ENGLISH)(w) for w in split_words(text) if w not in ignored))


def targets(case: Case) -> np.ndarray:
    """The bigrams that a sentence shares with the pooled references, for each of its words."""
    table, rows = case.reading.table, case.reading.rows
    pooled = set().union(*map(content_bigrams, case.references))
    shared = [len(content_bigrams(table.texts[row]) & pooled) for row in rows]
    return shared / table.tokens.lengths[rows]


def fitted(columns: dict[str, np.ndarray], labels: np.ndarray, names: Sequence[str]) -> bytes:
    matrix = np.column_stack([columns[name] for name in names]).astype(np.float32)
    # Most targets are 0, and on single sentences the regression would follow that median. So it is
    # fitted to the means of groups of like sentences, which also leaves few support vectors.
    groups = KMeans(GROUPS, init="random", max_iter=10, n_init=1, random_state=0).fit(matrix)
    sizes = np.bincount(groups.labels_, minlength=GROUPS)
    means = np.bincount(groups.labels_, labels, GROUPS) / sizes.clip(1)
    model = SVR(C=0.1, epsilon=0.01, gamma=0.1)
    model.fit(groups.cluster_centers_, means, sizes / sizes.mean())
    signature = [("signals", FloatTensorType([None, len(names)]))]
    exported = convert_sklearn(model, "guided", signature, target_opset=15)
    return with_signals(exported, dict(zip(names, matrix.mean(0).tolist(), strict=True)))


def main() -> None:
    data = arguments(__doc__).parse_args().data
    for is_update, sets in enumerate(SETS):
        configurations = dict.fromkeys(pair[is_update] for pair in CONFIGURATIONS.values())
        names = list(dict.fromkeys(name for features in configurations for name in features))
        tables, labels = [], []
        for name, most in sets.items():
            own = [case for case in cases(data, name, most) if case.reading.is_update == is_update]
            tables += [Features(c.reading, c.reading.rows).columns(names) for c in own]
            # The references of some sets are extracts, so each set has its own scale.
            shares = np.concatenate([targets(case) for case in own])
            labels.append(np.sqrt(shares / shares.max()))
        columns = {name: np.concatenate([t[name] for t in tables]) for name in names}
        for features in configurations:
            model = fitted(columns, np.concatenate(labels), features)
            (DATA / f"{model_name(features)}.onnx").write_bytes(model)


if __name__ == "__main__":
    main()
