"""Times Quoth beside lede and sumy, in one run, on one core.

Warm figures are CPU time from a string to a finished answer, the best of several rounds.
"""

import json
import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from itertools import cycle, takewhile
from pathlib import Path

import lede
from sumy.models.dom import ObjectDocumentModel, Paragraph, Sentence
from sumy.nlp.stemmers import Stemmer
from sumy.summarizers.lex_rank import LexRankSummarizer
from sumy.utils import get_stop_words

import quoth
from quoth.plugins import plugins
from quoth.request import KINDS
from training.data import MANUALS, arguments, records

SUMY_PROCESS = """
import re, sys
from sumy.parsers.html import HtmlParser
from sumy.summarizers.lex_rank import LexRankSummarizer

class Words:  # sumy's own tokenizer needs a download, and is slower
    to_sentences = staticmethod(re.compile(r"(?<=[.!?])\\s+").split)
    to_words = staticmethod(re.compile(r"\\w+").findall)

print(*LexRankSummarizer()(HtmlParser.from_file(sys.argv[1], None, Words).document, 5))
"""
_QUESTIONS = {"howto": "How do I study {}?", "define": "What is {}?", "brief": "", "headline": ""}
_POSTS = 12


class Words:
    to_words = staticmethod(re.compile(r"\w+").findall)


def sumy_lexrank(text: str, term: str) -> object:
    sentences = [Sentence(part, Words) for part in re.split(r"(?<=[.!?])\s+", text)]
    summarizer = LexRankSummarizer(Stemmer("english"))
    summarizer.stop_words = get_stop_words("english")
    return summarizer(ObjectDocumentModel([Paragraph(sentences)]), 5)


def lede_summary(text: str, term: str) -> object:
    return lede.summarize(text, max_length=600, hints=term.split())


def request_for(kind: str, method: str, text: str, term: str) -> dict:
    """A thread or a brief gets the text as twelve posts or reports."""
    parts = text.split("\n\n") if kind in ("thread", "brief") else [text]
    size = -(-len(parts) // _POSTS)
    return {
        "question": _QUESTIONS.get(kind, "Why does {} matter?").format(term),
        "documents": [
            {"text": "\n\n".join(parts[i : i + size])} for i in range(0, len(parts), size)
        ],
        "kind": kind,
        "method": method,
        "words": 100,
    }


def quoth_answer(kind: str, method: str, text: str, term: str) -> object:
    request = request_for(kind, method, text, term)
    texts = [document["text"] for document in request.pop("documents")]
    if question := request.pop("question"):
        return quoth.ask(question, texts, **request)
    return quoth.summarize(texts, **request)


def inputs(data: Path, words: int, count: int) -> list[tuple[str, str]]:
    """Textbook chapters cut or joined to one length, each with a term that it uses early."""
    rows = records(data, "openstax_glossary", "dev")
    chapters = {row["documents"][0]["text"]: row["term"] for row in rows}
    pieces = re.findall(r"\S+\s*", "\n\n".join(chapters))
    found = []
    for start in range(0, len(pieces) - words, words):
        text = "".join(pieces[start : start + words])
        terms = [term for term in chapters.values() if term in text]
        found += [(text, max(terms, key=len))] if terms else []
    return found[:count]


def words_a_second(systems: dict[str, Callable], cases: list[tuple[str, str]], rounds: int) -> None:
    words = sum(len(text.split()) for text, _ in cases)
    best = dict.fromkeys(systems, float("inf"))
    for system in systems.values():
        system(cases[0][0][:3000], cases[0][1])
    for _ in range(rounds):
        for name, system in systems.items():
            started = time.process_time()
            for case in cases:
                system(*case)
            best[name] = min(best[name], time.process_time() - started)
    peer = next(iter(systems))
    print(f"\n{words // len(cases):,} words")
    for name, seconds in best.items():
        print(f"{name:28}{words / seconds:12,.0f} words/s{best[peer] / seconds:9.2f} x {peer}")


def whole_processes(page: Path) -> None:
    commands = {
        "sumy": [sys.executable, "-c", SUMY_PROCESS, page],
        "quoth ask": [sys.executable, "-m", "quoth", "ask", "Why are strings immutable?", page],
    }
    print(f"\nA whole process on {page.name}")
    best = {name: min(_run(command) for _ in range(6)) for name, command in commands.items()}
    for name, (seconds, megabytes) in best.items():
        print(f"{name:28}{seconds:8.2f} s{megabytes:6} MB{best['sumy'][0] / seconds:9.2f} x sumy")


def growth(data: Path, megabytes: list[int]) -> None:
    """A whole process on ever more of Wikipedia's openings: as posts for a thread, else as one."""
    texts = [
        row["text"] for name in ("enwiki", "simplewiki") for row in records(data, f"{name}_leads")
    ]
    print("\nSeconds and MB for", *megabytes, "MB of text")
    with tempfile.TemporaryDirectory() as folder:
        for kind in KINDS:
            figures = []
            for size in megabytes:
                path = _grown(Path(folder), texts, size, as_posts=kind == "thread")
                question = _QUESTIONS.get(kind, "Why does {} matter?").format("photosynthesis")
                command = ["ask", question] if question else ["summarize"]
                seconds, peak = _run(
                    [sys.executable, "-m", "quoth", *command, path, "--kind", kind]
                )
                figures.append(f"{seconds:9.2f} s{peak:6} MB")
            print(f"{kind:10}", *figures)


def _grown(folder: Path, texts: list[str], megabytes: int, *, as_posts: bool) -> Path:
    path = folder / f"{megabytes}.{'jsonl' if as_posts else 'txt'}"
    if not path.exists():
        with path.open("wb") as file:
            for text in takewhile(lambda _: file.tell() < megabytes * 999_000, cycle(texts)):
                file.write(f"{json.dumps({'text': text}) if as_posts else text}\n\n".encode())
    return path


def _run(command: list) -> tuple[float, int]:
    # Installed packages run from compiled bytecode.
    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": ""}
    with tempfile.TemporaryFile() as output:
        started = time.perf_counter()
        done = subprocess.run(
            ["time", "-f", "%M", *command],
            env=environment,
            stdout=subprocess.DEVNULL,
            stderr=output,
        )
        seconds = time.perf_counter() - started
        output.seek(0)
        if done.returncode > 1:  # 1 is "no answer"
            raise SystemExit(output.read().decode())
        return seconds, int(output.read().split()[-1]) // 1024


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("parts", nargs="+", choices=["auto", "published", "process", "growth"])
    parser.add_argument("--megabytes", type=int, nargs="+", default=[1, 10, 100], help="for growth")
    options = parser.parse_args()
    if "auto" in options.parts:
        autos = {kind: partial(quoth_answer, kind, "auto") for kind in KINDS}
        for words, count in ((250, 200), (2500, 40), (25_000, 4), (250_000, 1)):
            words_a_second({"lede": lede_summary, **autos}, inputs(options.data, words, count), 3)
    if "published" in options.parts:
        names = [name for name in plugins("methods") if "." in name and ".auto" not in name]
        methods = {
            name: partial(quoth_answer, *name.split("."))
            for name in [*names, "brief.lexrank", "brief.auto"]
        }
        words_a_second({"sumy": sumy_lexrank, **methods}, inputs(options.data, 20_000, 1), 2)
    if "growth" in options.parts:
        growth(options.data, options.megabytes)
    if "process" in options.parts:
        whole_processes(options.share / MANUALS["python"] / "faq/design.html")


if __name__ == "__main__":
    main()
