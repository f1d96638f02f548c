"""Trees for the parser to learn from: a CoNLL-U treebank, and commands and their look-alikes."""

import gzip
import random
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from quoth.text.lexicon import tag_counts

# Other subtypes are folded into their relation: nothing reads them, and each costs time.
KEPT_SUBTYPES = {"nsubj:pass", "aux:pass", "compound:prt", "acl:relcl", "nmod:poss"}
COMPLEMENTS = {"obj", "obl", "xcomp", "ccomp", "compound:prt"}
LONGEST_COMMAND, LONGEST_NAME = 22, 8
HANDS_ON_VERBS = Path(__file__).with_name("parser_verbs.txt").read_text().split()
ALSO_NOUNS = [verb for verb in HANDS_ON_VERBS if next(iter(tag_counts(verb)), "") == "NOUN"]


@dataclass(frozen=True, slots=True)
class Word:
    """One row of a tree. `head` counts from 0, and the root is its own head."""

    text: str
    lemma: str
    pos: str
    tag: str
    head: int
    relation: str


Tree = list[Word]


def read_documents(path: Path) -> list[list[Tree]]:
    """The trees of a gzipped CoNLL-U file, document by document."""
    documents: list[list[Tree]] = []
    for block in gzip.decompress(path.read_bytes()).decode().strip().split("\n\n"):
        if "# newdoc" in block or not documents:
            documents.append([])
        rows = [line.split("\t") for line in block.split("\n")]
        documents[-1].append([_word(row) for row in rows if row[0].isdigit()])
    return documents


def _word(row: list[str]) -> Word:
    number, text, lemma, pos, tag, _, head, relation = row[:8]
    if relation not in KEPT_SUBTYPES:
        relation = "ROOT" if relation == "root" else relation.partition(":")[0]
    return Word(
        text, "" if lemma == "_" else lemma, pos, tag, (int(head) or int(number)) - 1, relation
    )


def is_command(tree: Tree) -> bool:
    """Whether the sentence opens with an imperative."""
    first = tree[0]
    return first.pos == "VERB" and first.tag == "VB" and first.relation == "ROOT"


def keep(tree: Tree, places: list[int], root: int) -> Tree:
    """The words at `places`, which must hold the head of each but `root`."""
    moved = {old: new for new, old in enumerate(places)}
    return [
        replace(tree[old], head=moved[root], relation="ROOT")
        if old == root
        else replace(tree[old], head=moved[tree[old].head])
        for old in places
    ]


def commands(tree: Tree) -> Iterator[Tree]:
    """Each verb with what follows it, as a command: "She sold the car" gives "sell the car"."""
    for place, verb in enumerate(tree):
        attached = {word.relation for word in tree[place + 1 :] if word.head == place}
        if verb.pos != "VERB" or not verb.lemma or not attached & COMPLEMENTS:
            continue
        # A participle, or a relative clause, has left its object behind.
        if "obj" not in attached and (verb.tag != "VB" or verb.relation == "acl:relcl"):
            continue
        places = _phrase(tree, place)
        if len(places) <= LONGEST_COMMAND and places[-1] - place == len(places) - 1:
            phrase = keep(tree, places, place)
            yield [
                replace(word, text=word.lemma, tag="VB") if _leads(word) else word
                for word in phrase
            ]


def _leads(word: Word) -> bool:
    leading = word.head == 0 and word.relation in ("ROOT", "conj")
    return leading and word.pos == "VERB" and bool(word.lemma)


def _phrase(tree: Tree, verb: int) -> list[int]:
    """The verb and all that hangs from it on the right, short of any new clause."""
    clauses = {word.head for word in tree if word.relation.startswith(("nsubj", "aux", "cop"))}

    def belongs(place: int) -> bool:
        word = tree[place]
        while word.head > verb and word.head != place:
            place, word = word.head, tree[word.head]
        new_clause = word.relation == "conj" and place in clauses
        return word.head == verb and not new_clause and word.relation not in ("punct", "parataxis")

    return [verb, *filter(belongs, range(verb + 1, len(tree)))]


def vary(command: Tree, chance: random.Random) -> Tree:
    """A command as guides write it: any verb, often no articles, sometimes no full stop."""
    verb = command[0]
    attached = {word.relation for word in command if word.head == 0}
    if "obj" in attached and not attached & {"xcomp", "ccomp", "iobj"} and chance.random() < 0.6:
        other = chance.choice(HANDS_ON_VERBS)
        verb = replace(verb, text=other, lemma=other)
    if chance.random() < 0.9:
        verb = replace(verb, text=verb.text.capitalize())
    command = [verb, *command[1:]]
    if chance.random() < 0.25:
        heads = {word.head for word in command}
        places = [
            place
            for place, word in enumerate(command)
            if place in heads or word.lemma not in ("a", "the")
        ]
        command = keep(command, places, 0)
    if chance.random() < 0.85:
        command.append(Word(".", ".", "PUNCT", ".", 0, "punct"))
    return command


def statements(tree: Tree) -> Iterator[Tree]:
    """The sentence without its article, if a common noun then opens it: "Water boils"."""
    places = list(range(tree[0].relation == "det", len(tree)))
    root = next(place for place, word in enumerate(tree) if word.head == place)
    if places and all(word.head in places for word in tree) and tree[places[0]].pos == "NOUN":
        yield keep(tree, places, root)


def names(tree: Tree) -> Iterator[Tree]:
    """Each short noun phrase alone, as a heading or a list of things has it: "spray bottle"."""
    for place, noun in enumerate(tree):
        if noun.pos != "NOUN" or noun.relation not in ("obj", "nsubj", "obl", "nmod"):
            continue
        before = [
            i
            for i, word in enumerate(tree[:place])
            if word.head == place and word.relation in ("compound", "amod")
        ]
        places = before + _phrase(tree, place)
        if len(places) <= LONGEST_NAME and places[-1] - places[0] == len(places) - 1:
            yield keep(tree, places, place)


def disguise(tree: Tree, chance: random.Random) -> Tree:
    """A statement or a name, often made to open with a noun that could be a verb."""
    first = tree[0]
    if first.tag == "NN" and chance.random() < 0.5:
        first = replace(first, text=chance.choice(ALSO_NOUNS))
    return [replace(first, text=first.text[0].upper() + first.text[1:]), *tree[1:]]
