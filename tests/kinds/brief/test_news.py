"""Briefs of one story, and of what is new in it."""

from functools import partial
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import quoth
from quoth import Document
from quoth.errors import RequestError
from quoth.text.words import count_words

EXAMPLES = Path(__file__).parents[3] / "examples"
NEWS = EXAMPLES / "news"
BLAST = (
    "LYON (Reuters) - A gas explosion destroyed a bakery in Lyon on Monday, killing 12 people, "
    'officials said. Firefighters searched the rubble through the night. "It was terrible," he '
    "said. Photo: Firefighters at the scene of the explosion in Lyon on Monday."
)
TOLL = "The death toll from the Lyon bakery explosion rose to 40 on Tuesday."
STORIES = {
    "attacks": "Gunmen attacked a police post in Dorva on Friday, killing six officers. The "
    "militants fled after the attack, officials said.",
    "health and safety": "A salmonella outbreak linked to eggs has sickened 90 people, health "
    "officials said on Friday. Symptoms of the infection include fever.",
    "endangered resources": "The river dolphin is close to extinction, conservationists said on "
    "Friday. The species has lost most of its habitat to dams.",
    "investigations and trials": "A banker was sentenced to nine years in prison for fraud on "
    "Friday. He had pleaded guilty, prosecutors said.",
    "other news": "Norbury United won the cup on Saturday. Coach Ada Lind said the club would "
    "sign two players.",
}
FEED = [
    Document(id=name, text=text, date=f"2026-02-0{day}")
    for day, (name, text) in enumerate(STORIES.items(), 1)
]


def test_a_brief_covers_the_aspects_day_by_day():
    answer = quoth.summarize(NEWS)
    assert answer.details == {"category": "accidents and natural disasters", "missing_aspects": []}
    told = {aspect for quote in answer.quotes for aspect in quote.aspects}
    assert told == set("what when where why who_affected damages countermeasures".split())
    dates = {source.id: source.date for source in answer.sources}
    days = [dates[quote.document] for quote in answer.quotes]
    assert days == sorted(days)


@pytest.mark.parametrize("category", STORIES)
def test_a_story_gets_its_category(category):
    assert quoth.summarize(STORIES[category]).details["category"] == category


def test_an_aspect_that_no_sentence_tells_is_named():
    assert quoth.summarize(BLAST).details["missing_aspects"] == ["why"]
    with_cause = quoth.summarize(f"{BLAST} Investigators blamed a corroded pipe.", sentences=1)
    assert with_cause.details["missing_aspects"] == []


def test_datelines_captions_and_unnamed_speakers_are_left_out():
    answer = quoth.summarize(BLAST, sentences=9)
    assert [quote.text[:15] for quote in answer.quotes] == ["A gas explosion", "Firefighters se"]
    assert BLAST[answer.quotes[0].start : answer.quotes[0].end] == answer.quotes[0].text


@pytest.mark.parametrize("dates", [("2026-01-05", "2026-01-06"), ("", "")])
def test_a_later_toll_replaces_an_earlier_one(dates):
    reports = [Document(text=BLAST, date=dates[0]), Document(text=TOLL, date=dates[1])]
    text = quoth.summarize(reports[::-1], sentences=9).text
    assert "rose to 40" in text
    assert "12 people" not in text


def test_a_changed_toll_is_the_first_news():
    later = f"The mayor visited the site on Tuesday and promised help. {TOLL}"
    assert quoth.summarize(later, seen=BLAST, sentences=1).text == TOLL
    assert "killing 40" in quoth.summarize(BLAST.replace("12", "40"), seen=BLAST).text


@pytest.mark.parametrize(
    "again",
    [
        BLAST,
        BLAST.replace("Reuters", "AP"),
        BLAST.replace("12", "twelve").replace("destroyed", "wrecked"),
        "Twelve people were killed on Monday when a gas blast destroyed a Lyon bakery.",
        f"{BLAST} Sign up for our newsletter today.",
    ],
)
def test_the_same_news_in_any_words_is_nothing_new(again):
    assert quoth.summarize(again, seen=BLAST).no_answer.code == "nothing_new"


