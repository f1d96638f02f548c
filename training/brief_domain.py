"""Fits the naive Bayes models of categories and aspects on Wikipedia's openings."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array, hstack
from sklearn.metrics import precision_recall_fscore_support

from quoth.document import Document
from quoth.kinds.brief.aspects import OTHER_NEWS, TEMPLATES, Wording
from quoth.kinds.brief.domain import OPENS, PATH, Domain
from quoth.readers import prepare
from quoth.signals.position import sentence_numbers
from quoth.text.table import Table
from quoth.text.tokens import Tokens
from training.brief_openings import LABELS, accepted, openings
from training.data import arguments

ASPECTS = list(dict.fromkeys(aspect for aspects in TEMPLATES.values() for aspect in aspects))
LEAST_OPENINGS = 3  # that have a term
SMOOTHING = 0.3  # the share of a category's model that is the model of all openings
TELLING_TERMS = 150  # for each aspect; with all terms, naive Bayes would learn the category


def by_rules(tokens: Tokens, texts: Sequence[str], opens: np.ndarray) -> dict[str, np.ndarray]:
    wording = Wording(tokens, texts, np.arange(len(texts)))
    return {aspect: opens if aspect == "what" else wording.told(aspect) for aspect in ASPECTS}


def category_weights(counts: csr_array, labels: np.ndarray) -> np.ndarray:
    """Log-likelihoods, less that under all openings. Smoothing by mixture suits unequal classes."""
    totals = np.array([counts[labels == category].sum(0) for category in TEMPLATES])
    overall = (totals.sum(0) + 0.1) / totals.sum()
    chances = (1 - SMOOTHING) * totals / totals.sum(1, keepdims=True) + SMOOTHING * overall
    return np.log(chances / overall).T


def aspect_model(present: csr_array, labels: np.ndarray) -> tuple[np.ndarray, float]:
    """Bernoulli naive Bayes on the terms of most mutual information, as a linear function."""
    has = [present[labels == value].sum(0) for value in (True, False)]
    sizes = [labels.sum(), (~labels).sum()]
    overall = (has[0] + has[1] + 0.5) / len(labels)
    yes, no = ((n + 20 * overall) / (size + 20) for n, size in zip(has, sizes, strict=True))
    telling = np.argsort(-yes * np.log(yes / overall), kind="stable")[:TELLING_TERMS]
    weights, absent = np.zeros(len(yes)), np.log((1 - yes) / (1 - no))[telling]
    weights[telling] = np.log(yes / no)[telling] - absent
    return weights, float(np.log(sizes[0] / sizes[1]) + absent.sum())


def report_aspects(checked: list[list[str]]) -> None:
    """The rules and the model against the sentences that a model labelled by reading them."""
    texts = [text for *_, text in checked]
    tokens, opens = Tokens(texts), np.array([line[2] == "0" for line in checked])
    odds = Domain().aspect_odds(tokens, np.arange(len(texts)), opens)
    cells = [(i, aspect) for i, line in enumerate(checked) for aspect in TEMPLATES[line[0]]]
    gold = [aspect in checked[i][3].split() for i, aspect in cells]
    for name, tags in (("rules", by_rules(tokens, texts, opens)), ("naive Bayes", odds)):
        guessed = [bool(tags[aspect][i] > 0) for i, aspect in cells]
        figures = precision_recall_fscore_support(gold, guessed, average="binary")[:3]
        print(f"{name}: precision, recall, F1", np.round(figures, 2))


def main() -> None:
    texts = openings(arguments(__doc__).parse_args().data)
    titles = {title: name for name, found in accepted(texts).items() for title in found}
    labels = np.array(list(titles.values()))
    table = Table(prepare(Document(text=texts[title]) for title in titles))
    tokens = table.tokens
    starts = tokens.offsets[table.document.searchsorted(np.arange(len(titles) + 1))]
    by_opening = tokens.matrix(starts).copy()
    by_opening.sum_duplicates()
    kept = np.flatnonzero(by_opening.sign().sum(0) >= LEAST_OPENINGS)
    counts = csr_array(by_opening.sign().multiply(tokens.is_telling))[:, kept]

    guessed = np.empty_like(labels)
    for fold in range(5):
        tested = np.arange(len(labels)) % 5 == fold
        scores = counts[tested] @ category_weights(counts[~tested], labels[~tested])
        guessed[tested] = np.array(list(TEMPLATES))[scores.argmax(1)]
    print({name: round(float((guessed[labels == name] == name).mean()), 2) for name in TEMPLATES})

    checked = [
        line.split("\t") for line in (LABELS / "aspects.tsv").read_text("utf-8").splitlines()
    ]
    is_fitted = ~np.isin(list(titles), [line[1] for line in checked])[table.document]
    opens = sentence_numbers(table) == 0
    present = hstack([tokens.counts.sign()[:, kept], csr_array(opens[:, None])], "csr")
    tags = by_rules(tokens, table.texts, opens)
    models = []
    for aspect in ASPECTS:
        having = [name for name, own in TEMPLATES.items() if aspect in own and name != OTHER_NEWS]
        rows = is_fitted & np.isin(labels, having)[table.document]
        models.append(aspect_model(present[rows], tags[aspect][rows]))
    terms = "\n".join(["", *(tokens.terms[term] for term in kept), OPENS])
    np.savez_compressed(
        PATH,
        terms=np.frombuffer(terms.encode(), np.uint8),
        categories=list(TEMPLATES),
        aspects=ASPECTS,
        category_weights=np.pad(category_weights(counts, labels), ((1, 1), (0, 0))).astype("f2"),
        aspect_weights=np.pad(np.array([w for w, _ in models]).T, ((1, 0), (0, 0))).astype("f2"),
        aspect_priors=np.array([prior for _, prior in models], np.float32),
    )
    report_aspects(checked)


if __name__ == "__main__":
    main()
