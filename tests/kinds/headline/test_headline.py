import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import quoth
from quoth import Document
from quoth.kinds.headline.baselines import _transport
from quoth.kinds.headline.posts import is_interrogative

ASKED = "Why are the lower leaves of my tomato plants turning yellow?"
POST = (
    "Hi all, long-time lurker here. Is this the right place? I planted twelve tomatoes in May and "
    f"water the plants every evening. {ASKED} The fruit looks fine. Any ideas? Thanks in advance!"
)
TROUBLE = "My backup script stops halfway through the photos folder."


@pytest.mark.parametrize("method", ["auto", "distreg", "distnet", "supreg", "supnet"])
def test_the_question_is_found_among_the_chatter(method):
    (quote,) = quoth.headline(POST, method=method, explain=True).quotes
    assert (quote.text, quote.role) == (ASKED, "headline")
    assert 0 < quote.score <= 1
    assert quote.signals


@pytest.mark.parametrize(
    "rest",
    [
        "Any ideas?",
        "I love this community, you guys are amazing!",
        "\n\n@backup-script @photos",
        "What am I doing wrong? Can anyone help?",
        "\n\n2026-03-01 10:22:01 ERROR backup script: why is the photos folder locked?",
        "\n\nPermissionError: backup script cannot open the photos folder",
        "\n\n```\n# How do I back up the photos folder with a script?\nbackup(photos)\n```",
        "\n\nbackup_script(photos, folder);",
        "\n\nWhen my backup script reads the photos folder,\n\n    halt()",
        "\n\n### What did you expect the script to do?\n\nTo finish.",
    ],
)
def test_a_statement_beats_empty_questions_logs_and_code(rest):
    assert quoth.headline(f"Hello everyone! {TROUBLE} {rest}").text == TROUBLE


@pytest.mark.parametrize("post", ["Hi all! Thanks in advance.", "```\nmake all\n```", "???"])
def test_a_post_that_says_nothing_has_no_headline(post):
    assert quoth.headline(post).no_answer.code == "nothing_asked"


def test_an_empty_question_is_the_last_resort():
    assert quoth.headline("Hi all.\n\nValueError: bad input\n\nAny ideas?").text == "Any ideas?"


def test_a_heading_may_be_the_question():
    html = f"<p>I grow vegetables on a balcony.</p><h2>{ASKED}</h2><p>They get enough water.</p>"
    assert quoth.headline(Document(html=html)).text == ASKED


def test_neither_the_title_nor_the_replies_are_read():
    opener = Document(id="t", thread="t", title="The fruit looks fine", text=POST)
    reply = Document(thread="t", text="How often do you feed your tomato plants?")
    answer, plain = quoth.headline([opener, reply]), quoth.headline(POST)
    assert (answer.text, answer.quotes[0].score) == (ASKED, plain.quotes[0].score)


@pytest.mark.parametrize(
    ("post", "asked"),
    [
        ("Hallo zusammen. Ich habe einen alten Ofen. {} Danke!", "Wie reinige ich die Ofentür?"),
        ("こんにちは。先月自転車を買いました。{}", "チェーンの掃除はどうすればいいですか。"),
        ("大家好。我上个月买了一个水壶。{}谢谢！", "水壶里的水垢怎么去除？"),
    ],
)
def test_other_languages(post, asked):
    assert quoth.headline(post.format(asked)).text == asked


def test_a_question_in_the_middle_of_a_very_long_post():
    diary = " ".join(f"On day {day} it was dry." for day in range(300))
    assert quoth.headline(f"{diary} {ASKED} {diary}").text == ASKED


def test_budgets():
    assert quoth.headline(POST, words=1).text == ASKED
    assert len(quoth.headline(POST, words=6).text.split()) <= 6
    texts = quoth.headline(POST, sentences=20).text.splitlines()
    assert ASKED in texts
    assert not {"Any ideas?", "Thanks in advance!", "Hi all, long-time lurker here."} & set(texts)


