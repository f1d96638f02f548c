"""Train the shipped spaCy pipeline: parts of speech and Universal Dependencies.

python -m training.parser [--data FOLDER] [--share /usr/share] [--teacher en_core_web_lg]
"""

import json
import random
import time
from collections.abc import Iterator
from itertools import chain
from pathlib import Path

import spacy
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from spacy.training.batchers import minibatch_by_words
from spacy.vectors import Vectors
from thinc.api import Adam, NumpyOps, fix_random_seed, set_current_ops

from quoth.models import DATA
from training import parser_teacher as teaching
from training.data import MANUALS, SHIPPABLE_MANUALS, arguments, records
from training.parser_treebank import (
    Tree,
    commands,
    disguise,
    names,
    read_documents,
    statements,
    vary,
)

WIDTH = 96
ENCODER = {
    "@architectures": "spacy.Tok2Vec.v2",
    "embed": {
        "@architectures": "spacy.MultiHashEmbed.v2",
        "width": WIDTH,
        "attrs": ["NORM", "PREFIX", "SUFFIX", "SHAPE"],
        "rows": [2200, 250, 1250, 250],
        "include_static_vectors": True,
    },
    "encode": {
        "@architectures": "spacy.MaxoutWindowEncoder.v2",
        "width": WIDTH,
        "depth": 4,
        "window_size": 1,
        "maxout_pieces": 3,
    },
}
LISTENER = {"@architectures": "spacy.Tok2VecListener.v1", "width": WIDTH, "upstream": "*"}
TAGGER = {"@architectures": "spacy.Tagger.v2", "tok2vec": LISTENER}
PARSER = {
    "@architectures": "spacy.TransitionBasedParser.v2",
    "state_type": "parser",
    "extra_state_tokens": False,
    "hidden_width": 96,
    "maxout_pieces": 2,
    "use_upper": True,
    "tok2vec": LISTENER,
}
TREEBANK_WEIGHT = 3  # in choosing the words that get a vector
HELD_BACK_EVERY = 25  # documents
COMMANDS_PER_EPOCH, TAUGHT_PER_EPOCH = 3500, 4500
LOOK_ALIKES_PER_EPOCH = 1100  # of statements, and of names
TAUGHT_COMMANDS, TAUGHT_OTHERS = 4000, 11_000  # sentences from each of manuals and forums
BATCH_WORDS, PEAK_RATE, DROPOUT = 900, 0.002, 0.1


def example(nlp: Language, tree: Tree) -> Example:
    words = [word.text for word in tree]
    starts = [True] + [False] * (len(words) - 1)
    gold = Doc(
        nlp.vocab,
        words,
        pos=[word.pos for word in tree],
        tags=[word.tag for word in tree],
        heads=[word.head for word in tree],
        deps=[word.relation for word in tree],
    )
    return Example(Doc(nlp.vocab, words, sent_starts=starts), gold)


def blank(vectors: Vectors) -> Language:
    nlp = spacy.blank("en")
    nlp.vocab.vectors = vectors
    nlp.add_pipe("tok2vec", config={"model": ENCODER})
    nlp.add_pipe("tagger", config={"model": TAGGER})
    nlp.add_pipe("morphologizer", config={"model": TAGGER})
    nlp.add_pipe("parser", config={"model": PARSER})
    return nlp


def prose(data: Path, share: Path) -> list[list[str]]:
    """The sentences of the manuals, and those of the forums."""
    manuals = (share / MANUALS[name] for name in SHIPPABLE_MANUALS)
    pages = (path.read_text() for manual in manuals for path in sorted(manual.rglob("*.html")))
    rows = records(data, "question_titles") + records(data, "stackexchange_threads")
    # Only Stack Exchange's posts have HTML. The licence of the others does not let them ship.
    posts = (post["html"] for row in rows for post in row["documents"] if "html" in post)
    return [teaching.sentences(pages), teaching.sentences(posts)]


