import io
import json
import os
import shutil
from pathlib import Path

import pytest
from msgspec.structs import replace

import quoth
from quoth import Document
from quoth.library.writer import writing
from quoth.sources.indexing import Indexer


def counts(report):
    return report.added, report.changed, report.removed, report.unchanged


def write_lines(path, *texts):
    path.write_text("".join(json.dumps({"id": n, "text": t}) + "\n" for n, t in enumerate(texts)))


def test_a_rerun_reads_only_what_changed(library, shelf, texts):
    (shelf / "kettle.md").write_text("Use citric acid.")
    (shelf / "garden/mulch.txt").unlink()
    (shelf / "new.txt").write_text("A zeppelin is an airship.")
    assert counts(library.add(shelf)) == (1, 1, 1, 1)
    assert [word in texts(library) for word in ("citric", "zeppelin", "vinegar", "Mulch")] == [
        True, True, False, False,
    ]  # fmt: skip
    (shelf / "new.txt").touch()
    assert counts(library.refresh()) == (0, 0, 0, 3)


def test_an_edit_that_keeps_size_and_time_is_seen(library, shelf, texts):
    path = shelf / "kettle.md"
    before = path.stat()
    path.write_text(path.read_text().replace("vinegar", "citrate"))
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert library.add(shelf).changed == 1
    assert "citrate" in texts(library)


@pytest.mark.parametrize("leaves_mount_point", [False, True])
def test_an_absent_source_is_kept(library, shelf, leaves_mount_point):
    shutil.rmtree(shelf)
    if leaves_mount_point:
        shelf.mkdir()
    report = library.add(shelf)
    assert counts(report) == (0, 0, 0, 0)
    assert "keeps" in report.passed_over[str(shelf)]
    assert library.ask("What is mulch?").quotes[0].text.startswith("Mulch is a layer")
    assert library.sources()[0].missing is not leaves_mount_point
    assert library.remove(shelf).removed == 3
    assert library.sources() == []
    assert library.ask("What is mulch?").no_answer


def test_an_absent_disk_inside_a_source_is_kept(library, shelf, texts):
    path = shelf / "garden/mulch.txt"
    with writing(library.path) as writer:
        entry = writer.entries[str(path)]
        writer.put(replace(entry, device=entry.device + 1))
    path.unlink()
    assert list(library.add(shelf).passed_over) == [str(path)]
    assert "Mulch" in texts(library)


@pytest.mark.parametrize("streamed", [False, True])
def test_a_file_that_is_unreadable_today_keeps_its_content(
    empty, shelf, texts, streamed, monkeypatch
):
    if streamed:
        monkeypatch.setattr("quoth.sources.changes._LARGE_COLLECTION", 0)
        monkeypatch.setattr("quoth.library.records._BATCH_LENGTH", 1)
        monkeypatch.setattr("quoth.library.writer.COMMIT_SECONDS", 0)
    path = shelf / "notes.jsonl"
    write_lines(path, "Old one.", "Old two.")
    empty.add(shelf)
    write_lines(path, "New one.", "New two.", "New three.")
    path.write_text(path.read_text() + '{"text": "Cut sho')
    assert "not valid JSON" in empty.add(shelf).passed_over[str(path)]
    assert "Old two." in texts(empty)
    assert "New" not in texts(empty)
    write_lines(path, "New one.", "New two.")
    assert counts(empty.add(shelf)) == (0, 1, 0, 3)
    assert empty.source.document("1").text == "New two."
    assert "Old" not in texts(empty)


def test_a_named_file_that_cannot_be_read_is_an_error(empty, shelf, tmp_path):
    (bad := tmp_path / "bad.pdf").write_bytes(b"%PDF-1.7 cut short")
    with pytest.raises(quoth.ReadError, match=r"bad\.pdf"):
        empty.add([bad, shelf])
    assert [source.name for source in empty.sources()] == [str(shelf)]


def test_a_mistyped_source_makes_no_library(empty, tmp_path):
    with pytest.raises(quoth.ReadError, match="no such file"):
        empty.add(tmp_path / "shelv")
    assert not empty.path.exists()


def test_sources_are_absolute_and_keep_their_excludes(empty, shelf, texts, monkeypatch):
    monkeypatch.chdir(shelf)
    empty.add(Path(), exclude="*.md")
    monkeypatch.chdir(shelf / "garden")
    assert counts(empty.add(Path(".."))) == (0, 0, 0, 2)
    [source] = empty.sources()
    assert (source.name, source.files, source.exclude) == (str(shelf), 2, ("*.md",))
    assert empty.ask("What is mulch?").quotes[0].location == f"{shelf / 'garden/mulch.txt'}:1"
    assert counts(empty.add(shelf, exclude=["garden"])) == (1, 0, 1, 1)


