"""Times `quoth batch` on every post of `question_titles`, sent through a pipe."""

import json
import os
import subprocess
import sys
import time

from training.data import arguments, records


def main() -> None:
    posts = records(arguments(__doc__).parse_args().data, "question_titles")
    requests = ({"id": p["id"], "kind": "headline", "documents": p["documents"]} for p in posts)
    lines = "".join(json.dumps(request) + "\n" for request in requests).encode()
    started = time.perf_counter()
    answers = subprocess.check_output([sys.executable, "-m", "quoth", "batch"], input=lines)
    seconds, used = time.perf_counter() - started, os.times()
    count, cpu = answers.count(b"\n"), used.children_user + used.children_system
    print(f"{count:,} posts, start-up included: {count / seconds:,.0f} a second by the clock")
    print(f"{1000 * cpu / count:.2f} ms of CPU a post, or {2 * count / cpu:,.0f} on two idle cores")


if __name__ == "__main__":
    main()
