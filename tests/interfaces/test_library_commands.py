import json

import pytest


@pytest.fixture
def shelf(tmp_path):
    (folder := tmp_path / "shelf").mkdir()
    (folder / "mulch.md").write_text("# Mulch\n\nMulch is a layer of bark that keeps soil moist.")
    (folder / "draft.md").write_text("Mulch is a drink.")
    (folder / "scan.pdf").write_bytes(b"%PDF-1.7 cut short")
    return folder


def test_index_ask_list_and_remove(quoth, shelf, tmp_path):
    library = ("--library", tmp_path / "library")
    status, out, err = quoth("index", shelf, "--exclude", "draft*", *library)
    assert status == 0
    assert out.startswith("1 added, 0 changed, 0 removed, 0 unchanged, 1 passed over")
    assert err.startswith(f"quoth: passed over {shelf / 'scan.pdf'}: ")
    assert "layer of bark" in quoth("ask", "What is mulch?", *library)[1]
    assert json.loads(quoth("index", "--format", "json", *library)[1])["unchanged"] == 1
    assert quoth("library", "list", *library) == (0, f"{shelf}\t1 document without draft*\n", "")
    assert quoth("library", "remove", shelf, *library) == (0, "1 removed\n", "")
    assert quoth("library", "list", *library) == (0, "", "")
    assert quoth("ask", "What is mulch?", *library)[0] == 1


def test_a_library_is_never_read_as_a_source(quoth, shelf, caplog):
    (shelf / "scan.pdf").unlink()
    quoth("index", shelf, "--library", shelf / "library")
    assert (quoth("read", shelf)[0], caplog.messages) == (0, [])
    status, _, err = quoth("ask", "What is mulch?", shelf / "library")
    assert (status, "name it with --library" in err) == (2, True)


def test_a_named_file_that_cannot_be_read_fails_after_the_rest(quoth, shelf, tmp_path):
    status, out, err = quoth("index", *shelf.iterdir(), "--library", tmp_path / "library")
    assert (status, out[:8]) == (2, "2 added,")
    assert "scan.pdf" in err


@pytest.mark.parametrize("command", [["index"], ["library", "list"], ["library", "remove", "x"]])
def test_a_missing_library_is_named_and_not_made(quoth, tmp_path, command):
    status, _, err = quoth(*command, "--library", tmp_path / "nowhere")
    assert status == 2
    assert "no library at" in err
    assert not (tmp_path / "nowhere").exists()