@pytest.mark.parametrize("method", ["distreg", "distnet", "tfidf", "simemb"])
def test_strategies(method):
    def pick(post, strategy):
        return quoth.headline(post, method=f"{method}:{strategy}").text

    assert pick(POST, "init") == "Is this the right place?"
    assert pick(POST, "q") == ASKED
    statements = "Good evening. I need a recipe for rye bread. My oven is small."
    assert pick(statements, "init") == pick(statements, "q") == pick(statements, "greedy")


def test_baselines():
    assert quoth.headline(POST, method="first-question").text == "Is this the right place?"
    assert (
        quoth.headline("One is here. Two is not.", method="first-question").text == "One is here."
    )
    post = "It rained. Bees sting. Bees make honey in hives. Honey is sweet. Hives are wooden."
    assert quoth.headline(post, method="simemb").text == "Bees make honey in hives."
    assert (
        quoth.headline("It is so. Zymurgy, zymurgy. We go.", method="tfidf").quotes[0].start == 10
    )


def test_transport_keeps_to_each_words_share():
    costs = np.array([[0.0, 1.0], [2.0, 5.0]])
    assert _transport(costs, np.array([0.5, 0.5]), np.array([0.75, 0.25])) == pytest.approx(1.25)


def test_interrogatives():
    assert all(map(is_interrogative, ["how do i start", "Can I freeze it", 'He left?!"', "好吗？"]))
    assert not any(
        map(is_interrogative, ["When I bake, it burns.", "Do not open.", "However, no."])
    )


PIECES = [
    *(f"{sentence} " for sentence in POST.split(". ")),
    "Wie kann ich die Tür von dem Ofen reinigen? ",
    "The die is cast and willing. ",
    "水壶怎么除垢？",
    "\n\n    code()\n\n",
    "\n- an item\n",
    "!!! ",
]


@settings(derandomize=True, max_examples=30, deadline=None)
@given(st.lists(st.lists(st.sampled_from(PIECES), max_size=6).map("".join), max_size=8))
def test_a_post_gets_the_same_answer_in_any_company(posts):
    requests = [{"kind": "headline", "documents": [post], "explain": True} for post in posts]
    assert list(quoth.batch(requests)) == [quoth.headline(post, explain=True) for post in posts]


def test_a_bad_request_among_headlines_fails_alone():
    requests = [{"id": i, "kind": "headline", "documents": [POST]} for i in range(9)]
    requests[3]["words"], requests[6]["method"] = 0, "lead"
    results = list(quoth.batch(requests))
    assert [result.id for result in results] == list(range(9))
    assert results.pop(6).text == "Hi all, long-time lurker here."
    assert results.pop(3).error.code == "bad_request"
    assert {result.text for result in results} == {ASKED}


def test_what_came_before_a_broken_input_is_answered():
    def requests():
        yield {"kind": "headline", "documents": [POST]}
        raise OSError

    results = quoth.batch(requests())
    assert next(results).text == ASKED
    with pytest.raises(OSError):
        next(results)


def test_a_pasted_post_is_asked_by_its_headline():
    threads = {
        "leaves": ("Yellow lower leaves on tomato plants", "The plants lack nitrogen: feed them."),
        "water": ("Should I water every evening in May?", "Water in the morning instead."),
        "lurk": ("Is this the right place for a long-time lurker?", "Everyone may post here."),
    }
    forum = [
        post
        for name, (title, reply) in threads.items()
        for post in (
            Document(id=name, thread=name, title=title, text=title),
            Document(id=f"{name}-1", thread=name, reply_to=name, text=reply),
        )
    ]
    answer = quoth.ask(POST, forum)
    assert (answer.details["headline"], answer.text) == (ASKED, threads["leaves"][1])
    assert "headline" not in quoth.ask(f"They are in pots. {ASKED}", forum).details
