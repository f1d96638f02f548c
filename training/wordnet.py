"""Derive the shipped lexicon from WordNet 3.0 (Debian's wordnet-base).

python -m training.wordnet [--share /usr/share]
"""

import re
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from quoth.models import DATA
from training.data import arguments

FILES = {"NOUN": "noun", "VERB": "verb", "ADJ": "adj", "ADV": "adv"}
KEY_DIGITS = {"n": 1, "v": 2, "a": 3, "r": 4, "s": 5}
Address = tuple[str, str]  # a synset's part of speech and its offset in that data file


@dataclass(frozen=True, slots=True)
class Synset:
    kind: str
    lexicographer_file: int
    members: list[tuple[str, int]]  # each with its number within the lexicographer's file
    pointers: list[tuple[str, Address, str]]  # symbol, target, the members that it joins

    def targets(self, *symbols: str) -> list[Address]:
        return [target for symbol, target, _ in self.pointers if symbol in symbols]


def rows(path: Path) -> list[list[str]]:
    """The fields of each line, without the licence that heads the file and without glosses."""
    lines = path.read_text().splitlines()
    return [line.partition(" | ")[0].split() for line in lines if not line.startswith(" ")]


def address(kind: str, offset: str) -> Address:
    return kind.replace("s", "a"), offset  # satellites are filed with the adjectives


def read_synsets(folder: Path) -> dict[Address, Synset]:
    synsets = {}
    for name in FILES.values():
        for offset, file, kind, size, *rest in rows(folder / f"data.{name}"):
            end = 2 * int(size, 16)
            members = [
                (re.sub(r"\(\w+\)$", "", rest[i]).lower(), int(rest[i + 1], 16))
                for i in range(0, end, 2)
            ]
            pointers = [
                (rest[i], address(rest[i + 2], rest[i + 1]), rest[i + 3])
                for i in range(end + 1, end + 1 + 4 * int(rest[end]), 4)
            ]
            synsets[address(kind, offset)] = Synset(kind, int(file), members, pointers)
    return synsets


def read_senses(folder: Path) -> dict[str, list[Address]]:
    """Each word's synsets: by part of speech, then commonest first."""
    senses = defaultdict(list)
    for name in FILES.values():
        for word, kind, count, *rest in rows(folder / f"index.{name}"):
            senses[word] += [address(kind, offset) for offset in rest[-int(count) :]]
    return senses


def sense_key(word: str, synset: Synset, synsets: dict[Address, Synset]) -> str:
    """The name under which the tag counts list a sense."""
    head = ":"
    if synset.kind == "s":
        head = "{}:{:02}".format(*synsets[synset.targets("&")[0]].members[0])
    number = next(number for member, number in synset.members if member == word)
    return f"{word}%{KEY_DIGITS[synset.kind]}:{synset.lexicographer_file:02}:{number:02}:{head}"


def text(lines: list[str]) -> np.ndarray:
    return np.frombuffer("\n".join(lines).replace("_", " ").encode(), np.uint8)


def build(folder: Path) -> dict[str, np.ndarray]:
    synsets, senses = read_synsets(folder), read_senses(folder)
    numbers = {place: number for number, place in enumerate(synsets)}
    words = sorted(senses, key=lambda word: word.replace("_", " "))
    pairs = [(word, place) for word in words for place in senses[word]]
    tagged = {re.sub(r"\(\w+\)", "", key): int(n) for key, _, n in rows(folder / "cntlist.rev")}
    hypernyms = [synset.targets("@", "@i") for synset in synsets.values()]
    antonyms = {
        (pos, synset.members[int(joins[:2], 16) - 1][0], other[int(joins[2:], 16) - 1][0])
        for (kind, _), synset in synsets.items()
        for pos in [dict(zip("nvar", FILES, strict=True))[kind]]
        for symbol, target, joins in synset.pointers
        if symbol == "!" and (other := synsets[target].members)
    }
    irregular = {
        (pos, form, base)
        for pos, name in FILES.items()
        for form, *bases in rows(folder / f"{name}.exc")
        for base in bases
    }
    return {
        "words": text(words),
        "senses_per_word": np.array([len(senses[word]) for word in words], np.uint8),
        "synsets": np.array([numbers[place] for _, place in pairs], np.int32),
        "tag_counts": np.array(
            [tagged.get(sense_key(word, synsets[place], synsets), 0) for word, place in pairs],
            np.uint16,
        ),
        "classes": np.array([synset.lexicographer_file for synset in synsets.values()], np.uint8),
        "hypernyms_per_synset": np.array(list(map(len, hypernyms)), np.uint8),
        "hypernyms": np.array([numbers[place] for above in hypernyms for place in above], np.int32),
        "antonyms": text(sorted(map("\t".join, antonyms))),
        "irregular": text(sorted(map("\t".join, irregular))),
    }


def main() -> None:
    folder = arguments(__doc__).parse_args().share / "wordnet"
    np.savez_compressed(DATA / "wordnet.npz", **build(folder))
    heading = [line for line in (folder / "data.adv").read_text().splitlines() if line[0] == " "]
    notice = [line.strip().partition(" ")[2] for line in heading]
    (DATA / "wordnet.LICENSE").write_text("\n".join(notice) + "\n")


if __name__ == "__main__":
    main()
