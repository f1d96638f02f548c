from pathlib import Path

import pytest

import quoth

GUIDES = Path(__file__).parents[2] / "examples" / "guides"
FAQ = """<html><body><main><h1>Pond care</h1>
<section id="green"><h2>Why does the water turn green?</h2><p>There are two causes.</p>
<p>One is sunlight, which feeds algae.</p><p>Another is leftover fish food.</p></section>
<section id="pumps"><h2>Pumps</h2><p>The water should pass the pump once an hour.</p>
<dl><dt id="quiet">--quiet</dt><dd><p>Slows the pump at night, so that it makes less noise.</p></dd>
<dt id="boost">--boost</dt><dd><p>Doubles the flow for ten minutes.</p></dd></dl></section>
</main></body></html>"""


def ask(question, source, **options):
    return quoth.ask(question, source, kind="general", **options)


@pytest.fixture
def faq(tmp_path):
    (tmp_path / "pond.html").write_text(FAQ)
    return tmp_path / "pond.html"


def test_a_heading_that_asks_the_question_gives_its_section(faq):
    answer = ask("Why does the water turn green?", faq)
    assert [quote.text for quote in answer.quotes] == [
        "There are two causes.",
        "One is sunlight, which feeds algae.",
        "Another is leftover fish food.",
    ]
    assert {quote.location for quote in answer.quotes} == {f"{faq}#green"}


def test_a_description_is_shown_with_its_term(faq):
    quote = ask("Which option makes the pump less noisy at night?", faq).quotes[0]
    assert quote.text.startswith("Slows the pump")
    assert (quote.section, quote.term) == (("Pond care", "Pumps", "--quiet"), "--quiet")
    assert quote.location == f"{faq}#quiet"


def test_a_location_is_the_line_of_the_sentence(tmp_path):
    path = tmp_path / "notes.txt"
    path.write_text(
        "The shed is red and it\nleans a little.\nThe ladder is kept behind the door.\n"
    )
    assert ask("Where is the ladder kept?", path).quotes[0].location == f"{path}:3"


@pytest.mark.parametrize("thing", ["dishwasher", "shower", "boiler"])
def test_a_near_topic_gets_no_answer_that_names_the_missing_word(thing):
    answer = ask(f"How do I descale a {thing}?", GUIDES / "kettle.md")
    assert answer.quotes == ()
    assert answer.no_answer.code == "not_covered"
    assert f"'{thing}' occurs nowhere" in answer.no_answer.message


def test_a_far_topic_gets_no_answer():
    assert not ask("Who won the battle of Hastings?", GUIDES)


def test_a_typing_slip_still_finds_the_answer():
    text = "The shed is red. The thermostat sits behind the boiler. Bins go out on Monday."
    assert ask("where is the thermostatt", text).text == "The thermostat sits behind the boiler."


def test_sentences_that_go_on_about_the_subject_come_along_once():
    text = (
        "Grease the track to stop a drawer sticking.\n\nGrease the track to stop a drawer sticking!"
        "\n\nIf the drawer keeps sticking, plane its edge.\n\nThe hall is blue."
    )
    quotes = ask("How do I stop a drawer sticking?", text).quotes
    assert [quote.text.split()[0] for quote in quotes] == ["Grease", "If"]


@pytest.mark.parametrize(
    ("question", "sentences"),
    [
        ("怎么清洗茶壶？", ["公园早上六点开门。", "清洗茶壶时只用热水。", "楼上住着一位画家。"]),
        (
            "Wo stehen die Fahrräder?",
            ["Der Hof ist klein.", "Das Fahrrad steht im Keller.", "Die Post kommt um neun."],
        ),
        (
            "Где хранятся ключи?",
            ["Дом стоит на холме.", "Ключ хранится у соседа.", "Почта приходит по утрам."],
        ),
    ],
)
def test_other_languages_are_answered(question, sentences):
    assert ask(question, " ".join(sentences)).text == sentences[1]


@pytest.mark.parametrize("source", [[], "", " \n\t", "---"])
def test_no_text_is_a_result(source):
    assert ask("Why is it cold?", source).no_answer.code == "nothing_to_read"


def test_a_question_of_no_words_is_told_so():
    assert ask("???", "The shed is red.").no_answer.code == "no_question"


def test_explain_names_each_quotes_strongest_signals(faq):
    question = "How often should the water pass the pump?"
    assert max(ask(question, faq, explain=True).quotes[0].signals.values()) > 0
    assert ask(question, faq).quotes[0].signals is None


def test_a_heading_that_asks_in_other_words_gives_its_section_too():
    text = """# Should I net the pond or skim it by hand?

A net keeps the leaves out all autumn. The other way takes ten minutes a day.

# Fish

The difference in size between koi and goldfish is large. Differences in colour are small.
"""
    answer = ask("What is the difference between netting and skimming?", text)
    assert answer.text.splitlines() == [
        "A net keeps the leaves out all autumn.",
        "The other way takes ten minutes a day.",
    ]


def test_a_question_about_a_sign_is_not_answered_from_its_other_words():
    answer = ask("What is the difference between is and ==?", "The difference is between files.")
    assert "ask about == in words" in answer.no_answer.message


def test_each_sentence_of_a_long_paragraph_is_cited_at_its_own_line(tmp_path):
    path = tmp_path / "notes.txt"
    path.write_text(
        "".join(
            f"The crate with number {n} left the yard and\nreached the port.\n" for n in range(9)
        )
    )
    quotes = quoth.summarize(path, method="lead", sentences=9).quotes
    assert [quote.location for quote in quotes] == [f"{path}:{2 * n + 1}" for n in range(9)]
