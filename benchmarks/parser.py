"""Score spaCy pipelines on how-to guides: relations, opening imperatives and speed.

python -m benchmarks.parser [--data FOLDER] [PIPELINE...]
"""

import gzip
import os
import time
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import accumulate, chain

from spacy.tokens import Doc

from quoth.text import syntax
from training.data import arguments
from training.parser_treebank import Tree, read_documents

HOWTO_RELATIONS = ("obj", "amod", "xcomp")
Arc = tuple[str, int, int]


def starts(words: list[str]) -> list[int]:
    """Where each word starts, not counting spaces, so that two tokenizations can be compared."""
    return [0, *accumulate(len(word.replace(" ", "")) for word in words)][:-1]


def gold_arcs(tree: Tree) -> set[Arc]:
    places = starts([word.text for word in tree])
    return {(word.relation, places[word.head], places[i]) for i, word in enumerate(tree)}


def found_arcs(doc: Doc) -> set[Arc]:
    places = starts([token.text for token in doc])
    return {(token.dep_, places[token.head.i], places[token.i]) for token in doc}


def figures(trees: list[Tree], docs: list[Doc]) -> Iterator[tuple[str, float]]:
    shared: Counter[str] = Counter()
    total: Counter[str] = Counter()
    for gold, found in zip(map(gold_arcs, trees), map(found_arcs, docs), strict=True):
        shared.update(arc[0] for arc in gold & found)
        total.update(arc[0] for arc in chain(gold, found))
    groups = {"+".join(HOWTO_RELATIONS): HOWTO_RELATIONS, "all but punct": set(total) - {"punct"}}
    for name, group in (groups | {name: [name] for name in (*HOWTO_RELATIONS, "conj")}).items():
        yield f"F1 {name}", 2 * sum(shared[r] for r in group) / sum(total[r] for r in group)

    pairs = list(zip(trees, docs, strict=True))
    opening = [doc[0] for tree, doc in pairs if (tree[0].pos, tree[0].tag) == ("VERB", "VB")]
    nouns = [doc[0] for tree, doc in pairs if tree[0].pos in ("NOUN", "PROPN", "ADJ")]
    for name, tokens in (("imperatives", opening), ("nouns and adjectives", nouns)):
        verbs = sum(token.pos_ == "VERB" for token in tokens)
        yield f"opening {name} tagged as verbs (of {len(tokens)})", verbs / len(tokens)

    words = [
        (word, token)
        for tree, doc in pairs
        if [word.text for word in tree] == [token.text for token in doc]
        for word, token in zip(tree, doc, strict=True)
    ]
    yield "UPOS", sum(word.pos == token.pos_ for word, token in words) / len(words)
    yield "fine tags", sum(word.tag == token.tag_ for word, token in words) / len(words)
    yield "lemmas", sum(w.lemma.lower() == t.lemma_.lower() for w, t in words) / len(words)


def speed(annotate: Callable[[list[str]], list[Doc]], texts: list[str]) -> float:
    start = time.process_time()
    annotate(texts)
    return sum(len(text.split()) for text in texts) / (time.process_time() - start)


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("pipelines", nargs="*", help="others to score after the shipped one")
    options = parser.parse_args()
    path = options.data / "ud_gum_howto.dev.conllu.gz"
    trees = list(chain(*read_documents(path)))
    lines = gzip.decompress(path.read_bytes()).decode().split("\n")
    texts = [line.removeprefix("# text = ") for line in lines if line.startswith("# text = ")]
    for pipeline in ["", *options.pipelines]:
        os.environ[syntax.SETTING] = pipeline
        print(pipeline or "shipped")
        for name, value in figures(trees, syntax.parse(texts)):
            print(f"  {value:.3f}  {name}")
        for annotate in (syntax.parse, syntax.tag):
            print(f"  {speed(annotate, texts):.0f}  words/s, {annotate.__name__}")


if __name__ == "__main__":
    main()
