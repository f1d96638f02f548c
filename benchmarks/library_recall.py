"""How often a library finds the passage that answers a question on the Debian manuals."""

import json
import re
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np

import quoth
from quoth.document import Document
from quoth.library.hits import find
from quoth.query import Query
from quoth.signals.question import Question
from training.data import MANUALS, arguments

ROOT = Path(__file__).parents[1]
IsRight = Callable[[str, str], bool]  # takes a page's path, and some of its text


def questions(part: str, manual: str) -> Iterator[tuple[str, IsRight]]:
    """The answerable ones."""
    is_training = part == "training"
    path = f"training/questions/{manual}" if is_training else f"benchmarks/manuals/{part}"
    for line in (ROOT / f"{path}.jsonl").read_text("utf-8").splitlines():
        row = json.loads(line)
        if row.get("answers"):
            yield row["question"], _by_phrase(row["answers"])
        elif row.get("pattern") and row["manual"] == manual:
            yield row["question"], _by_pattern(row["pattern"])


def _by_phrase(answers: list[dict[str, str]]) -> IsRight:
    return lambda page, text: any(
        page.endswith("/" + answer["page"])
        and "".join(answer["phrase"].split()) in "".join(text.split())
        for answer in answers
    )


def _by_pattern(pattern: str) -> IsRight:
    return lambda _, text: bool(re.search(pattern, " ".join(text.split())))


def measure(library: quoth.Library, text: str, is_right: IsRight) -> tuple[bool, bool, bool, int]:
    """Whether it is among the best 10 passages, the best 50 and all returned; and their words."""
    query = Query(text=text, terms=Question(text).keywords)
    snapshot = library.source.snapshot()
    hits = find(snapshot, query, [])[:50]
    heads = snapshot.numbered([hit.group // 2 for hit in hits if not hit.group % 2])
    right = [
        hit.group // 2 in heads
        and is_right(
            (heads[hit.group // 2].head or Document()).path, snapshot.load(hit.address).piece.text
        )
        for hit in hits
    ]
    found = library.source.search(query)
    is_returned = any(is_right(excerpt.path, excerpt.text) for excerpt in found)
    return any(right[:10]), any(right), is_returned, sum(len(e.text.split()) for e in found)


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("part", choices=("training", "tuning", "held_out"))
    parser.add_argument("--libraries", type=Path, required=True, help="made if they are missing")
    options = parser.parse_args()
    print(f"{'manual':12} questions  top 10  top 50  returned   words")
    results = {}
    for manual, folder in MANUALS.items():
        library = quoth.Library(options.libraries / manual)
        if not library.path.exists():
            library.add(options.share / folder)
        results[manual] = [measure(library, *asked) for asked in questions(options.part, manual)]
    results["all"] = [row for rows in results.values() for row in rows]
    for manual, rows in results.items():
        if rows:
            ten, fifty, returned, words = np.mean(rows, 0)
            print(f"{manual:12} {len(rows):9} {ten:7.3f} {fifty:7.3f} {returned:9.3f} {words:7.0f}")


if __name__ == "__main__":
    main()
