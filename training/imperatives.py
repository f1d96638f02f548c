"""Counts how often a sentence that opens with each verb is an order."""

import random
from argparse import Namespace
from collections import Counter
from collections.abc import Iterator

from quoth.models import DATA
from quoth.signals.cues import INSTRUCTION_VERBS
from quoth.signals.instruction import is_instruction
from quoth.text import lexicon
from quoth.text.languages import ENGLISH, function_words
from quoth.text.syntax import tag
from quoth.text.table import Table
from training.data import SHIPPABLE_MANUALS, arguments, manual
from training.parser_treebank import HANDS_ON_VERBS, read_documents

SENTENCES_A_MANUAL, WORDS_READ = 5000, 8
PRIOR_SENTENCES = 4  # how much WordNet's opinion counts against what was seen
KNOWN_ORDER = 0.75  # the least chance for a verb that we list as hands-on


def openers(options: Namespace) -> Iterator[tuple[str, bool]]:
    """Each sentence's first word, and whether it is an imperative there."""
    for document in read_documents(options.data / "ud_ewt.train.conllu.gz"):
        yield from ((tree[0].text.lower(), tree[0].tag == "VB") for tree in document)
    for name in SHIPPABLE_MANUALS:
        table = Table(manual(name, options))
        prose = sorted(
            {
                " ".join(text.split()[:WORDS_READ])
                for text in table.texts
                if text.endswith(".") and is_verb(text.partition(" ")[0].lower())
            }
        )
        sample = random.Random(0).sample(prose, min(len(prose), SENTENCES_A_MANUAL))
        yield from ((doc[0].lower_, doc[0].tag_ == "VB") for doc in tag(sample))


def is_verb(word: str) -> bool:
    return word.isalpha() and "VERB" in lexicon.tag_counts(word)


def prior(word: str) -> float:
    """The verb's share of the word's uses; among rare words, of its parts of speech."""
    counts = lexicon.tag_counts(word)
    return (counts.get("VERB", 0) + 1) / (sum(counts.values()) + len(counts) + 0.1)


def chances(options: Namespace) -> dict[str, float]:
    seen, ordered = Counter[str](), Counter[str]()
    for word, is_order in openers(options):
        seen[word] += 1
        ordered[word] += is_order
    listed = {*INSTRUCTION_VERBS, *HANDS_ON_VERBS, "be", "sauté", "saute"} - {"right", "double"}
    index = (options.share / "wordnet/index.verb").read_text().splitlines()
    verbs = {word for line in index if len(word := line.partition(" ")[0]) > 2 and word.isalpha()}
    found = {}
    for word in sorted(verbs - function_words(ENGLISH) | listed):
        chance = (ordered[word] + PRIOR_SENTENCES * prior(word)) / (seen[word] + PRIOR_SENTENCES)
        found[word] = max(chance, KNOWN_ORDER * (word in listed), 0.01)
    return found


def report(options: Namespace) -> None:
    documents = read_documents(options.data / "ud_gum_howto.dev.conllu.gz")
    pairs = Counter()
    for tree in (tree for document in documents for tree in document):
        root = next(place for place, word in enumerate(tree) if word.relation == "ROOT")
        below = {word.relation for word in tree if word.head == root}
        is_order = tree[root].tag == "VB" and not below & {"nsubj", "expl", "mark", "csubj"}
        text = " ".join(word.text for word in tree).replace(" ,", ",").replace(" n't", "n't")
        pairs[is_order, is_instruction(text)] += 1
    right = pairs[True, True]
    print(f"precision {right / (right + pairs[False, True]):.2f}", end=" ")
    print(f"recall {right / (right + pairs[True, False]):.2f}")


if __name__ == "__main__":
    options = arguments(__doc__).parse_args()
    lines = (f"{word} {chance:.2f}\n" for word, chance in chances(options).items())
    (DATA / "imperatives.txt").write_text("".join(lines), "utf-8")
    report(options)
