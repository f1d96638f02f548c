import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import quoth
from quoth import Document
from quoth.kinds.task import Shelf, Task
from quoth.kinds.thread import auto
from quoth.readers import prepare
from quoth.request import Request

KETTLE = "How do I get limescale out of a kettle?"
VINEGAR = "Boil white vinegar in the kettle to dissolve the limescale."
CITRIC = "A spoonful of citric acid powder removes the crust and leaves no smell."
CRASH = "The build crashes with a segfault in the linker"


def texts(answer):
    return [quote.text for quote in answer.quotes]


def test_a_point_is_given_once_with_the_posts_that_agree(thread):
    again = "Boiling white vinegar in it dissolves the limescale."
    answer = quoth.summarize(thread(KETTLE, (VINEGAR, {"score": 9}), CITRIC, again))
    assert texts(answer) == [VINEGAR, CITRIC]
    assert [quote.agreeing for quote in answer.quotes] == [("q3",), ()]
    assert "q3" in [source.id for source in answer.sources]


def test_a_writer_does_not_agree_with_themselves(thread):
    answer = quoth.summarize(thread(KETTLE, VINEGAR, (VINEGAR, {"author": "user1"})))
    assert [quote.agreeing for quote in answer.quotes] == [()]


def test_sharing_the_subject_is_not_agreeing(thread):
    one = "Limescale builds up on the element of a kettle in hard water."
    two = "Limescale in a kettle is harmless to drink, though it looks bad."
    answer = quoth.summarize(thread(KETTLE, one, two))
    assert [(quote.text, quote.agreeing) for quote in answer.quotes] == [(one, ()), (two, ())]


def test_a_reply_that_takes_up_a_points_words_is_not_counted(thread):
    reply = ("So I boil white vinegar to dissolve the limescale, you say.", {"reply_to": "q1"})
    assert quoth.summarize(thread(KETTLE, VINEGAR, reply)).quotes[0].agreeing == ()


def test_a_near_repeat_that_adds_something_fills_a_budget(thread):
    more = "Boil white vinegar to dissolve limescale, and rinse thoroughly with baking soda later."
    assert more in texts(quoth.summarize(thread(KETTLE, (VINEGAR, {"score": 2}), more), words=60))


def test_an_answer_of_two_words_comes_with_its_reason(thread):
    reason = "The acid dissolves the limescale in minutes."
    answer = quoth.summarize(thread(KETTLE, f"White vinegar. {reason}"))
    assert texts(answer) == ["White vinegar.", reason]


def test_a_conversation_leads_with_what_came_of_it(thread):
    outcome = "The old toolchain is now marked as unsupported."
    said = [
        "The linker crashes with a segfault on every build of the main branch.",
        "The segfault in the linker began with the last release of the compiler.",
        "A larger stack makes the build crash later, but it still crashes.",
        "The linker of the old toolchain has had no maintainer for years.",
        outcome,
        "Thanks!",
    ]
    posts = thread(CRASH, *((text, {"author": "ab"[n % 2]}) for n, text in enumerate(said)))
    assert texts(quoth.summarize(posts))[0] == outcome


@pytest.mark.parametrize("options", [{}, {"sentences": 2}, {"words": 25}])
def test_dissent_survives_and_does_not_agree(thread, options):
    never = "Never boil white vinegar in the kettle to dissolve limescale."
    posts = thread(KETTLE, (VINEGAR, {"score": 12}), (CITRIC, {"score": 8}), (never, {"score": 3}))
    answer = quoth.summarize(posts, **options)
    assert texts(answer)[:2] == [VINEGAR, never]
    assert not any(quote.agreeing for quote in answer.quotes)


def test_chatter_bots_and_the_question_are_left_out(thread):
    posts = thread(
        KETTLE,
        "Thanks, this is a great question!",
        "Same problem here. My kettle has a thick white crust of limescale on its element.",
        "So you want to get the limescale out of your kettle?",
        "My grandmother had a copper kettle full of limescale years ago.",
        ("Kettle and limescale posts belong in the kitchen section.", {"author": "mod[bot]"}),
        f"{VINEGAR} Hope this helps!",
        opener="The limescale in my kettle is a centimetre thick.",
    )
    assert texts(quoth.summarize(posts, words=200)) == [VINEGAR]


