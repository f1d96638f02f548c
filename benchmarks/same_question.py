"""How often `ask` over a forum finds a thread that asks the same, and is silent when none does.

The questions are model-written for the dump of beer.stackexchange.com, each with the numbers of
the threads that ask it. The odd rows set the thresholds; the even rows measure.
"""

import argparse
import csv
from collections import defaultdict
from pathlib import Path
from statistics import mean

import quoth


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("library", type=Path, help="made with: quoth index DUMP --library L")
    library = quoth.Library(parser.parse_args().library)
    figures = defaultdict(list)
    with Path(__file__).with_suffix(".tsv").open(encoding="utf-8") as lines:
        for number, row in enumerate(csv.DictReader(lines, delimiter="\t"), 1):
            answer = library.ask(row["question"], kind="thread")
            named = answer.details.get("threads", ())
            found = {thread["location"].rpartition("/")[2] for thread in named}
            wanted = set(row["threads"].split())
            name = ("tuning" if number % 2 else "held out", "found" if wanted else "silent")
            figures[name].append(bool(found & wanted) if wanted else not answer)
    for name, right in sorted(figures.items()):
        print(*name, f"{sum(right)} of {len(right)} ({mean(right):.0%})")


if __name__ == "__main__":
    main()