def lessons(teacher: Language, genres: list[list[str]]) -> Iterator[Tree]:
    for texts in genres:
        likely = [text for text in texts if teaching.may_be_command(text)]
        others = [text for text in texts if not teaching.may_be_command(text)]
        yield from teaching.teach(teacher, likely[:TAUGHT_COMMANDS] + others[:TAUGHT_OTHERS])


def save(nlp: Language, output: Path) -> None:
    """Write the pipeline without the words that it met in training, which it does not need."""
    nlp.meta.update(name="quoth", version="1.0.0", license="CC BY-SA 4.0", spacy_version=">=3.8,<4")
    nlp.to_disk(output)
    labels = sorted({*nlp.pipe_labels["tagger"], *nlp.pipe_labels["parser"]})
    (output / "vocab" / "strings.json").write_text(json.dumps(labels))
    # spaCy reads `attr` but does not write it. Without it, a capitalized word has no vector.
    vectors = {"mode": "default", "attr": nlp.vocab.vectors.attr}
    (output / "vocab" / "vectors.cfg").write_text(json.dumps(vectors))


def train(
    nlp: Language, documents: list[list[Tree]], taught: list[Tree], minutes: float, output: Path
) -> None:
    chance = random.Random(0)
    held_back = list(chain(*documents[::HELD_BACK_EVERY]))
    del documents[::HELD_BACK_EVERY]
    trees = list(chain(*documents))
    derived = [command for tree in trees for command in commands(tree)]
    look_alikes = [list(chain(*map(cut, trees + taught))) for cut in (statements, names)]
    held_back += [vary(command, chance) for tree in held_back[::3] for command in commands(tree)]
    gold, silver, checks = ([example(nlp, t) for t in part] for part in (trees, taught, held_back))
    print(f"{len(gold)} trees, {len(derived)} commands, {len(silver)} taught", flush=True)

    optimizer = Adam(PEAK_RATE, L2=0.01, use_averages=False)
    for _, component in nlp.pipeline:
        component.initialize(lambda: gold + silver, nlp=nlp)
    nlp._link_components()
    start, best, progress = time.monotonic(), 0.0, 0.0
    while progress < 1:
        epoch = gold + chance.sample(silver, TAUGHT_PER_EPOCH)
        epoch += [example(nlp, vary(c, chance)) for c in chance.sample(derived, COMMANDS_PER_EPOCH)]
        for kind in look_alikes:
            drawn = chance.choices(kind, k=LOOK_ALIKES_PER_EPOCH)
            epoch += [example(nlp, disguise(tree, chance)) for tree in drawn]
        chance.shuffle(epoch)
        for batch in minibatch_by_words(epoch, BATCH_WORDS):
            progress = (time.monotonic() - start) / (60 * minutes)
            if progress >= 1:
                break
            optimizer.learn_rate = PEAK_RATE * min(1, 1.3 * (1 - progress))
            nlp.update(batch, drop=DROPOUT, sgd=optimizer)
        scores = nlp.evaluate(checks)
        figures = {name: round(scores[name], 4) for name in ("dep_las", "pos_acc")}
        print(f"{progress:.0%} {time.process_time():.0f} s", figures, flush=True)
        if sum(figures.values()) > best:
            best = sum(figures.values())
            save(nlp, output)


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--teacher", default="en_core_web_lg", help="a pipeline's name or folder")
    parser.add_argument("--minutes", type=float, default=21)
    parser.add_argument("--output", type=Path, default=DATA / "parser")
    options = parser.parse_args()
    fix_random_seed(0)
    set_current_ops(NumpyOps(use_blis=False))  # NumPy's BLAS uses wider instructions.
    teacher = spacy.load(options.teacher, exclude=["ner"])
    documents = read_documents(options.data / "ud_ewt.train.conllu.gz")
    genres = prose(options.data, options.share)
    treebank_words = [word.text for tree in chain(*documents) for word in tree]
    nlp = blank(teaching.small_vectors(teacher, chain(treebank_words * TREEBANK_WEIGHT, *genres)))
    taught = list(lessons(teacher, genres))
    del teacher
    train(nlp, documents, taught, options.minutes, options.output)


if __name__ == "__main__":
    main()
