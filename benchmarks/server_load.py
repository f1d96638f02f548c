"""Loads a `quoth serve` of its own, on loopback, and checks every answer against a lone client's.

python -m benchmarks.server_load LIBRARY [--clients 32] [--seconds 60]
"""

import argparse
import http.client
import json
import os
import re
import signal
import statistics
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import cycle
from pathlib import Path

import psutil

QUESTIONS = Path(__file__).parents[1] / "training" / "questions" / "python.jsonl"
MEMORY_SAMPLES = 6


def ask(connection: http.client.HTTPConnection, question: str) -> tuple[int, bytes]:
    connection.request("POST", "/v1/ask", json.dumps({"question": question}).encode())
    reply = connection.getresponse()
    return reply.status, reply.read()


def client(
    port: int, expected: list[tuple[str, bytes]], deadline: float
) -> list[tuple[float, int, bool]]:
    """For each reply: how long it took, its status, and whether it was the expected one."""
    results = []
    with closing(http.client.HTTPConnection("127.0.0.1", port, timeout=60)) as connection:
        for question, answer in cycle(expected):
            if (started := time.monotonic()) > deadline:
                break
            status, body = ask(connection, question)
            results.append((time.monotonic() - started, status, body == answer))
    return results


def usage(server: psutil.Process) -> tuple[float, int]:
    """The CPU seconds and resident megabytes of the server and its workers."""
    family = [server, *server.children(recursive=True)]
    seconds = sum(sum(process.cpu_times()[:2]) for process in family)
    return seconds, sum(process.memory_info().rss for process in family) >> 20


def measure(
    server: psutil.Process, port: int, questions: list[str], clients: int, seconds: int
) -> dict:
    with closing(http.client.HTTPConnection("127.0.0.1", port, timeout=60)) as connection:
        expected = [(question, ask(connection, question)[1]) for question in questions]
    samples, started = [usage(server)], time.monotonic()
    with ThreadPoolExecutor(clients) as pool:
        offsets = (number * len(expected) // clients for number in range(clients))
        running = [
            pool.submit(client, port, expected[at:] + expected[:at], started + seconds)
            for at in offsets
        ]
        for _ in range(MEMORY_SAMPLES):
            time.sleep(seconds / MEMORY_SAMPLES)
            samples.append(usage(server))
        times, statuses, alike = zip(
            *(row for each in running for row in each.result()), strict=True
        )
    elapsed, cpu = time.monotonic() - started, usage(server)[0] - samples[0][0]
    return {
        "questions a second": round(len(times) / elapsed, 1),
        "median ms": round(1000 * statistics.median(times)),
        "95th percentile ms": round(1000 * statistics.quantiles(times, n=20)[-1]),
        "errors": len(statuses) - statuses.count(200),
        "different answers": alike.count(False),
        "CPU ms a question": round(1000 * cpu / len(times), 1),
        "cores used": round(cpu / elapsed, 2),
        "MB over time": [megabytes for _, megabytes in samples],
        "load average": round(os.getloadavg()[0], 1),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("library", help="a library of the Python manual")
    parser.add_argument("--clients", type=int, default=32)
    parser.add_argument("--seconds", type=int, default=60)
    parser.add_argument("--questions", type=int, default=200)
    options = parser.parse_args()
    lines = QUESTIONS.read_text("utf-8").splitlines()[: options.questions]
    questions = [json.loads(line)["question"] for line in lines]
    command = [sys.executable, "-m", "quoth", "serve", "--library", options.library, "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            greeting = server.stderr.readline()
            if not (address := re.search(r"127\.0\.0\.1:(\d+)", greeting)):
                sys.exit(greeting)
            process, port = psutil.Process(server.pid), int(address[1])
            figures = measure(process, port, questions, options.clients, options.seconds)
            print(json.dumps(figures, indent=2))
        finally:
            server.send_signal(signal.SIGINT)
            sys.stderr.write(server.communicate()[1])


if __name__ == "__main__":
    main()
