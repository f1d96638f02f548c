"""Draws quality against speed for every kind: Quoth, the published methods and the peers.

Quality is the mean over the kind's sets, on a sample of each `dev` part. Speed is words of
input a second of CPU time, warm. Peers get plain text; Quoth also pays for reading any HTML.
"""

import random
import re
import time
import warnings
from collections.abc import Callable
from pathlib import Path
from statistics import mean
from typing import Any, NamedTuple

import matplotlib.pyplot as plt
from matplotlib.lines import Line2D
from matplotlib.ticker import EngFormatter, MaxNLocator
from msgspec.structs import replace

import quoth
from benchmarks.peers import PEERS, System, one_by_one
from quoth.readers.records import request_from
from training.data import arguments, records
from training.rouge import bigrams, rouge2

Row = dict[str, Any]
_SAME_SENTENCE = 0.7  # ROUGE-2 F1, since splitters disagree about a sentence's ends


def overlap(sentences: list[str], row: Row) -> float:
    return rouge2(" ".join(sentences), list(map(bigrams, row["references"])))


def is_gold(sentences: list[str], row: Row) -> float:
    text = " ".join(sentences)
    return any(
        _bare(gold) in _bare(text) or rouge2(text, [bigrams(gold)]) >= _SAME_SENTENCE
        for gold in row["gold_sentences"]
    )


def holds_answer(sentences: list[str], row: Row) -> float:
    return any(phrase in " ".join(sentences) for phrase in row["gold_phrases"])


def _bare(text: str) -> str:
    return re.sub(r"\W+", "", text.lower())


class Panel(NamedTuple):
    measure: str
    score: Callable[[list[str], Row], float]
    published: tuple[str, ...]
    budgets: dict[str, dict[str, int]]  # by set


class Point(NamedTuple):
    speed: float
    quality: float
    words: float  # in a case, on average


ONE = {"sentences": 1}
PANELS = {
    "general": Panel("sentence holds the answer", holds_answer, (), {"xquad_english": ONE}),
    "howto": Panel(
        "ROUGE-2 F1",
        overlap,
        ("bag-of-relations",),
        {"wikihow_steps": {"words": 120}, "recipe_same_dish": {"words": 80}},
    ),
    "define": Panel("sentence defines it", is_gold, ("defscriber",), {"openstax_glossary": ONE}),
    "thread": Panel(
        "ROUGE-2 F1",
        overlap,
        ("spqas",),
        {"sosum": {"words": 120}, "lfqa_summary": {"words": 45}, "mediqa_mas": {"words": 250}},
    ),
    "brief": Panel(
        "ROUGE-2 F1",
        overlap,
        ("guided",),
        {
            "neus_allsides": {"words": 70},
            "aspectnews": {"sentences": 3},
            "timeline17_updates": {"words": 60},
        },
    ),
    "headline": Panel(
        "sentence echoes the title", is_gold, ("distreg", "distnet"), {"question_titles": ONE}
    ),
}
OURS = "Quoth"
_SIDES = (  # an offset in points, and the alignment
    (0, 7, "center", "bottom"),
    (8, 0, "left", "center"),
    (0, -7, "center", "top"),
    (-8, 0, "right", "center"),
    (3, -6, "left", "top"),
    (3, 6, "left", "bottom"),
)
STYLES = {
    "Quoth's auto": {"color": "#c2410c", "marker": "o", "markersize": 9},
    "published method, in Quoth": {"color": "#1d4ed8", "marker": "D", "markersize": 6},
    "peer": {"color": "#6b7280", "marker": "s", "markersize": 6},
}


def quoth_system(method: str) -> System:
    respond = quoth.Collection().respond
    return one_by_one(
        lambda request: [
            quote.text
            for quote in respond(replace(request, method=method)).quotes
            if quote.role != "need"  # the references are steps
        ]
    )