def test_replies_without_an_answer_give_none(thread):
    answer = quoth.summarize(thread(KETTLE, "Me too!", "+1", "Any update on this?"))
    assert answer.no_answer.code == "no_answers"


@pytest.mark.parametrize("mark", [{"score": 30}, {"accepted": True}])
def test_votes_or_the_accepted_mark_choose_the_lead(thread, mark):
    for first, second in ((VINEGAR, CITRIC), (CITRIC, VINEGAR)):
        assert texts(quoth.summarize(thread(KETTLE, first, (second, mark))))[0] == second


def test_the_comment_that_solved_an_issue_leads_with_its_code(thread):
    posts = thread(
        CRASH,
        "The linker probably crashes because the build runs out of memory on large projects.",
        "<p>I have the same problem.</p><pre>error: linker crashed with a segfault</pre>",
        "<p>Try pinning the older toolchain:</p><pre>tool pin 4.2</pre>",
        ("Thanks, that worked!", {"author": "asker"}),
        "A clean checkout sometimes cures a segfault in the linker during the build.",
    )
    answer = quoth.summarize(posts)
    assert [(quote.role, quote.text) for quote in answer.quotes[:2]] == [
        ("point", "Try pinning the older toolchain:"),
        ("code", "tool pin 4.2"),
    ]
    assert not {"q2", "q4"} & {quote.document for quote in answer.quotes}


def test_a_point_brings_what_it_leans_on(thread):
    leaning = "It dissolves the limescale in a kettle within ten minutes."
    answer = quoth.summarize(thread(KETTLE, f"Get some citric acid. {leaning}"))
    assert texts(answer) == ["Get some citric acid.", leaning]


def test_a_procedure_is_not_cut_short(thread):
    verbs = "Empty Fill Boil Unplug Drain Scrub Rinse".split()
    steps = [f"{verb} the kettle." for verb in verbs]
    items = "".join(f"<li>{step}</li>" for step in steps)
    assert texts(quoth.summarize(thread(KETTLE, f"<ol>{items}</ol>"))) == steps


def test_a_topic_with_several_questions_is_split_along_its_chains(thread):
    posts = thread(
        "Support",
        "Is there a shortcut to open the colour picker?",
        "How can I export my drawing as a vector file?",
        ("Press F6 to open the colour picker from anywhere.", {"reply_to": "q1"}),
        ("Choose SVG in the export dialog to get a vector file.", {"reply_to": "q2"}),
    )
    summary = quoth.summarize(posts)
    assert [quote.document for quote in summary.quotes] == ["q3", "q4"]
    assert [named["location"] for named in summary.details["threads"]] == ["q1", "q2"]
    asked = quoth.ask("How do I export a drawing as a vector file?", posts)
    assert [quote.document for quote in asked.quotes] == ["q4"]


def test_unread_posts_are_counted(thread):
    answer = quoth.summarize(thread(KETTLE, (VINEGAR, {"unread_posts": 12})))
    assert answer.details["unread_posts"] == 12


def test_the_question_is_known_by_its_replies_where_no_id_marks_it():
    posts = [
        Document(id="q", text=f"{KETTLE} My kettle is full of thick limescale.", thread="t9"),
        Document(id="a", text=VINEGAR, thread="t9", reply_to="q"),
    ]
    assert texts(quoth.summarize(posts)) == [VINEGAR]


@pytest.fixture
def forum(thread, tmp_path):
    library = quoth.Library(tmp_path / "forum")
    library.add(
        [
            *thread(KETTLE, VINEGAR, name="a"),
            *thread("Getting limescale out of my kettle", CITRIC, name="b"),
            *thread("Why does my kettle whistle?", "Steam shakes the spout's plates.", name="c"),
            *thread("How do I sharpen a bread knife?", name="d"),
        ]
    )
    return library


def test_a_forum_pools_and_names_the_threads_that_ask_the_same(forum):
    answer = forum.ask("How can I remove limescale from my kettle?")
    assert sorted(texts(answer)) == [CITRIC, VINEGAR]
    assert sorted(named["location"] for named in answer.details["threads"]) == ["a", "b"]


