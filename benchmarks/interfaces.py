"""Times every method through every interface, beside a peer in the same run.

Figures are on the clock, so run it on a quiet machine with two cores or more. Each is a multiple
of the peer's speed: lede's for `auto`, sumy's LexRank for other methods, and a whole sumy process
for the command line. `batch` runs with one worker and with two, and its start is not counted.
"""

import html
import json
import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import partial
from http.client import HTTPConnection
from itertools import cycle, islice, product
from pathlib import Path
from subprocess import DEVNULL, PIPE
from typing import Any

import quoth
from benchmarks.speed import SUMY_PROCESS, inputs, lede_summary, request_for, sumy_lexrank
from quoth.plugins import plugins
from quoth.request import KINDS
from training.data import arguments

Request = dict[str, Any]
Client = Callable[[Request], object]

COMMAND = [sys.executable, "-m", "quoth"]
COLUMNS = ("API", "HTTP", "MCP", "batch 1", "batch 2", "command")
SIZES = {250: 6, 2500: 6, 20_000: 1}  # words, and how many such texts
AUTO_ONLY = 2500
WARM_SECONDS, BATCH_SECONDS, WHOLE_BATCH_SECONDS = 0.1, 0.8, 6


def api(request: Request) -> object:
    settings = {name: request[name] for name in ("kind", "method", "words")}
    respond = partial(quoth.ask, request["question"]) if request["question"] else quoth.summarize
    return respond([document["text"] for document in request["documents"]], **settings)


@contextmanager
def http() -> Iterator[Client]:
    def send(request: Request) -> object:
        connection.request("POST", "/v1/ask", json.dumps(request).encode())
        return json.load(connection.getresponse())["quotes"]

    def reconnect_and_send(request: Request) -> object:
        try:
            return send(request)
        except ConnectionError:  # the server closes an idle connection
            connection.close()
            return send(request)

    with subprocess.Popen([*COMMAND, "serve", "--port", "0"], stderr=PIPE, text=True) as server:
        try:
            connection = HTTPConnection(re.findall(r"http://([^/]+)", server.stderr.readline())[0])
            yield reconnect_and_send
        finally:
            server.terminate()


@contextmanager
def mcp() -> Iterator[Client]:
    """It speaks the protocol itself, so that no client library's time is counted."""

    def call(method: str, **parameters: Any) -> Any:
        message = {"jsonrpc": "2.0", "id": 1, "method": method, "params": parameters}
        print(json.dumps(message), file=server.stdin, flush=True)
        return json.loads(server.stdout.readline())["result"]

    def send(request: Request) -> object:
        name = "ask" if request["question"] else "summarize"
        return call("tools/call", name=name, arguments=request)["structuredContent"]["quotes"]

    with subprocess.Popen([*COMMAND, "mcp"], stdin=PIPE, stdout=PIPE, encoding="utf-8") as server:
        client = {"name": "benchmark", "version": "1"}
        call("initialize", protocolVersion="2025-06-18", capabilities={}, clientInfo=client)
        print('{"jsonrpc": "2.0", "method": "notifications/initialized"}', file=server.stdin)
        yield send


def warm(function: Callable[[Any], object], cases: Sequence[Any]) -> float:
    """Seconds for a case, in the best round."""
    rounds: list[float] = []
    while sum(rounds) < WARM_SECONDS:
        started = time.perf_counter()
        for case in cases:
            function(case)
        rounds.append(time.perf_counter() - started)
    return min(rounds) / len(cases)


def batch(requests: list[Request], count: int, workers: int, folder: Path) -> float:
    path = folder / "requests.jsonl"
    path.write_text("\n".join(islice(cycle(map(json.dumps, requests)), count)), "utf-8")
    return whole_process([*COMMAND, "batch", path, f"--workers={workers}"], 1)


def whole_process(command: list, rounds: int) -> float:
    best = float("inf")
    for _ in range(rounds):
        started = time.perf_counter()
        if subprocess.run(command, stdout=DEVNULL, check=False).returncode > 1:
            raise SystemExit(f"failed: {command}")
        best = min(best, time.perf_counter() - started)
    return best


def command_for(request: Request, folder: Path) -> list:
    path = folder / "documents.jsonl"
    path.write_text("\n".join(map(json.dumps, request["documents"])))
    asking = ["ask", request["question"]] if request["question"] else ["summarize"]
    options = [f"--{name}={request[name]}" for name in ("kind", "method", "words")]
    return [*COMMAND, *asking, path, *options]


def sumy_command_for(text: str, folder: Path) -> list:
    path = folder / "page.html"
    paragraphs = "".join(f"<p>{html.escape(part)}</p>" for part in text.split("\n\n"))
    path.write_text(f"<html><body>{paragraphs}</body></html>", "utf-8")
    return [sys.executable, "-c", SUMY_PROCESS, path]


def table(
    names: list[str], cases: list[tuple[str, str]], clients: list[Client], folder: Path
) -> None:
    words = len(cases[0][0].split())
    lede = warm(lambda case: lede_summary(*case), cases * 2)
    sumy = warm(lambda case: sumy_lexrank(*case), cases) if words != AUTO_ONLY else 0
    sumy_process = whole_process(sumy_command_for(cases[0][0], folder), 2 if cases[1:] else 1)
    print(f"\n{f'{words:,} words':24}{'peer':6}" + "".join(f"{name:>9}" for name in COLUMNS))
    for name in names:
        is_auto = name.endswith(".auto")
        requests = [request_for(*name.split("."), *case) for case in cases]
        for client, request in product(clients, requests):
            client(request)
        seconds = [warm(client, requests) for client in clients]
        command = whole_process(command_for(requests[0], folder), 1 + is_auto)
        count = max(4, int(BATCH_SECONDS / seconds[0]))
        seconds += [(batch(requests, count + 1, n, folder) - command) / count for n in (1, 2)]
        ratios = [(lede if is_auto else sumy) / each for each in seconds] + [sumy_process / command]
        cells = "".join(f"{ratio:9.{2 if ratio < 10 else 0}f}" for ratio in ratios)
        print(f"{name:24}{'lede' if is_auto else 'sumy':6}{cells}", flush=True)


def whole_batch(cases: list[tuple[str, str]], folder: Path) -> None:
    requests = [request_for(kind, "auto", *case) for case in cases for kind in KINDS]
    count = int(WHOLE_BATCH_SECONDS / warm(api, requests))
    one, two = (batch(requests, count, workers, folder) / count for workers in (1, 2))
    print(f"\nA whole batch of {count:,} requests of every kind: {1 / one:.0f} a second", end="")
    print(f" with one worker and {1 / two:.0f} with two, {one / two:.2f} times as many")


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("methods", nargs="*", help="such as howto.auto; by default all")
    options = parser.parse_args()
    os.environ["PYTHONDONTWRITEBYTECODE"] = ""  # installed packages run from compiled bytecode
    others = [name if "." in name else f"brief.{name}" for name in sorted(plugins("methods"))]
    names = options.methods or list(dict.fromkeys([*(f"{k}.auto" for k in KINDS), *others]))
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        clients = [api, stack.enter_context(http()), stack.enter_context(mcp())]
        for words, count in SIZES.items():
            chosen = [name for name in names if words != AUTO_ONLY or name.endswith(".auto")]
            table(chosen, inputs(options.data, words, count), clients, folder)
        whole_batch(inputs(options.data, AUTO_ONLY, SIZES[AUTO_ONLY]), folder)


if __name__ == "__main__":
    main()
