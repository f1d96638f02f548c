"""Batches on a real two-node Ray cluster. Each run is a process of its own, as Ray wants."""

import datetime
import gzip
import json
import os
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from quoth.api import batch_files
from quoth.api.batches import Job
from quoth.api.cluster import CHUNK_LINES, chunks_of
from quoth.interfaces.cli import run

pytest.importorskip("ray")
pa, parquet = pytest.importorskip("pyarrow"), pytest.importorskip("pyarrow.parquet")

ADDRESS = os.environ.get("QUOTH_TEST_RAY")
needs_ray = pytest.mark.skipif(not ADDRESS, reason="needs a Ray cluster: .ci/clusters start")
THREAD = Path(__file__).parents[2] / "examples/threads/sourdough.jsonl"

# The real job, but for one worker that is killed before it can hand over its answers.
KILLING = """
import os, signal, sys
from pathlib import Path
from quoth.api import cluster
from quoth.api.batches import Job
from quoth.interfaces.batch_command import _replies

source, folder, address = Path(sys.argv[1]), Path(sys.argv[2]), sys.argv[3]
job, killed = Job(), source.with_name("killed")

def reply(lines):
    answers = _replies(job, lines)
    if 200 in dict(lines) and not killed.exists():
        killed.touch()
        os.kill(os.getpid(), signal.SIGKILL)
    return answers

print(*cluster.run(reply, source, folder, address))
"""


def ferry(number):
    return {
        "id": number,
        "question": "When does the ferry leave?",
        "documents": [
            {"text": f"The ferry leaves at {number}.", "date": datetime.date(2026, 5, 1)}
        ],
    }


def python(*arguments, token=None, cwd=None):
    login = {
        "RAY_AUTH_MODE": "token",
        "RAY_AUTH_TOKEN": token or os.environ["QUOTH_TEST_RAY_TOKEN"],
    }
    line = [sys.executable, *map(str, arguments)]
    return subprocess.run(
        line, env=os.environ | login, cwd=cwd, capture_output=True, text=True, timeout=900
    )


def batch(source, folder, *more, address=ADDRESS, **options):
    line = ("-m", "quoth", "batch", source, "--ray", address, "--output", folder, *more)
    return python(*line, **options)


def local(source, *more):
    output = source.with_name("local")
    run(["batch", str(source), "--output", str(output), "--workers", "1", *more])
    return output.read_bytes()


def written(folder):
    assert (folder / "_SUCCESS").exists()
    return b"".join(part.read_bytes() for part in sorted(folder.glob("*.jsonl")))


@pytest.fixture
def requests(tmp_path):
    posts = [json.loads(line) for line in THREAD.read_text().splitlines()]
    rows = [*map(ferry, range(3 * CHUNK_LINES)), {"id": "t", "documents": posts}, {"words": "few"}]
    rows += [{"kind": "headline", "documents": [post["text"]]} for post in posts[:2]]
    lines = [json.dumps(row, default=str).encode() for row in rows]
    lines[5:5] = [b"", b"{cut", b"\xff"]
    (tmp_path / "requests").write_bytes(b"\n".join(lines))
    return tmp_path / "requests"


@needs_ray
def test_the_answers_are_the_local_ones(requests, tmp_path):
    done = batch(requests.name, "out", "--sentences", "2", cwd=tmp_path)
    assert written(tmp_path / "out") == local(requests, "--sentences", "2")
    assert (done.returncode, done.stdout) == (2, "")
    assert "quoth: 3 of 390 requests failed" in done.stderr


@needs_ray
def test_a_killed_worker_loses_and_repeats_nothing(requests, tmp_path):
    done = python("-c", KILLING, requests, tmp_path / "out", ADDRESS)
    assert (tmp_path / "killed").exists() and done.stdout.endswith("390 3\n"), done.stderr
    assert written(tmp_path / "out") == local(requests)


@needs_ray
def test_a_folder_of_parquet_on_a_cluster_that_starts_itself(tmp_path):
    source = tmp_path / "requests"
    source.mkdir()
    (source / "_SUCCESS").touch()
    for name, rows in (("a", [ferry(1)]), ("b", [ferry(2) | {"kind": "poem"}])):
        parquet.write_table(pa.Table.from_pylist(rows), source / f"{name}.parquet")
    done = batch(source, tmp_path / "out", "--workers", "1", address="local")
    assert done.returncode == 2, done.stderr
    good, bad = parquet.read_table(tmp_path / "out").to_pylist()
    assert (good["id"], good["quotes"][0]["text"]) == (1, "The ferry leaves at 1.")
    assert (bad["id"], bad["error"]["code"], good["error"]) == (2, "bad_request", None)


@needs_ray
def test_a_wrong_token(requests, tmp_path):
    done = batch(requests, tmp_path / "out", token="hunter2")
    assert (done.returncode, done.stderr.count("\n")) == (2, 1) and "hunter2" not in done.stderr
    assert done.stderr.startswith(f"quoth: Ray at {ADDRESS} refused: check RAY_AUTH_TOKEN")


def test_mistakes_are_told_before_ray_starts(requests, tmp_path, capfd):
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        closed = f"127.0.0.1:{held.getsockname()[1]}"
        for source, address, folder, message in [
            (requests, closed, "out", f"Ray at {closed}: cannot connect: connection refused"),
            (requests, f"ray://a:hunter2@{closed}", "out", "--ray takes local, auto or HOST:PORT"),
            (requests, closed, "", "is in use"),
            (tmp_path / "missing", closed, "out", "no such file"),
            ("-", closed, "out", "--ray needs a FILE"),
        ]:
            status = run(
                ["batch", str(source), "--ray", address, "--output", str(tmp_path / folder)]
            )
            err = capfd.readouterr().err
            assert (status, err.count("\n")) == (2, 1) and message in err and "hunter2" not in err


def test_parquet_holds_what_json_does(tmp_path):
    source = tmp_path / "requests.parquet"
    posts = [json.loads(line) for line in THREAD.read_text().splitlines()]
    parquet.write_table(pa.table({"id": ["t"], "documents": [posts], "explain": [True]}), source)
    line = local(source)
    answer = json.loads(line)
    [row] = batch_files.as_table([line], batch_files.answer_schema(source)).to_pylist()
    assert (row["id"], row["kind"], json.loads(row["details"])) == (
        "t",
        "thread",
        answer["details"],
    )
    for quote, stored in zip(answer["quotes"], row["quotes"], strict=True):
        stored["signals"] = json.loads(stored["signals"])
        assert {name: value for name, value in stored.items() if value is not None} == quote


def test_short_posts_travel_in_larger_chunks():
    def sizes(request):
        lines = enumerate([json.dumps(request)] * 20 * CHUNK_LINES)
        return [len(chunk) for chunk in chunks_of(lines, Job().is_light)]

    assert sizes({"question": "Why?"}) == [CHUNK_LINES] * 20
    assert sizes({"kind": "headline"}) == [16 * CHUNK_LINES, 4 * CHUNK_LINES]


def test_parts_are_whole_or_hidden(tmp_path, monkeypatch):
    def chunks():
        yield from (b"1\n", b"2\n", b"3\n")
        raise gzip.BadGzipFile

    monkeypatch.setattr(batch_files, "CHUNKS_IN_PART", 2)
    with pytest.raises(gzip.BadGzipFile):
        batch_files.write_parts(chunks(), tmp_path, None)
    assert [(p.name, p.read_text()) for p in tmp_path.glob("[!.]*")] == [
        ("part-00000.jsonl", "1\n2\n")
    ]
