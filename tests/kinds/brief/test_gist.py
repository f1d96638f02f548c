"""Summaries of what is not news."""

import pytest

import quoth

PAGE = """# Tarn backups

Tarn is a backup tool that copies a folder to a remote store every night.
It was written on a Monday.

## Storage

Tarn keeps each backup in the store as a set of encrypted chunks.

| Option | Meaning of the backup option in the Tarn store. |
|---|---|
| keep | Tarn keeps the backup chunks in the backup store. |

    tarn backup --store remote  # Tarn makes a backup in the store.

## Failures

**Crash of the Tarn backup store.** A backup that was killed by a crash resumes from its last chunk.

## References

Tarn backups and the Tarn backup store are described in the Tarn book.
"""


@pytest.fixture
def page(tmp_path):
    (path := tmp_path / "tarn.md").write_text(PAGE)
    return path


def test_a_manual_gets_its_main_sentences_and_no_category(page):
    answer = quoth.summarize(page, sentences=3)
    assert [quote.text[:20] for quote in answer.quotes] == [
        "Tarn is a backup too",
        "Tarn keeps each back",
        "A backup that was ki",
    ]
    assert answer.details == {}
    assert {quote.aspects for quote in answer.quotes} == {None}


def test_tables_code_headings_and_back_matter_are_left_out_of_any_budget(page):
    text = quoth.summarize(page, words=1000).text
    assert not any(debris in text for debris in ("|", "--store", "Crash of", "Tarn book"))


def test_a_new_version_tells_only_its_changes():
    added = "Tarn can now verify a backup without restoring it."
    changed = PAGE.replace("## Failures", f"{added}\n\n## Failures")
    assert quoth.summarize(changed, seen=PAGE).text == added
    assert quoth.summarize(PAGE, seen=PAGE).no_answer.code == "nothing_new"


def test_a_document_without_a_whole_sentence_is_still_summarized():
    assert quoth.summarize("- milk\n- eggs", sentences=1).text == "milk"


@pytest.mark.parametrize(
    "question",
    [
        "Summarize this document",
        "What are the main points?",
        "tl;dr",
        "Give me an overview of Tarn",
    ],
)
def test_words_that_only_ask_are_not_looked_for(page, question):
    assert quoth.ask(question, page, kind="brief").text == quoth.summarize(page).text


def test_a_question_that_names_a_heading_gets_the_gist_of_its_section(page):
    answer = quoth.ask("Summarize the failures", page, kind="brief")
    assert answer.text == "A backup that was killed by a crash resumes from its last chunk."


def test_a_licence_notice_and_an_example_give_way_to_the_subject():
    text = (
        "Copyright 2026 The Tarn authors. A copy of the Tarn backup licence is in the store.\n\n"
        "Suppose that Ann makes a Tarn backup of the Tarn backup store.\n\n"
        "Tarn is a backup tool that copies a folder to a remote store."
    )
    assert quoth.summarize(text, sentences=1).text.startswith("Tarn is a backup tool")


def change_log(folder, releases):
    sections = (
        f"## 1.{n}\n\n- Add support for model {n}a, see https://tarn.example/{n}\n"
        f"- Add support for model {n}b, see https://tarn.example/{n}\n"
        for n in reversed(range(releases))
    )
    folder.mkdir()
    (path := folder / "CHANGELOG.md").write_text("\n".join(["# Changes\n", *sections]))
    return path


def test_a_change_log_is_told_by_its_newest_entries(tmp_path):
    answer = quoth.summarize(change_log(tmp_path / "new", 60), words=2000)
    releases = {quote.section[-1] for quote in answer.quotes}
    assert "1.59" in releases
    assert releases <= {f"1.{n}" for n in range(45, 60)}


def test_every_new_entry_of_a_change_log_is_news(tmp_path):
    answer = quoth.summarize(change_log(tmp_path / "new", 9), seen=change_log(tmp_path / "old", 7))
    assert [quote.text.split()[4] for quote in answer.quotes] == ["8a,", "8b,", "7a,", "7b,"]


def test_minutes_are_no_news_though_they_name_weekdays():
    answer = quoth.summarize(
        "Present: Ann, Bob\n\n- The launch moves to a Tuesday in April\n"
        "- Bob will rewrite the emails by Friday\n"
    )
    assert [quote.text[:8] for quote in answer.quotes] == ["The laun", "Bob will"]
    assert answer.details == {}