def test_a_forum_gives_no_answer_for_a_shared_word(forum):
    assert forum.ask("How much electricity does a kettle use?").no_answer.code == "not_covered"
    assert "has no answer" in forum.ask("How do I sharpen a bread knife?").no_answer.message


@pytest.mark.parametrize("method", ["auto", "spqas"])
def test_bare_answers_speak_only_on_their_topic(method):
    options = {"kind": "thread", "method": method}
    answers = [
        f"{VINEGAR} Let it stand for an hour, then rinse twice with fresh water.",
        f"{CITRIC} Shops sell it beside the baking things, and one packet lasts for months.",
        "Filtered water leaves less behind, so that the job comes round less often.",
    ]
    assert quoth.ask(KETTLE, answers, **options)
    assert not quoth.ask("Who won the football cup in 1966?", answers, **options)


@pytest.mark.parametrize("method", ["auto", "spqas"])
def test_another_language_is_summarized(thread, method):
    vinegar = "Man kann den Kalk mit Essig und heißem Wasser aus dem Kocher lösen."
    acid = "Mit Zitronensäure geht es auch, und die riecht nicht so streng."
    posts = thread("Wie entkalke ich den Wasserkocher?", vinegar, acid, vinegar)
    assert set(texts(quoth.summarize(posts, method=method))) == {vinegar, acid}


REPLIES = [
    VINEGAR,
    CITRIC,
    "Yes.",
    "...",
    "Try this:",
    "```\nls -l\n```",
    "It is bad.",
    "水壶",
    "> a",
]


@settings(derandomize=True, max_examples=120, deadline=None)
@given(
    st.lists(st.tuples(st.sampled_from("ab"), st.lists(st.sampled_from(REPLIES), max_size=4))),
    st.sampled_from(["auto", "spqas:word2vec"]),
    st.sampled_from(["", KETTLE]),
    st.sampled_from([None, 3, 20, 90]),
    st.sampled_from([None, 1, 3]),
)
def test_quotes_are_exact_and_within_the_budget(replies, method, question, words, sentences):
    posts = [Document(id=name, thread=name, title=KETTLE) for name in "ab"]
    posts += [
        Document(id=str(number), thread=name, text="\n\n".join(parts))
        for number, (name, parts) in enumerate(replies)
    ]
    options = {"kind": "thread", "method": method, "words": words, "sentences": sentences}
    answer = (
        quoth.ask(question, posts, **options) if question else quoth.summarize(posts, **options)
    )
    text = {post.id: post.text for post in posts}
    for quote in answer.quotes:
        assert text[quote.document][quote.start : quote.end].split() == quote.text.split()
        assert 0 <= quote.score <= 1
    assert len(answer.quotes) <= (sentences or 1000)
    assert len(answer.text.split()) <= (words or 10_000) or len(answer.quotes) == 1


def test_a_fact_that_no_thread_asks_for_is_found_where_a_post_says_it(thread):
    posts = [
        *thread("Which jars suit jam?", "Use small ones. A full crate of jars weighs nine kilos."),
        *thread("Why is my jelly cloudy?", "You squeezed the bag while it drained.", name="r"),
    ]
    answer = quoth.ask("How much does a crate of jars weigh?", posts)
    assert answer.text == "A full crate of jars weighs nine kilos."
    assert answer.details["note"].startswith("No thread asks this")
    assert not quoth.ask("How much does a piano weigh?", posts)


def test_a_sentence_does_not_answer_in_passing_by_its_threads_title(thread):
    posts = [
        *thread("Do the bubbles in Marlow jam rise when its owner stirs?", "Yes, they do."),
        *thread("Why is my jelly cloudy?", "You squeezed the bag while it drained.", name="r"),
    ]
    assert not quoth.ask("Who is the owner of Marlow?", posts)


def test_a_post_that_two_sources_find_is_quoted_once_and_does_not_agree_with_itself():
    class Forum:
        def search(self, query):
            return prepare(
                [
                    Document(id="q", thread="q", title=query.text, text=query.text),
                    Document(id="a", thread="q", text="Boil some vinegar in the kettle."),
                ]
            )

    request = Request(question="How do I descale a kettle?", kind="thread")
    draft = auto.answer(Task(request, Shelf(sources=[Forum(), Forum()])))
    (pick,) = draft.picks
    assert (draft.table.texts[pick.row], pick.agreeing) == ("Boil some vinegar in the kettle.", ())


