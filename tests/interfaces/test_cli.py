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


@posix
def test_ctrl_c_during_an_import_is_neither_lost_nor_an_error(tmp_path):
    (tmp_path / "careless.py").write_text(
        "import signal\n"
        "try:\n    signal.raise_signal(signal.SIGINT)\n"
        "except KeyboardInterrupt:\n    raise ImportError('initialization failed')\n"
    )
    code = (
        "import time; from quoth.interfaces import cli;"
        "cli._invoke = lambda _: (__import__('careless'), time.sleep(60)); cli.main()"
    )
    done = subprocess.run([sys.executable, "-c", code], cwd=tmp_path, capture_output=True)
    assert (done.returncode, done.stderr) == (130, b"")


@posix
def test_ctrl_c_ends_mcp_while_its_client_is_still_there(command):
    pytest.importorskip("mcp")
    with subprocess.Popen([*command, "mcp"], stdin=PIPE, stdout=PIPE, stderr=PIPE) as process:
        process.stdin.write(b'{"jsonrpc": "2.0", "id": 1, "method": "ping"}\n')
        process.stdin.flush()
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        assert (process.stderr.read(), process.wait()) == (b"", 130)


@posix
@pytest.mark.parametrize("stop", ["Ctrl-C", "closed pipe"])
def test_workers_stop_quietly_with_their_command(command, tmp_path, stop):
    line = '{"question": "When does it open?", "documents": ["It opens at nine."]}\n'
    (tmp_path / "in").write_text(line * 50_000)
    arguments = [*command, "batch", tmp_path / "in", "--workers", "2"]
    with subprocess.Popen(arguments, stdout=PIPE, stderr=PIPE, process_group=0) as process:
        for _ in range(1000):  # by now the workers are answering
            process.stdout.readline()
        if stop == "Ctrl-C":
            os.killpg(process.pid, signal.SIGINT)
            process.stdout.read()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 130 if stop == "Ctrl-C" else 141)


@pytest.mark.parametrize(
    ("code", "unwanted"),
    [
        ("import quoth", "numpy msgspec"),
        (
            "from quoth.interfaces.cli import process, run;"
            "process.claim(); run(['ask', 'When does it open?'])",
            "rich jinja2 pygments pydantic fastapi tantivy loky",
        ),
    ],
)
def test_start_up_imports_only_what_it_uses(code, unwanted):
    line = [sys.executable, "-c", f"{code}; import sys; print(*sys.modules)"]
    out = subprocess.check_output(line, input="It opens at nine.", text=True)
    assert not set(unwanted.split()) & set(out.split())
