"""How well and how fast the HTML reader finds a page's main text, beside trafilatura.

python -m benchmarks.main_text --articles article_pages.dev.jsonl.gz --manual FOLDER...
"""

import argparse
import gzip
import json
import re
import time
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from statistics import mean

import trafilatura

from quoth.readers import html

SHINGLE = 4  # words, as in scrapinghub/article-extraction-benchmark
SAMPLE = 40  # pages of each manual

READERS: dict[str, Callable[[str], str]] = {
    "quoth": lambda page: html.parse(page).text,
    "trafilatura": lambda page: trafilatura.extract(page, include_comments=False) or "",
}


def shingles(text: str) -> Counter[tuple[str, ...]]:
    words = re.findall(r"\w+", text)
    starts = range(max(1, len(words) - SHINGLE + 1)) if words else ()
    return Counter(tuple(words[at : at + SHINGLE]) for at in starts)


def score(texts: list[str], references: list[str]) -> tuple[float, float, float]:
    """F1, precision and recall. The last two are means over the pages."""
    precisions, recalls = [], []
    for found, wanted in zip(map(shingles, texts), map(shingles, references), strict=True):
        shared = (found & wanted).total()
        if found:
            precisions.append(shared / found.total())
        if wanted:
            recalls.append(shared / wanted.total())
    precision, recall = mean(precisions), mean(recalls)
    return 2 * precision * recall / (precision + recall), precision, recall


def compare(name: str, pages: list[str], references: list[str] | None = None) -> None:
    """The readers take turns on each page, so that a busy machine slows both alike."""
    texts: dict[str, list[str]] = {reader: [] for reader in READERS}
    seconds = dict.fromkeys(READERS, 0.0)
    for read in READERS.values():
        read(pages[0])
    for page in pages:
        for reader, read in READERS.items():
            started = time.process_time()
            texts[reader].append(read(page))
            seconds[reader] += time.process_time() - started
    megabytes = sum(len(page.encode()) for page in pages) / 1e6
    print(f"{name}: {len(pages)} pages, {seconds['trafilatura'] / seconds['quoth']:.1f}x as fast")
    for reader in READERS:
        line = f"  {reader:12} {megabytes / seconds[reader]:6.1f} MB/s"
        if references:
            f1, precision, recall = score(texts[reader], references)
            line += f"  F1 {f1:.3f}  precision {precision:.3f}  recall {recall:.3f}"
        print(line)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--articles", type=Path, help="pages with their main text")
    parser.add_argument("--manual", type=Path, nargs="+", default=[], help="folders of HTML")
    options = parser.parse_args()
    if options.articles:
        with gzip.open(options.articles, "rt", encoding="utf-8") as lines:
            records = [json.loads(line) for line in lines]
        compare("articles", [r["html"] for r in records], [r["references"][0] for r in records])
    for folder in options.manual:
        paths = sorted(folder.rglob("*.html"))
        sample = paths[:: max(1, len(paths) // SAMPLE)]
        compare(str(folder), [path.read_text("utf-8", "replace") for path in sample])


if __name__ == "__main__":
    main()
