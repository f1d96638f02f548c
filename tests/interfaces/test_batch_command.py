import gzip
import json
import queue

import pytest

from quoth.api import batch_files, batches
from quoth.api.batches import PAUSE
from quoth.interfaces.bursts import bursts

GOOD = '{"id": "a", "method": "lead", "documents": ["It works. It is fast."]}'


def rows(text):
    return [json.loads(line) for line in text.splitlines()]


def test_bad_lines_get_error_rows_and_the_run_goes_on(quoth, tmp_path):
    lines = ["{oops", "", '{"id": 7, "words": 0}', "[1]", "[" * 100_000, GOOD]
    (tmp_path / "in.jsonl").write_text("\n".join(lines))
    status, out, err = quoth("batch", tmp_path / "in.jsonl")
    *bad, good = rows(out)
    assert status == 2
    assert [(row["id"], row["error"]["code"]) for row in bad] == [
        (name, "bad_request") for name in (None, 7, None, None)
    ]
    assert bad[2]["error"]["message"].startswith("line 4: ")
    assert good["quotes"][0]["text"] == "It works."
    assert "4 of 5" in err


def test_no_answer_is_not_a_failure(quoth, tmp_path):
    (tmp_path / "in.jsonl").write_text('{"question": "What is loam?"}')
    status, out, _ = quoth("batch", tmp_path / "in.jsonl")
    assert status == 0
    assert rows(out)[0]["no_answer"]["code"]


@pytest.mark.parametrize(
    "encode",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: gzip.compress(text.encode()),
    ],
)
def test_input_as_it_is_really_saved(quoth, tmp_path, encode):
    (tmp_path / "in").write_bytes(encode(f"{GOOD}\r\n{GOOD}\r\n"))
    options = ("--output", tmp_path / "out", "--sentences", 1)
    assert quoth("batch", tmp_path / "in", *options) == (0, "", "")
    assert [len(row["quotes"]) for row in rows((tmp_path / "out").read_text())] == [1, 1]


def test_a_line_that_is_too_long_fails_alone(quoth, tmp_path, monkeypatch):
    for module in (batches, batch_files):
        monkeypatch.setattr(module, "LONGEST_REQUEST", len(GOOD) + 1)
    (tmp_path / "in").write_text(f"{GOOD}\n{GOOD * 5}\n{GOOD}")
    first, long, last = rows(quoth("batch", tmp_path / "in")[1])
    assert (first, long["error"]["code"]) == (last, "too_large")


def test_a_cut_gzip_file_keeps_its_first_answers(quoth, tmp_path):
    (tmp_path / "in").write_bytes(gzip.compress(f"{GOOD}\n{GOOD}".encode())[:-12])
    status, out, err = quoth("batch", tmp_path / "in")
    assert (status, len(rows(out))) == (2, 1)
    assert "truncated gzip" in err


def test_the_output_never_replaces_the_input(quoth, tmp_path):
    (path := tmp_path / "in.jsonl").write_text(GOOD)
    assert quoth("batch", path, "--output", path)[0] == 2
    assert path.read_text() == GOOD


def test_a_pause_ends_a_burst_so_that_workers_never_wait_on_the_sender():
    sent = queue.Queue()
    found = bursts(iter(sent.get, None))
    sent.put((1, b"a"))
    assert list(next(found)) == [(1, b"a"), PAUSE]
    sent.put((2, b"b"))
    sent.put(None)
    assert [line for burst in found for line in burst if line is not PAUSE] == [(2, b"b")]
