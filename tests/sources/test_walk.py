import pytest

from quoth.errors import ReadError
from quoth.sources.files import read_files
from quoth.sources.matching import matches
from quoth.sources.walk import walk


def make(root, files):
    for name, content in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_bytes(content)


def names(root, paths):
    return [path.relative_to(root).as_posix() for path in paths]


def test_only_documents_are_found_in_order(tmp_path):
    left_out = [".hidden.md", "app.js", "draft.md", "package-lock.json", "sub/x.tmp.md", "~$a.doc"]
    files = dict.fromkeys([*left_out, "b.md", "README", "sub/keep.tmp.md", "z.doc"], b"Text.")
    files |= {"build/a.md": b"", "program": b"\x7fELF\0\0\0\0", "script": b"#!/bin/sh"}
    make(tmp_path, files | {".gitignore": b"build/\n*.tmp.md", "sub/.gitignore": b"!keep*"})
    skipped = {}
    found = walk(tmp_path, ["draft*"], on_skip=skipped.__setitem__)
    assert names(tmp_path, found) == ["README", "b.md", "sub/keep.tmp.md"]
    assert list(skipped) == [str(tmp_path / "z.doc")]


def test_a_repositorys_rules_apply_unless_they_hide_the_folder_asked_for(tmp_path):
    files = dict.fromkeys(["docs/a.md", "docs/b.txt", "out/c.txt", ".git/HEAD"], b"Text.")
    make(tmp_path, files | {".gitignore": b"*.txt\nout/"})
    assert names(tmp_path, walk(tmp_path / "docs", on_skip=print)) == ["docs/a.md"]
    assert names(tmp_path, walk(tmp_path / "out", on_skip=print)) == ["out/c.txt"]


def test_links_are_followed_once(tmp_path):
    make(tmp_path, {"docs/real.md": b"Text."})
    (tmp_path / "docs/loop").symlink_to(tmp_path)
    (tmp_path / "alias.md").symlink_to(tmp_path / "docs/real.md")
    (tmp_path / "broken.md").symlink_to(tmp_path / "gone")
    skipped = {}
    assert names(tmp_path, walk(tmp_path, on_skip=skipped.__setitem__)) == ["docs/real.md"]
    assert list(skipped) == [str(tmp_path / "broken.md")]


def test_an_exclusion_ignores_the_folders_above(tmp_path):
    make(tmp_path, {"old/docs/a.md": b"", "old/docs/old/b.md": b""})
    root = tmp_path / "old/docs"
    for glob in ("old", "docs/old", str(root / "old")):
        assert names(root, walk(root, [glob], on_skip=print)) == ["a.md"]


@pytest.mark.parametrize(
    "glob", ["*.md", "Guides", "guides/", "./docs/guides/*", "docs/**/guides", "tea[1].md", "*tea*"]
)
def test_globs_that_match(glob):
    assert matches("docs/guides/tea[1].md", [glob])


@pytest.mark.parametrize("glob", ["*.txt", "guide", "guides/docs", "tea"])
def test_globs_that_do_not(glob):
    assert not matches("docs/guides/tea.md", [glob])


def test_a_bad_file_is_passed_over_unless_it_was_named(tmp_path):
    make(tmp_path, {"bad.txt": b"%PDF-", "good.txt": b"Text."})
    skipped = {}
    paths = [tmp_path, tmp_path / "." / "good.txt"]
    assert [d.text for d in read_files(paths, on_skip=skipped.__setitem__)] == ["Text."]
    assert skipped[str(tmp_path / "bad.txt")].startswith("named .txt")
    for name in ("bad.txt", "gone.txt"):
        with pytest.raises(ReadError, match=name):
            read_files([tmp_path, tmp_path / name], on_skip=skipped.__setitem__)


def test_a_pages_source_gives_way_to_the_page(tmp_path):
    kept = ["a.html", "lib/b.html", "notes.txt"]
    make(tmp_path, dict.fromkeys([*kept, "a.txt", "_sources/lib/b.rst.txt"], b"Text."))
    assert [d.id for d in read_files([tmp_path], on_skip=print)] == [
        str(tmp_path / n) for n in kept
    ]
    assert len(read_files([tmp_path], within=["a.txt"], on_skip=print)) == 1


def test_ids_from_different_files_do_not_collide(tmp_path):
    thread = (
        b'{"id": 1, "thread": 1, "text": "Q"}\n{"id": 2, "thread": 1, "reply_to": 1, "text": ""}'
    )
    make(tmp_path, {"a.jsonl": thread, "b.jsonl": thread})
    first, _, question, answer = read_files([tmp_path], on_skip=print)
    assert first.id == "1" != question.id
    assert question.id == question.thread == answer.thread == answer.reply_to
