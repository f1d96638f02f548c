"""Trains the default headline method: its model of wording, of title terms, and its ranker.

Each step learns from the one before it as that does on forums that it has not seen.
"""

import numpy as np

from quoth.kinds.headline.auto import title_chances, wording_by_marks
from quoth.kinds.headline.labels import ECHO, fit_ngrams, title_labels, title_overlaps
from quoth.kinds.headline.signals import Signals
from quoth.models import DATA
from quoth.models.fit import Example, fit
from quoth.models.ranker import Ranker, stack
from quoth.models.runtime import Model
from quoth.text.languages import ENGLISH, stemmer
from quoth.text.words import split_words
from training.data import arguments, records
from training.headline_posts import Titled, may_ship, save_ngrams
from training.rouge import bigrams, rouge2

LARGE_SITES = ("cooking", "biology", "crypto")  # a fold each; the small sites are the fourth
FOLDS = len(LARGE_SITES) + 1
MEDICAL = "nlm.nih.gov"
WORDING_FREEDOM = 0.3
WITHOUT_WORDING = 12  # one post in so many stands in for other languages, which have no such model
TERMS_FROM = 5  # one post in so many is enough for the terms' trees
TERM_TREES = {"num_iterations": 40, "learning_rate": 0.3, "num_leaves": 24, "feature_fraction": 1}
TREES = {"objective": "rank_xendcg", "num_iterations": 140, "learning_rate": 0.1, "num_leaves": 20}
GOLD_WEIGHT, MEDICAL_WEIGHT, FAINT_WEIGHT = 3, 5, 0.5
FAINT_ECHO = 0.25  # the overlap from which a post teaches anything
BEST_GRADE, GRADE_STEP = 3, 0.05  # a sentence nearly as close to the title is nearly as good


def fold_of(record: dict) -> int:
    """The one medical site is dealt out over all folds."""
    if record["site"] == MEDICAL:
        return len(record["references"][0]) % FOLDS
    return LARGE_SITES.index(record["site"]) if record["site"] in LARGE_SITES else FOLDS - 1


def train_wording(posts: Titled, overlaps: np.ndarray, fold: np.ndarray) -> np.ndarray:
    """Ship the model of all sites; give each sentence's log-odds under that of the other folds."""
    echoes, others = title_labels(posts, overlaps)
    usable = (echoes | others) & np.array(list(map(may_ship, posts.records)))[posts.post]
    wording = np.zeros(len(posts))
    for held_out in range(FOLDS + 1):
        fitted = np.flatnonzero(usable & (fold != held_out))
        model = fit_ngrams(posts.wording.matrix[fitted], echoes[fitted], WORDING_FREEDOM)
        wording[fold == held_out] = model.log_odds(posts.wording)[fold == held_out]
    save_ngrams("headline_wording", model)
    return np.where(posts.post % WITHOUT_WORDING == 1, wording_by_marks(posts), wording)


def train_terms(signals: Signals, posts: Titled, wording: np.ndarray) -> np.ndarray:
    stem, tokens = stemmer(ENGLISH), posts.tokens
    titles = [set(map(stem, split_words(record["references"][0]))) for record in posts.records]
    entries = zip(tokens.term_ids[signals.first_token], signals.entry_post, strict=True)
    in_title = np.array([tokens.terms[term] in titles[post] for term, post in entries])
    some = signals.entry_post % TERMS_FROM == 1
    columns = {name: column[some] for name, column in signals.of_terms(wording).items()}
    model = fit([Example(columns, in_title[some])], objective="binary", **TERM_TREES)
    (DATA / "headline_terms.onnx").write_bytes(model)
    return title_chances(signals, wording, Ranker(Model(model)))


def main() -> None:
    data = arguments(__doc__).parse_args().data
    posts = Titled(records(data, "question_titles") + records(data, "meqsum"))
    fold = np.array(list(map(fold_of, posts.records)))[posts.post]
    is_medical = np.array([record["site"] == MEDICAL for record in posts.records])
    has_gold = np.array(["gold_sentences" in record for record in posts.records])
    overlaps, signals = title_overlaps(posts), Signals(posts)
    wording = train_wording(posts, overlaps, fold)
    columns = signals.of_sentences(wording, train_terms(signals, posts, wording))

    # A medical summary is written afresh, so few sentences echo it: shared word pairs count too.
    rouge = np.zeros(len(posts))
    for sentence in np.flatnonzero(is_medical[posts.post]):
        summary = bigrams(posts.records[posts.post[sentence]]["references"][0])
        rouge[sentence] = rouge2(posts.texts[sentence], [summary])
    merit, firsts = overlaps + 2 * rouge, posts.offsets[:-1]
    best = posts.most(merit)
    grades = np.round(BEST_GRADE + (merit - best) / GRADE_STEP).clip(0)
    usable = ((best >= FAINT_ECHO) | (posts.most(rouge) > 0))[firsts] & (posts.size[firsts] > 1)
    weights = np.select(
        [has_gold, is_medical, best[firsts] < ECHO], [GOLD_WEIGHT, MEDICAL_WEIGHT, FAINT_WEIGHT], 1
    )
    examples = {}
    for post in np.flatnonzero(usable):
        rows = slice(*posts.offsets[post : post + 2])
        own = {name: column[rows] for name, column in columns.items()}
        examples[post] = Example(own, grades[rows], weights[post])
    (DATA / "headline.onnx").write_bytes(fit(list(examples.values()), **TREES))

    matrix, scores = stack(columns, list(columns), len(posts)), np.zeros(len(posts))
    for held_out in range(FOLDS):
        others = [example for post, example in examples.items() if fold[firsts[post]] != held_out]
        fitted = Ranker(Model(fit(others, **TREES)))
        scores[fold == held_out] = fitted.score(matrix[fold == held_out])
    is_gold, has_wording = posts.is_gold(), np.arange(len(firsts)) % WITHOUT_WORDING != 1
    for name, values in (("auto", scores), ("first question mark", 1.0 * posts.ends_in("?"))):
        chosen = posts.best(values)
        print(
            f"{name}: accuracy on unseen sites {is_gold[chosen][has_gold & has_wording].mean():.1%}"
            f" ({is_gold[chosen][has_gold & ~has_wording].mean():.1%} on those without wording),"
            f" MeQSum ROUGE-2 {rouge[chosen][is_medical & has_wording].mean():.1%}"
        )


if __name__ == "__main__":
    main()
