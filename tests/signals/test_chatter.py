import pytest

from quoth.signals.chatter import is_chatter, is_personal, tells_fix, tells_success


@pytest.mark.parametrize(
    "text",
    [
        "Thanks a lot, everyone!",
        "+1",
        "Me too.",
        "Same issue on Windows 11.",
        "I’m seeing the same error with version 3.",
        "Any news?",
        "Which version do you have?",
        "Hope this helps.",
        "That worked!",
        "My dad had one of these years ago.",
        "This issue has been automatically marked as stale.",
        "https://example.org/page",
    ],
)
def test_chatter(text):
    assert is_chatter(text)


@pytest.mark.parametrize(
    "text",
    [
        "Have you tried clearing the cache?",
        "I had the same problem and fixed it by clearing the cache.",
        "It is fast thanks to the cache.",
        "I have had good luck with citric acid.",
        "Hi, you need to clear the cache before the second build.",
        "Following the manual's order avoids the crash.",
        "This worked for me:",
    ],
)
def test_not_chatter(text):
    assert not is_chatter(text)


def test_a_denial_is_no_fix_and_no_success():
    assert tells_fix("Downgrading to 2.1 fixed it.")
    assert not tells_fix("This is not fixed in 2.2.")
    assert tells_success("Thanks, that worked.")
    assert not tells_success("I wonder if that worked.")


def test_a_hint_with_a_question_mark_is_no_chatter():
    assert not is_chatter("Maybe the cache is stale?")
    assert is_chatter("Is the cache stale?")


def test_a_sentence_about_its_writer_is_personal_wherever_that_shows():
    assert is_personal("Because of that I called my sister right away.")
    assert not is_personal("In my shop I tell my staff to use vinegar.")