@pytest.mark.parametrize("change", ["was released", "was not arrested"])
def test_one_changed_verb_or_negation_is_news(change):
    seen = "Police said on Monday that Ivo Brandt, a teacher from Norbury, was arrested."
    assert change in quoth.summarize(seen.replace("was arrested", change), seen=seen).text


def test_since_counts_earlier_documents_as_seen():
    update = quoth.summarize(NEWS, since="2026-03-10")
    assert update.text == quoth.summarize(NEWS / "tuesday.jsonl", seen=NEWS / "monday.jsonl").text
    assert "risen to 31" in update.text
    assert "burst its banks" not in update.text
    assert quoth.summarize(NEWS, since="2026-03-11").no_answer.code == "nothing_new"
    with pytest.raises(RequestError, match="not a date"):
        quoth.summarize(NEWS, since="last week")


def test_syndicated_copies_count_once():
    reports = quoth.read(NEWS)
    copies = [Document(id=f"copy{n}", text=reports[1].text, date="2026-03-09") for n in range(5)]
    assert quoth.summarize([*reports, *copies]).text == quoth.summarize(reports).text


def test_a_question_picks_its_story_and_its_aspect():
    reports = [*quoth.read(NEWS), Document(id="cup", text=STORIES["other news"])]
    assert "cup" not in quoth.ask("What happened in Eastmere?", reports, words=500).text
    (quote,) = quoth.ask("Why did the wall fail?", reports, kind="brief", sentences=1).quotes
    assert "why" in quote.aspects
    update = quoth.ask("What happened in Eastmere?", reports[-1:], seen=reports[:-1])
    assert update.no_answer.message == "Nothing is new on this subject."


@pytest.mark.parametrize("method", ["auto", "guided"])
@pytest.mark.parametrize("subject", ["in Chile", "to the kettle", "with the volcano"])
def test_a_question_on_another_story_gets_no_answer(method, subject):
    answer = quoth.ask(f"What happened {subject}?", NEWS, method=method)
    assert answer.no_answer.code == "not_covered"


@pytest.mark.parametrize("method", ["auto", "guided"])
def test_a_question_leaves_out_the_documents_on_other_things(method):
    answer = quoth.ask("What happened in Eastmere?", [NEWS, EXAMPLES / "guides"], method=method)
    assert {source.date[:7] for source in answer.sources} == {"2026-03"}


def test_a_wrong_by_another_name_is_answered_with_a_warning():
    article = "A clerk put fake invoices through a club's books, its chairman said on Friday."
    assert "'fraud'" in quoth.ask("What was the fraud?", article, kind="brief").details["note"]
    assert not quoth.ask("What was the fraud?", STORIES["other news"], kind="brief")


def test_a_library_gives_the_story_and_what_is_new(tmp_path):
    library = quoth.Library(tmp_path / "news")
    library.add(NEWS)
    assert "flood wall" in library.ask("What happened in Eastmere?").text
    for update in (
        library.ask("What happened in Eastmere?", since="2026-03-10"),
        library.summarize(since="2026-03-10"),
    ):
        assert {source.date for source in update.sources} == {"2026-03-10"}
        assert "burst its banks" not in update.text


def test_a_feed_gets_a_line_on_each_story():
    answer = quoth.summarize(FEED)
    assert [quote.document for quote in answer.quotes] == list(STORIES)[::-1]
    assert all(quote.start == 0 for quote in answer.quotes)
    assert "category" not in answer.details
    assert quoth.summarize(FEED, sentences=2).details["note"] == "This tells 2 of 5 stories."


def test_a_question_on_a_feed_keeps_its_stories_apart():
    answer = quoth.ask("What happened on Friday?", FEED)
    assert answer.details == {"stories": 4}
    assert [quote.document for quote in answer.quotes] == list(STORIES)[3::-1]


