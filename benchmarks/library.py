"""How fast a library is built and asked. Run it on a quiet machine.

`html` indexes a manual beside trafilatura's extraction of the same pages. `build` indexes Simple
English Wikipedia's openings several times over, and `ask` times questions over that library.
"""

import json
import os
import random
import subprocess
import sys
import tempfile
import time
from argparse import Namespace
from pathlib import Path

import numpy as np
import psutil

import quoth
from training.data import MANUALS, arguments, records

COMMAND = str(Path(sys.executable).with_name("quoth"))
QUESTIONS = """Why is the sky blue?
Which planet is closest to the Sun?
When did the Second World War end?
Why do birds fly south in the winter?
Which country has the most people?
Where do polar bears live?
Who wrote the music for the film Star Wars?
Why did the Roman Empire fall?
Which river flows through the city of Paris?
How many players are on a football team?
When was the first American president born?
Why do leaves change colour in autumn?
Which language do people speak in Brazil?
Who was the first person to walk on the Moon?
How long does it take light to reach the Earth?
Which state in the United States is the largest?
Why is sea water salty?
Where was the game of chess invented?
Which animals can change their color?
How high is the tallest mountain in Africa?""".splitlines()
ABOUT_A_TITLE = ("Why is {} well known?", "Where is {} found?", "When did {} first appear?")
WHOLE_PROCESSES, TRAFILATURA_PAGES = 9, 60


def index(source: Path, library: Path) -> tuple[float, float, int]:
    """Seconds on the clock and of CPU, and the most memory that its processes held together."""
    started, before, peak = time.perf_counter(), sum(os.times()[2:4]), 0
    process = psutil.Popen([COMMAND, "index", str(source), "--library", str(library)])
    while process.poll() is None:
        try:
            family = (process, *process.children(recursive=True))
            peak = max(peak, sum(member.memory_info().rss for member in family))
        except psutil.NoSuchProcess:
            continue
        time.sleep(0.05)
    if process.returncode:
        raise SystemExit(process.returncode)
    return time.perf_counter() - started, sum(os.times()[2:4]) - before, peak


def html(options: Namespace) -> None:
    import trafilatura

    folder = options.share / MANUALS[options.manual]
    with tempfile.TemporaryDirectory() as library:
        clock, cpu, _ = index(folder, Path(library))
        pages = [Path(page.path) for page in quoth.Library(library).source.documents()]
    size = sum(page.stat().st_size for page in pages) / 1e6
    sample = [page.read_bytes() for page in random.Random(0).choices(pages, k=TRAFILATURA_PAGES)]
    started = time.process_time()
    for page in sample:
        trafilatura.extract(page)
    peer = sum(map(len, sample)) / 1e6 / (time.process_time() - started)
    print(f"{size:.0f} MB; trafilatura extracts {peer:.2f} MB/s")
    for name, seconds in (("on the clock", clock), ("of CPU", cpu)):
        print(f"quoth index: {size / seconds:.1f} MB/s {name}, {size / seconds / peer:.1f} times")


def build(options: Namespace) -> None:
    articles = records(options.data, "simplewiki_leads")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "articles.jsonl")
        with path.open("w", encoding="utf-8") as lines:
            for copy in range(options.copies):
                for article in articles:
                    # Exact copies would count once, and leave less to rank.
                    title = f"{article['title']} {copy}" if copy else article["title"]
                    name = f"{article['id']}-{copy}"
                    print(json.dumps({**article, "id": name, "title": title}), file=lines)
        clock, cpu, peak = index(path, options.library)
    size = sum(file.stat().st_size for file in options.library.rglob("*"))
    print(f"{clock:.0f} s, {cpu:.0f} s of CPU, {peak / 1e9:.2f} GB of memory, {size / 1e6:.0f} MB")


def ask(options: Namespace) -> None:
    titles = [article["title"] for article in records(options.data, "simplewiki_leads")]
    pick = random.Random(0).choice
    questions = QUESTIONS + [pick(ABOUT_A_TITLE).format(pick(titles)) for _ in QUESTIONS]
    library = quoth.Library(options.library)
    for question in questions:
        library.ask(question, kind="general")
    times = []
    for question in questions * 5:
        clock, cpu = time.perf_counter(), time.process_time()
        library.ask(question, kind="general")
        times.append((time.perf_counter() - clock, time.process_time() - cpu))
    for name, column in zip(("on the clock", "of CPU"), np.array(times).T * 1000, strict=True):
        median, slow = np.percentile(column, [50, 95])
        print(f"warm: median {median:.1f} ms, 95th percentile {slow:.1f} ms {name}")
    times = []
    for question in questions[:WHOLE_PROCESSES]:
        clock, cpu = time.perf_counter(), sum(os.times()[2:4])
        command = [COMMAND, "ask", question, "--kind", "general", "--library", str(library.path)]
        if subprocess.run(command, capture_output=True, check=False).returncode > 1:
            raise SystemExit(f"failed: {command}")
        times.append((time.perf_counter() - clock, sum(os.times()[2:4]) - cpu))
    print("whole process: {:.2f} s on the clock, {:.2f} s of CPU".format(*np.median(times, 0)))


def main() -> None:
    steps = {step.__name__: step for step in (html, build, ask)}
    parser = arguments(__doc__)
    parser.add_argument("step", choices=steps)
    parser.add_argument("--library", type=Path, default=Path("build/wikipedia.quoth"))
    parser.add_argument("--copies", type=int, default=10)
    parser.add_argument("--manual", choices=MANUALS, default="python")
    options = parser.parse_args()
    steps[options.step](options)


if __name__ == "__main__":
    main()
