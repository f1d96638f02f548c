import json

import pytest

KETTLE = "examples/guides/kettle.md"


def test_ask_quotes_and_cites(quoth):
    status, out, err = quoth("ask", "How long does the guarantee last?", "examples")
    assert (status, err) == (0, "")
    assert "The guarantee lasts for two years" in out
    assert f"[1] {KETTLE}:" in out


def test_no_answer_has_status_1(quoth):
    status, out, _ = quoth("ask", "Who invented the saxophone?", KETTLE)
    assert status == 1
    assert out.startswith("No answer.")


def test_offsets_count_in_what_read_prints(quoth):
    page = "examples/guides/puncture.html"
    quotes = json.loads(quoth("summarize", page, "--format", "json")[1])["quotes"]
    text = quoth("read", page)[1]
    assert text.rstrip() == json.loads(quoth("read", page, "--format", "json")[1])["text"].rstrip()
    assert quotes
    assert all(text[q["start"] : q["end"]].split() == q["text"].split() for q in quotes)


def test_in_and_exclude_choose_the_files(quoth):
    out = quoth("read", "examples", "--in", "guides", "--exclude", "*.html", "--format", "json")[1]
    names = [json.loads(line)["id"].rpartition("/")[2] for line in out.splitlines()]
    assert names == ["backups.rst", "compost.txt", "kettle.md"]


def test_wildcards_and_a_tilde_need_no_shell(quoth, tmp_path, monkeypatch):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    for name in ("a.txt", "[a].txt", "b.md"):
        (tmp_path / name).write_text(f"This is {name}")
    assert quoth("read", "~/*.md") == (0, "This is b.md\n", "")
    assert quoth("read", tmp_path / "[a].txt") == (0, "This is [a].txt\n", "")


def test_an_empty_choice_of_files_is_told(quoth, caplog):
    assert quoth("ask", "What is mulch?", "examples", "--in", "*.pdf")[0] == 1
    assert caplog.messages == ["passed over examples: the globs leave nothing of it"]


@pytest.mark.parametrize(("name", "opening"), [("markdown", "### "), ("html", "<!doctype html>")])
def test_formats(quoth, name, opening):
    options = ("--method", "lead", "--kind", "general", "--format", name)
    status, out, _ = quoth("summarize", KETTLE, *options)
    assert status == 0
    assert out.startswith(opening)
    assert "cordless kettle" in out


def test_one_post_gets_a_bare_headline(quoth):
    status, out, _ = quoth("headline", "examples/threads", "--method", "lead")
    assert status == 0
    assert out.startswith("I have baked six loaves")
    assert out.endswith(" every one is a brick.\n")


def test_many_posts_get_a_line_each_and_replies_get_none(quoth):
    out = quoth("headline", "examples/threads", "examples/posts")[1]
    assert [line.split("\t")[0] for line in out.splitlines()] == [
        "q",
        "examples/posts/tomatoes.txt",
    ]


def test_a_folder_without_posts_has_no_headline(quoth, tmp_path):
    assert quoth("headline", tmp_path)[:2] == (1, "No answer. There is no text to quote from.\n")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["ask"], "QUESTION"),
        (["ask", " ", KETTLE], "question is empty"),
        (["ask", "Why?", "missing.md"], "missing.md: no such file"),
        (["ask", "Why", "is", "it", "hot", KETTLE], "the question comes first"),
        (["ask", KETTLE, "Why is it hot?"], "the question comes first"),
        (["ask", "Why?", ""], "name is empty"),
        (["ask", "Why?", "missing.zim"], "missing.zim: no such file"),
        (["ask", "Why?", "--library", "missing"], "missing: no such file"),
        (["ask", "Why?", KETTLE, "--words", "0"], "words must be"),
        (["ask", "Why?", KETTLE, "--kind", "poem"], "--kind"),
        (["ask", "Why?", KETTLE, "--method", "magic"], "unknown method"),
        (["ask", "Why?", KETTLE, "--colour"], "--colour"),
        (["summarize", KETTLE, "--template", KETTLE], "not valid TOML"),
        (["summarize", KETTLE, "--seen", "missing.md"], "missing.md"),
        (["headline", KETTLE, "--model", "missing"], "missing: no such file"),
        (["read", "a\nb\x1b"], "no such file"),
        (["batch", "missing.jsonl"], "missing.jsonl: no such file"),
        (["mcp", "-"], "standard input"),
        (["sing"], "sing"),
    ],
)
def test_a_mistake_gets_one_line_and_status_2(quoth, arguments, cause):
    status, out, err = quoth(*arguments)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert cause in err
    assert "unexpected" not in err
