"""The processor time that a request costs on Ray: python benchmarks/cluster.py REQUESTS.jsonl

One worker answers the file. Its clock is read after every request, so Ray's work between chunks
is counted and start-up is not.
"""

import os
import sys
import tempfile
import time
from pathlib import Path

from quoth.api import cluster
from quoth.api.batch_files import Line
from quoth.api.batches import Failure, Job
from quoth.interfaces.streams import json_line

THREADS, CORES = 50_000_000, 64


def main(requests: Path) -> None:
    job = Job()

    def reply(lines: list[Line]) -> tuple[list[bytes], int]:
        clocks, failures = [], 0
        for _, text in lines:
            json_line(answer := job(text))
            failures += isinstance(answer, Failure)
            clocks.append(f"{os.getpid()} {time.process_time()}\n".encode())
        return clocks, failures

    with tempfile.TemporaryDirectory() as folder:
        tally = cluster.run(reply, requests, Path(folder), "local", workers=1)
        parts = sorted(Path(folder).glob("*.jsonl"))
        rows = [line.split() for part in parts for line in part.read_text().splitlines()]
    clocks: dict[str, list[float]] = {}
    for worker, clock in rows:
        clocks.setdefault(worker, []).append(float(clock))
    rate = sum(len(c) - 1 for c in clocks.values()) / sum(c[-1] - c[0] for c in clocks.values())
    print(f"{tally.requests} requests, {tally.failures} failed: {rate:.0f} a second for each core")
    print(f"estimate: {THREADS:,} on {CORES} cores take {THREADS / rate / CORES / 60:.0f} minutes")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
