import os
import subprocess
import sys
from itertools import count, islice

import pytest

from quoth.sources.parallel import ordered_map


def test_a_small_job_starts_no_process():
    assert set(ordered_map(lambda _: os.getpid(), range(50))) == {os.getpid()}


def test_an_endless_input_streams_in_order():
    results = ordered_map(str, count(), workers=2, serial_seconds=0)
    assert list(islice(results, 20)) == [str(number) for number in range(20)]
    results.close()


def test_an_error_comes_in_its_turn():
    results = ordered_map(int, ["1", "2", "x"], workers=2, serial_seconds=0)
    assert list(islice(results, 2)) == [1, 2]
    with pytest.raises(ValueError, match="'x'"):
        next(results)


def test_what_was_read_before_the_input_broke_is_done():
    results = ordered_map(str, map(int, "123x"), workers=2, serial_seconds=0)
    assert list(islice(results, 3)) == ["1", "2", "3"]
    with pytest.raises(ValueError, match="'x'"):
        next(results)


def test_an_unguarded_script_runs_once_and_uses_workers_from_a_thread(tmp_path):
    script = tmp_path / "script.py"
    script.write_text(
        "import os, threading\n"
        "from quoth.sources.parallel import ordered_map\n"
        "print('start')\n"
        "pids = ordered_map(lambda _: os.getpid(), range(4), workers=2, serial_seconds=0)\n"
        "thread = threading.Thread(target=lambda: print(os.getpid() in list(pids)))\n"
        "thread.start(); thread.join()\n"
    )
    done = subprocess.run([sys.executable, script], capture_output=True, text=True, check=True)
    assert (done.stdout, done.stderr) == ("start\nFalse\n", "")