def measure(kind: str, panel: Panel, data: Path, most: int) -> dict[str, Point]:
    systems = {OURS: quoth_system("auto")} | {m: quoth_system(m) for m in panel.published} | PEERS
    words, cases, seconds = 0, 0, dict.fromkeys(systems, 0.0)
    scores: dict[str, list[float]] = {name: [] for name in systems}
    for set_name, budget in panel.budgets.items():
        rows = records(data, set_name, "dev")
        rows = random.Random(0).sample(rows, min(most, len(rows)))
        given = [request_from(row | budget | {"kind": kind}) for row in rows]
        plain = [replace(r, documents=tuple(quoth.read(r.documents))) for r in given]
        cases += len(rows)
        words += sum(len(d.text.split()) for request in plain for d in request.documents)
        for name, system in systems.items():
            requests = plain if name in PEERS else given
            system(requests[:3])
            started = time.process_time()
            answers = system(requests)
            seconds[name] += time.process_time() - started
            scores[name].append(mean(map(panel.score, answers, rows)))
    return {
        name: Point(words / seconds[name], 100 * mean(scores[name]), words / cases)
        for name in systems
    }


def draw(results: dict[str, dict[str, Point]], path: Path) -> None:
    plt.rcParams |= {"font.size": 9, "svg.fonttype": "none", "svg.hashsalt": "quoth"}
    figure, grid = plt.subplots(2, 3, figsize=(10, 6.4), sharex=True, layout="constrained")
    ours, published, peer = STYLES.values()
    for axes, (kind, points) in zip(grid.flat, results.items(), strict=True):
        axes.set_title(kind, loc="left", weight="bold")
        axes.set_title(f"{round(points[OURS].words, -1):,.0f} words a case", loc="right", size=9)
        axes.set(xscale="log", ylabel=f"{PANELS[kind].measure}, %")
        axes.set_ylim(0, 1.15 * max(point.quality for point in points.values()))
        axes.xaxis.set_major_formatter(EngFormatter(sep=""))
        axes.yaxis.set_major_locator(MaxNLocator(5, integer=True))
        axes.spines[["top", "right"]].set_visible(False)
        axes.grid(color="#e5e7eb")
        axes.margins(x=0.17)
        for name, point in points.items():
            style = ours if name == OURS else peer if name in PEERS else published
            axes.plot(*point[:2], clip_on=False, **style)
    handles = [Line2D([], [], linestyle="", label=name, **s) for name, s in STYLES.items()]
    figure.legend(handles=handles, loc="outside upper center", ncols=len(handles), frameon=False)
    figure.supxlabel("words a second, on one core", fontsize=10)
    figure.draw_without_rendering()
    for axes, points in zip(grid.flat, results.values(), strict=True):
        _label(axes, points)
    figure.savefig(path, facecolor="white", metadata={"Date": None})


def _label(axes: Any, points: dict[str, Point]) -> None:
    """Each name goes on the first side of its point where it covers least."""
    taken = [line.get_window_extent() for line in axes.lines]

    def covered(side: tuple) -> int:
        text.set(position=side[:2], ha=side[2], va=side[3])
        box = text.get_window_extent()
        return box.count_overlaps(taken) + (box.x0 < axes.bbox.x0)

    for name, point in points.items():
        text = axes.annotate(name, point[:2], (0, 0), textcoords="offset points", in_layout=False)
        text.set_weight("bold" if name == OURS else "normal")
        covered(min(_SIDES, key=covered))
        taken.append(text.get_window_extent())


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--cases", type=int, default=100, help="at most, of each set")
    parser.add_argument("--output", type=Path, default=Path("docs/quality-speed.svg"))
    options = parser.parse_args()
    warnings.filterwarnings("ignore", module="sumy")  # it divides by zero on some short texts
    results = {}
    for kind, panel in PANELS.items():
        results[kind] = measure(kind, panel, options.data, options.cases)
        for name, (speed, quality, _) in results[kind].items():
            print(f"{kind:10}{name:18}{quality:6.1f}{speed:14,.0f} words/s", flush=True)
    draw(results, options.output)


if __name__ == "__main__":
    main()