def test_advice_keeps_the_question_that_it_hangs_on(thread):
    asked, advice = "Is the crust white?", "If so, boil vinegar in the kettle for ten minutes."
    assert texts(quoth.summarize(thread(KETTLE, f"{asked} {advice}"))) == [asked, advice]


def test_a_checklist_of_questions_is_advice_but_a_request_for_details_is_not(thread):
    checks = ["Is the plug in?", "Has the kettle's fuse blown?", "Does the lid close fully?"]
    title = "Why will my kettle not switch on?"
    assert texts(quoth.summarize(thread(title, " ".join(checks)))) == checks
    assert not quoth.summarize(thread(title, "Which model is it? Can you post a photo? Is it new?"))


def test_posts_with_different_links_to_one_site_do_not_agree(thread):
    link = "The manual at https://kettles.example/help/cleaning/limescale/{} shows every step."
    answer = quoth.summarize(thread(KETTLE, link.format("vinegar"), link.format("scraper")))
    assert [quote.agreeing for quote in answer.quotes if quote.agreeing] == []
    answer = quoth.summarize(thread(KETTLE, link.format("vinegar"), link.format("vinegar")))
    assert [quote.agreeing for quote in answer.quotes] == [("q2",)]


def test_remarks_on_a_question_do_not_answer_it(thread):
    remarked = thread(KETTLE, ("This is far too broad for one thread.", {"comment": True}))
    others = thread("How do I sharpen a bread knife?", "Use a tapered rod.", name="k")
    assert quoth.ask(KETTLE, remarked + others).no_answer.code == "no_answers"
    twin = thread("Getting limescale out of a kettle", VINEGAR, name="t")
    assert texts(quoth.ask(KETTLE, remarked + others + twin)) == [VINEGAR]


def test_the_answer_is_found_at_the_end_of_thousands_of_sentences(thread):
    idle = [f"Parcel {number} left the depot. It came late." for number in range(2100)]
    assert VINEGAR in texts(quoth.summarize(thread(KETTLE, *idle, VINEGAR)))


def test_among_extracts_the_one_on_the_question_outweighs_those_before_it():
    extracts = [
        "Bread was first baked in clay ovens. The ovens were heated with wood. Most had a dome.",
        "Flour is milled from wheat. Mills were once driven by water. Some still are.",
        "Mould spoils bread. To keep mould off bread, store the loaf somewhere cool and dry.",
    ]
    answer = quoth.ask("How do I keep mould off bread?", extracts, kind="thread", sentences=1)
    assert texts(answer) == ["To keep mould off bread, store the loaf somewhere cool and dry."]


@pytest.mark.parametrize("quoted", ["", "<blockquote>Is the crust white?</blockquote>"])
def test_advice_does_not_bring_a_title_or_a_quoted_question(thread, quoted):
    advice = "If so, boil vinegar in the kettle for ten minutes."
    posts = thread("Is this limescale?", f"{quoted}<p>{advice}</p>", opener="Is the crust white?")
    assert texts(quoth.summarize(posts))[-1:] == [advice]
    assert "Is this limescale?" not in texts(quoth.summarize(posts))


def test_a_sentence_that_leans_on_a_question_does_not_answer_alone(thread):
    aside = "Does the whistle come from the spout? If so, this whistle from the spout is harmless."
    found = texts(quoth.ask("whistle from the spout", thread(KETTLE, VINEGAR, aside)))
    assert " ".join(found).endswith(aside)


@pytest.mark.parametrize(
    ("said", "is_answer"),
    [
        ("The tea tastes of metal because the kettle's element has corroded.", True),
        ("In that hotel the tea tastes of metal.", False),
    ],
)
def test_a_why_is_answered_in_passing_only_by_a_reason(thread, said, is_answer):
    posts = thread(KETTLE, VINEGAR, said) + thread(CRASH, "Upgrade the linker.", name="k")
    assert (said in texts(quoth.ask("Why does tea taste of metal?", posts))) == is_answer
