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
