"""Kills, full disks, rival writers, foreign folders and other releases."""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

import pytest

import quoth
from quoth.library import fingerprint
from quoth.library.schema import FORMAT
from quoth.library.writer import writing
from quoth.query import Query

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals, limits and rights")
LINES = 400
INDEX = """
import os, resource, signal, sys
from pathlib import Path
import quoth, quoth.library.records, quoth.library.writer, quoth.sources.changes

quoth.library.records._BATCH_LENGTH = 5000
quoth.sources.changes._LARGE_COLLECTION = 0
library, source, kill_at, most_bytes = sys.argv[1:]
if int(most_bytes):
    resource.setrlimit(resource.RLIMIT_FSIZE, (int(most_bytes), int(most_bytes)))
else:
    quoth.library.writer.COMMIT_SECONDS = 0

def watch(report):
    if 0 < int(kill_at) <= report.documents:
        os.kill(os.getpid(), signal.SIGKILL)

try:
    quoth.Library(library).add(Path(source), on_progress=watch)
except quoth.LibraryError as error:
    sys.exit(str(error))
"""


def index_elsewhere(library, source, kill_at=0, most_bytes=0):
    command = [
        sys.executable,
        "-B",
        "-c",
        INDEX,
        library.path,
        source,
        str(kill_at),
        str(most_bytes),
    ]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def write_dump(path, word):
    lines = (
        {"id": f"n{n}", "text": f"{word} number {n} has the code {n**9:x}."} for n in range(LINES)
    )
    path.write_text("\n".join(map(json.dumps, lines)))
    return path


def listing(folder):
    return {path: path.stat().st_mtime_ns for path in (folder, *folder.rglob("*"))}


@posix
def test_after_a_kill_a_rerun_continues(library, tmp_path, texts):
    dump = write_dump(tmp_path / "dump.jsonl", "Crate")
    assert index_elsewhere(library, dump, kill_at=100).returncode == -9
    kept = texts(library).count("Crate")
    assert 100 <= kept < LINES
    assert "vinegar" in texts(library)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("quoth.sources.changes._LARGE_COLLECTION", 0)
        assert library.add(dump).documents == LINES - kept
    assert [d.id for d in library.source.documents()][3:] == [f"n{n}" for n in range(LINES)]


@posix
def test_a_kill_leaves_a_changed_file_as_it_was(empty, tmp_path, texts):
    empty.add(dump := write_dump(tmp_path / "dump.jsonl", "Crate"))
    write_dump(dump, "Barrel")
    assert index_elsewhere(empty, dump, kill_at=100).returncode == -9
    assert (texts(empty).count("Crate"), texts(empty).count("Barrel")) == (LINES, 0)
    empty.add(dump)
    assert (texts(empty).count("Crate"), texts(empty).count("Barrel")) == (0, LINES)


@posix
@pytest.mark.parametrize("most_bytes", [100, 12_000])
def test_a_full_disk_leaves_the_last_commit(library, tmp_path, texts, most_bytes):
    before, dump = texts(library), write_dump(tmp_path / "dump.jsonl", "Crate")
    files = set(library.path.rglob("*.store"))
    ended = index_elsewhere(library, dump, most_bytes=most_bytes)
    assert re.search(r"cannot write the library \((file too large|the disk is full)", ended.stderr)
    assert len(ended.stderr.splitlines()) == 1
    assert texts(library) == before
    assert set(library.path.rglob("*.store")) == files
    assert library.add(dump).documents == LINES


def test_a_second_writer_is_refused_and_readers_go_on(library, shelf):
    with writing(library.path) as writer:
        writer.drop_pieces()
        with pytest.raises(quoth.LibraryError, match="another process is writing"):
            quoth.Library(library.path).add(shelf)
        assert library.ask("What is mulch?").quotes
    assert library.ask("What is mulch?").no_answer


def test_a_folder_that_holds_something_else_is_left_alone(shelf):
    before = listing(shelf)
    for place in (shelf, shelf / "kettle.md"):
        with pytest.raises(quoth.LibraryError, match="library"):
            quoth.Library(place).add("Text.")
    assert listing(shelf) == before