def test_a_file_in_two_sources_is_held_once_until_both_are_gone(empty, shelf, texts):
    assert empty.add([shelf, shelf / "garden"]).added == 3
    assert texts(empty).count("Mulch") == 1
    assert empty.remove(shelf).removed == 2
    assert texts(empty).count("Mulch") == 1
    assert empty.remove(shelf / "garden").removed == 1
    assert texts(empty) == ""


def test_removing_what_is_no_source_removes_nothing(library, shelf, texts):
    with pytest.raises(quoth.RequestError, match="--exclude"):
        library.remove(shelf / "kettle.md")
    with pytest.raises(quoth.RequestError, match="not in the library"):
        library.remove([shelf, "elsewhere"])
    assert "vinegar" in texts(library)


def test_a_library_inside_its_source_is_not_indexed(shelf):
    library = quoth.Library(shelf / "library")
    library.add(shelf)
    report = library.add(shelf)
    assert (counts(report), report.passed_over) == ((0, 0, 0, 3), {})


def test_two_files_may_use_the_same_ids(empty, tmp_path):
    write_lines(first := tmp_path / "a.jsonl", "Apples.")
    write_lines(second := tmp_path / "b.jsonl", "Pears.")
    empty.add([first, second])
    empty.add(Document(id="0", text="Plums."))
    held = {document.id: document.text for document in empty.source.documents()}
    assert held == {"0": "Apples.", f"{second}#0": "Pears.", "given#0": "Plums."}


def test_given_text_adds_up_and_a_document_replaces_its_namesake(empty, texts):
    empty.add("Apples are red.")
    empty.add(["Pears are green.", "Apples are red.", io.BytesIO(b"Figs are soft.")])
    empty.add([Document(id="p", html="<p>Plums are <b>blue</b>.</p>"), Document(id="e", text="")])
    assert counts(empty.add(Document(id="p", text="Plums are sour \ud83d."))) == (0, 1, 0, 0)
    assert sorted(texts(empty).split("\n")) == [
        "", "Apples are red.", "Figs are soft.", "Pears are green.", "Plums are sour \ufffd.",
    ]  # fmt: skip
    assert empty.remove("p").removed == 1
    assert empty.remove(empty.sources()[0].name).removed == 4


def test_a_file_name_that_is_not_utf8(empty, tmp_path, texts):
    folder = tmp_path / os.fsdecode(b"caf\xe9")
    try:
        folder.mkdir()
    except OSError:
        pytest.skip("this file system takes only UTF-8 names")
    (folder / os.fsdecode(b"th\xe9.txt")).write_text("Tea is a leaf.")
    assert empty.add(folder).added == 1
    assert empty.add(folder).unchanged == 1
    assert texts(empty).strip() == "Tea is a leaf."


def test_removed_text_stops_counting_and_gives_back_its_room(empty, shelf, tmp_path, texts):
    def size():
        return sum(path.stat().st_size for path in empty.path.rglob("*.store"))

    write_lines(crates := tmp_path / "crates.jsonl", *(f"Crate {n**9:x}." for n in range(500)))
    empty.add([shelf, crates, Document(id="z", text="A zeppelin.")])
    before = size()
    empty.remove("z")
    assert empty.source.passage_counts(["zeppelin", "mulch"]) == (505, [0, 1])
    empty.remove(crates)
    assert size() < before / 3
    assert list(empty.source.documents()) == quoth.read(shelf)


def test_a_page_is_replaced_when_it_changes_and_kept_when_it_fails(empty, texts):
    address = "https://example.org/faq"

    def visit(text):
        def read(name):
            if text is None:
                raise quoth.ServiceError(f"{name}: no answer")
            return quoth.read(Document(id=name, url=name, text=text))

        with writing(empty.path) as writer:
            indexer = Indexer(writer, empty.path, None)
            indexer.add_page(address, read)
        return counts(indexer.report), len(indexer.failures), texts(empty)

    assert visit(None) == ((0, 0, 0, 0), 1, "")
    assert visit("Open daily.") == ((1, 0, 0, 0), 0, "Open daily.")
    assert visit("Open daily.") == ((0, 0, 0, 1), 0, "Open daily.")
    assert visit("Closed.") == ((0, 1, 0, 0), 0, "Closed.")
    assert visit(None) == ((0, 0, 0, 0), 0, "Closed.")
    assert empty.remove(quoth.Url(address)).removed == 1
