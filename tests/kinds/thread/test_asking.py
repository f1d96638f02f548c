import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import quoth

TITLES = [
    "How to store a tin of paint once it has been opened?",
    "What is the purpose of sanding between coats?",
    "Why does my kettle whistle?",
    "How do I sharpen a bread knife?",
    "What wine goes well with lasagna?",
    "Wie entkalke ich einen Wasserkocher?",
]


@pytest.fixture(scope="module")
def ask():
    posts = []
    for title in TITLES:
        posts += [
            quoth.Document(id=title, thread=title, title=title),
            quoth.Document(id=f"{title}/1", thread=title, text="It is simpler than it looks."),
        ]

    def titles_for(question):
        answer = quoth.ask(question, posts, kind="thread")
        return [thread["title"] for thread in answer.details.get("threads", ())]

    return titles_for


@pytest.mark.parametrize(
    ("question", "number"),
    [
        ("storing opened paint tins", 0),
        ("Why sand between coats?", 1),
        ("What makes a kettle whistle?", 2),
        ("sharpen bread knife", 3),
        ("Which wine should I drink with lasagna?", 4),
        ("Wie kann ich den Wasserkocher entkalken?", 5),
        *zip(TITLES, range(len(TITLES)), strict=True),
    ],
)
def test_a_reworded_question_finds_its_thread(ask, question, number):
    assert ask(question) == [TITLES[number]]


@pytest.mark.parametrize(
    "question",
    [
        "Is it bad to store paint tins on their side?",
        "What temperature should I serve lasagna at?",
        "Why does my kettle leak?",
        "Where can I buy a bread knife?",
        "Wie viel Strom braucht ein Wasserkocher?",
    ],
)
def test_the_same_main_words_do_not_make_the_same_question(ask, question):
    assert ask(question) == []


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.sampled_from(["", "?", "the", "42", "水壶", "Kettle", "zzqx?"]), max_size=5))
def test_a_thread_is_found_by_its_own_title_beside_any_others(others):
    posts = []
    for number, title in enumerate([*others, TITLES[2]]):
        name = f"t{number}"
        posts += [
            quoth.Document(id=name, thread=name, title=title, text=title),
            quoth.Document(id=f"{name}/1", thread=name, text=f"Steam shakes plate {number}."),
        ]
    answer = quoth.ask(TITLES[2], posts, kind="thread")
    assert [quote.text for quote in answer.quotes] == [f"Steam shakes plate {len(others)}."]