def test_asking_makes_no_folder(empty):
    with pytest.raises(quoth.LibraryError, match="no library at"):
        empty.ask("What is mulch?")
    assert not empty.path.exists()


@pytest.mark.parametrize("has_locks", [True, False])
def test_asking_changes_nothing(library, has_locks):
    for lock in [] if has_locks else library.path.rglob(".*.lock"):
        lock.unlink()
    before = listing(library.path)
    assert quoth.Library(library.path).ask("What is mulch?").quotes
    assert listing(library.path) == before


@posix
def test_a_read_only_library_answers(library):
    assert library.ask("What is mulch?").quotes  # loads the models while they may be read
    with tempfile.TemporaryDirectory() as folder:
        copy = shutil.copytree(library.path, Path(folder, "copy"))
        for path in (Path(folder), copy, *copy.rglob("*")):
            path.chmod(0o555 if path.is_dir() else 0o444)
        real, effective, saved = os.getresuid() if hasattr(os, "getresuid") else (1, 1, 1)
        if effective == 0:
            os.setresuid(65534, 65534, 0)  # root may write anywhere
        try:
            assert quoth.Library(copy).ask("What is mulch?").quotes
            with pytest.raises(quoth.LibraryError, match="permission denied"), writing(copy):
                pass
        finally:
            if effective == 0:
                os.setresuid(real, effective, saved)


@pytest.mark.parametrize("pattern", ["*.store", "*.idx", "meta.json"])
@pytest.mark.parametrize("damage", [Path.unlink, lambda path: path.write_bytes(b"{ broken")])
def test_damage_is_named(library, shelf, pattern, damage):
    for path in library.path.rglob(pattern):
        damage(path)
    with pytest.raises(quoth.LibraryError, match="damaged"):
        quoth.Library(library.path).ask("What is mulch?")
    with pytest.raises(quoth.LibraryError, match="damaged"):
        quoth.Library(library.path).add(shelf)


def test_a_later_format_is_refused(library):
    [folder] = library.path.iterdir()
    folder.rename(library.path / f"quoth-index-{FORMAT + 1}")
    with pytest.raises(quoth.LibraryError, match="upgrade Quoth"):
        library.ask("What is mulch?")


@pytest.mark.parametrize("version", range(1, FORMAT + 1))
def test_a_library_of_each_format_opens(tmp_path, version):
    with zipfile.ZipFile(Path(__file__).with_name(f"format-{version}.zip")) as archive:
        archive.extractall(tmp_path)
    library = quoth.Library(tmp_path)
    for _ in ("as it was made", "after a write"):
        [quote] = library.ask("Why should the lid stay open?", sentences=1).quotes
        assert quote.text == "Keep the lid open, so that the kettle dries out."
        assert (quote.location, quote.section) == (
            "/tmp/shelf/kettle.md:11",
            ("Kettle care", "Storage"),
        )
        assert (library.sources()[0].name, library.sources()[0].documents) == (
            "/tmp/shelf",
            3,
        )
        library.add("A zeppelin is an airship.")


def test_other_vectors_are_ignored_and_then_replaced(empty, shelf, monkeypatch):
    def scores():
        snapshot = empty.source.snapshot()
        return [hit.score for hit in quoth.library.hits.find(snapshot, Query(text="kettle"), [])]

    with monkeypatch.context() as patch:
        patch.setattr("quoth.sources.indexing.fingerprint", lambda: "an earlier")
        empty.add([shelf, "A zeppelin is an airship."])
    documents, by_words = set(empty.source.documents()), scores()
    assert empty.ask("What is mulch?").quotes
    shutil.rmtree(shelf)
    empty.refresh()
    assert empty.source.snapshot().state.fingerprint == fingerprint.fingerprint()
    assert set(empty.source.documents()) == documents
    assert scores()[0] > by_words[0] + 0.2
    assert empty.remove(shelf).removed == 3
    assert empty.source.document_count() == 1
