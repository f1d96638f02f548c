"""What only a real process shows: its streams, its locale, its signals and its imports."""

import os
import signal
import subprocess
import sys
from subprocess import PIPE

import pytest

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and file names")


def test_version(quoth):
    status, out, _ = quoth("--version")
    assert status == 0
    assert out.startswith("quoth 0.")


def test_piped_text_is_the_source_whatever_the_locale(command):
    environment = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONIOENCODING": "ascii"}
    line = [*command, "headline"]
    done = subprocess.run(line, input="Où est le 猫?".encode(), stdout=PIPE, env=environment)
    assert (done.returncode, done.stdout.decode()) == (0, "Où est le 猫?\n")


def test_no_source_is_an_error(command):
    done = subprocess.run([*command, "ask", "Why?"], input=b"", capture_output=True)
    assert done.returncode == 2
    assert b"nothing to read" in done.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such a file name")
def test_a_bad_file_is_named_and_an_odd_name_is_read(command, tmp_path):
    (tmp_path / "broken.pdf").write_bytes(b"%PDF-1.4 and no more")
    (tmp_path / os.fsdecode(b"caf\xe9 [1].txt")).write_text("The shop opens at nine.")
    line = [*command, "summarize", tmp_path, "--method", "lead"]
    done = subprocess.run(line, capture_output=True, text=True)
    assert done.returncode == 0
    assert "The shop opens at nine." in done.stdout
    assert done.stderr.count("\n") == 1
    assert "broken.pdf" in done.stderr


@posix
def test_a_closed_pipe_ends_quietly(command, tmp_path):
    (tmp_path / "long.txt").write_text("One more line.\n\n" * 20_000)
    with subprocess.Popen([*command, "read", tmp_path], stdout=PIPE, stderr=PIPE) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)


@posix
def test_batch_replies_before_input_ends_and_ctrl_c_ends_it_quietly(command):
    with subprocess.Popen([*command, "batch"], stdin=PIPE, stdout=PIPE, stderr=PIPE) as process:
        for number in range(3):
            process.stdin.write(b'{"id": %d, "method": "lead", "documents": ["Hi."]}\n' % number)
            process.stdin.flush()
            assert process.stdout.readline().startswith(b'{"id":%d,' % number)
        process.send_signal(signal.SIGINT)
        assert (process.stderr.read().strip(), process.wait()) == (b"", 130)


@pytest.mark.parametrize(
    ("code", "unwanted"),
    [
        ("import quoth", "numpy msgspec"),
        (
            "from quoth.interfaces.cli import run; run(['ask', 'When does it open?'])",
            "rich jinja2 pygments pydantic fastapi tantivy loky",
        ),
    ],
)
def test_start_up_imports_only_what_it_uses(code, unwanted):
    line = [sys.executable, "-c", f"{code}; import sys; print(*sys.modules)"]
    out = subprocess.check_output(line, input="It opens at nine.", text=True)
    assert not set(unwanted.split()) & set(out.split())