def test_a_question_on_a_side_of_the_story_gets_that_side():
    answer = quoth.ask("What happened to the school?", NEWS)
    assert answer.quotes[0].text == "The council has opened a shelter at Eastmere High School."
    assert len(answer.quotes) <= 2


def test_an_asked_aspect_is_told_twice_though_a_toll_replaces_one_telling():
    answer = quoth.ask("What happened in Eastmere? Describe the damage.", NEWS)
    assert sum("damages" in quote.aspects for quote in answer.quotes) > 1


def test_a_whole_article_is_told_by_its_lead():
    lead = "The council voted on Monday to close the old ferry."
    details = [
        "The Wend Ferry Company said that 400 people a day still use the service.",
        *(
            f"Officials blamed {cost}."
            for cost in "fuel wages rust silt tolls rent ice fog tax".split()
        ),
    ]
    assert quoth.summarize(" ".join([lead, *details]), sentences=1).text == lead


def test_the_users_template_needs_only_examples():
    report = (
        "The shop opened as usual. About 900 customers could not pay for an hour. The team had "
        "lunch. The fault was traced to an expired certificate. We replaced it and restarted the "
        "gateway. The chief executive will step down in June."
    )
    template = {
        "impact": ["Users were unable to log in."],
        "cause": ["A valve failed."],
        "fix": ["Engineers rolled back the release."],
        "leadership": ["The chairman and chief resigned."],
        "weather": ["It rained heavily."],
    }
    answer = quoth.summarize(report, template=template)
    assert [(quote.text[:9], *quote.aspects) for quote in answer.quotes] == [
        ("About 900", "impact"),
        ("The fault", "cause"),
        ("We replac", "fix"),
        ("The chief", "leadership"),
    ]
    assert answer.details == {"missing_aspects": ["weather"]}


def test_other_languages_get_no_english_aspects():
    text = "Ein Erdbeben hat die Stadt erschüttert. Die Zahl der Toten ist auf {} gestiegen."
    reports = [Document(text=text.format(n), date=f"2026-01-{n}") for n in (12, 20)]
    answer = quoth.summarize(reports, since="2026-01-15")
    assert answer.text == "Die Zahl der Toten ist auf 20 gestiegen."
    assert answer.details == {}


PIECES = [*BLAST.split(". "), TOLL, "He left.", "# Fire\n\n", "- 3 hurt\n", "地震。", "…", "\n\n"]
QUESTIONS = ["", "", "Summarize the fire", "Where was the toll?", "tl;dr", "Who? Lyon", "地震", "?"]
TEXTS = st.lists(st.lists(st.sampled_from(PIECES), max_size=6).map(" ".join), max_size=5)


@settings(derandomize=True, max_examples=150, deadline=None)
@given(
    texts=TEXTS,
    seen=TEXTS,
    words=st.none() | st.integers(1, 60),
    is_dated=st.booleans(),
    question=st.sampled_from(QUESTIONS),
    options=st.sampled_from(
        [{}, {}, {"template": {"toll": ["Nine died."], "?": []}}, {"method": "guided:hklid"}]
    ),
)
def test_quotes_come_from_new_documents_and_keep_the_budget(
    texts, seen, words, is_dated, question, options
):
    reports = [Document(text=t, date=f"2026-01-0{n + 1}" * is_dated) for n, t in enumerate(texts)]
    respond = partial(quoth.ask, question) if question else quoth.summarize
    answer = respond(reports, seen=seen, words=words, kind="brief", explain=True, **options)
    assert bool(answer.quotes) == (answer.no_answer is None)
    for quote in answer.quotes:
        assert quote.text.split() == texts[int(quote.document)][quote.start : quote.end].split()
        assert 0 <= quote.score <= 1
    if words and len(answer.quotes) > 1:
        assert sum(count_words(quote.text) for quote in answer.quotes) <= words
