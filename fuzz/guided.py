"""Coverage-guided fuzzing of one target: `python -m fuzz.guided TARGET SECONDS FOLDER`."""

import os
import sys
from contextlib import suppress
from hashlib import sha1
from pathlib import Path
from random import Random
from xml.etree.ElementTree import ParseError

import atheris

from fuzz.corpus import atoms, seeds
from fuzz.mutation import BY_NODE
from fuzz.trial import Trial, cpu_seconds

MAX_BYTES = 6000
BY_NODE_SHARE = 0.85


def main(name: str, seconds: float, folder: Path) -> None:
    corpus, words = folder / "corpus", folder / "atoms.dict"
    corpus.mkdir(parents=True, exist_ok=True)
    for seed in seeds(name):
        (corpus / sha1(seed).hexdigest()).write_bytes(seed)
    words.write_text(
        "".join('"\\x' + atom.hex(" ").replace(" ", "\\x") + '"\n' for atom in atoms(name))
    )

    def mutate(data: bytes, size: int, seed: int) -> bytes:
        random = Random(seed)
        if name in BY_NODE and random.random() < BY_NODE_SHARE:
            with suppress(ValueError, IndexError, ParseError, RecursionError):
                return BY_NODE[name](data.decode(), _mutate_text, random).encode()[:size]
        return atheris.Mutate(data, size)

    def run(data: bytes) -> None:
        trial(data)
        if cpu_seconds() > seconds:
            os._exit(0)  # libFuzzer's own limit is on the wall clock; it has saved the corpus

    # Readers and methods are imported when first used, so the hook must outlast the set-up.
    with atheris.instrument_imports(include=["quoth"]):
        from fuzz.targets import TARGETS

        trial = Trial(TARGETS[name], folder / "faults")
        flags = [f"-dict={words}", f"-max_len={MAX_BYTES}", f"-artifact_prefix={folder}/faults-"]
        atheris.Setup([sys.argv[0], *flags, str(corpus)], run, custom_mutator=mutate)
        atheris.Fuzz()


def _mutate_text(text: str) -> str:
    data = text.encode(errors="replace")
    return atheris.Mutate(data, len(data) + 100).decode(errors="ignore")


if __name__ == "__main__":
    main(sys.argv[1], float(sys.argv[2]), Path(sys.argv[3]))
