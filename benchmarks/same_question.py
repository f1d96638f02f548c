"""How often `ask` over a forum finds a thread that asks the same, and is silent when none does.

The questions are model-written for the dumps of beer.stackexchange.com and genai.stackexchange.com,
each with the numbers of the threads that a model found to ask the same, and nearly the same.
Nothing is fitted to them. The odd rows are for reading and for thresholds; the even rows measure.
"""

import argparse
import csv
from collections import defaultdict
from pathlib import Path
from statistics import mean

import quoth


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("libraries", type=Path, help="holds the libraries `beer` and `genai`")
    libraries = parser.parse_args().libraries
    figures = defaultdict(list)
    with Path(__file__).with_suffix(".tsv").open(encoding="utf-8", newline="") as lines:
        for number, row in enumerate(csv.DictReader(lines, delimiter="\t"), 1):
            part = "tuning" if number % 2 else "held out"
            answer = quoth.ask(row["question"], library=libraries / row["forum"], kind="thread")
            named = [t["location"].rpartition("/")[2] for t in answer.details.get("threads", ())]
            same, near = set(row["same"].split()), set(row["near"].split())
            figures[part, "threads shown that ask something else"] += [
                name not in same | near for name in named
            ]
            if same:
                figures[part, "found"].append(not same.isdisjoint(named))
            elif not near:
                figures[part, "silent"].append(not answer)
    for name, right in sorted(figures.items()):
        print(*name, f"{sum(right)} of {len(right)} ({mean(right):.0%})")


if __name__ == "__main__":
    main()
