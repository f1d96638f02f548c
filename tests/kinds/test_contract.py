"""What holds for every kind and method, plug-ins included."""

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import quoth
from quoth.errors import RequestError
from quoth.plugins import plugins
from quoth.request import KINDS
from quoth.text.words import count_words

METHODS = [tuple(name.split(".")) for name in plugins("methods") if "." in name]
METHODS += [("general", "lead"), ("brief", "lexrank")]
PIECES = [
    "To descale a kettle, boil vinegar in it. ",
    "A kettle is a pot that boils water. ",
    "It takes approx. 30 minutes. ",
    "Why does my kettle taste odd? ",
    "Never immerse the kettle! ",
    "You need:\n",
    "- a sponge\n",
    "1. Rinse the kettle.\n",
    "\n# Kettle care\n\n",
    "\n    descale --kettle\n\n",
    "> the kettle\n",
    "水壶要定期除垢。",
    "😀 é\u0301\u00a0",
    "\ufeff",
    "\r\n",
    "\n\n",
]
TEXTS = st.lists(st.lists(st.sampled_from(PIECES), max_size=12).map("".join), max_size=3)
BUDGETS = st.none() | st.integers(1, 30)


@pytest.mark.parametrize(("kind", "method"), METHODS)
@settings(derandomize=True, max_examples=60, deadline=None)
@given(texts=TEXTS, words=BUDGETS, sentences=BUDGETS)
def test_quotes_equal_their_slices_and_keep_the_budget(kind, method, texts, words, sentences):
    question = "What is a kettle?" if kind == "define" else "How do I descale a kettle?"
    answer = quoth.ask(
        question, texts, kind=kind, method=method, words=words, sentences=sentences, explain=True
    )
    assert msgspec.json.decode(msgspec.json.encode(answer), type=quoth.Answer).text == answer.text
    assert answer.kind == kind
    assert bool(answer.quotes) == (answer.no_answer is None)
    for quote in answer.quotes:
        assert quote.text.split() == texts[int(quote.document)][quote.start : quote.end].split()
        assert quote.document in {source.id for source in answer.sources}
    assert len({(q.document, q.start, q.end) for q in answer.quotes}) == len(answer.quotes)
    counted = [quote.text for quote in answer.quotes if quote.role != "need"]
    assert len(counted) <= (sentences or len(counted))
    if words and len(counted) > 1:
        assert sum(map(count_words, counted)) <= words


@pytest.mark.parametrize("kind", KINDS)
def test_lead_serves_every_kind(kind):
    texts = ["Ants dig. Bees fly.", "Cats nap. Dogs run."]
    answer = quoth.ask("What do animals do?", texts, kind=kind, method="lead", sentences=2)
    assert answer.text == "Ants dig.\nCats nap."


def test_posts_are_answered_as_a_thread_unless_a_meaning_is_asked():
    posts = [quoth.Document(text="Feed the starter daily.", thread="t", score=3)]
    assert quoth.ask("How do I feed a starter?", posts).kind == "thread"
    assert quoth.ask("What is a starter?", posts).kind == "define"
    assert quoth.summarize(posts).kind == "thread"
    assert quoth.summarize("Feed the starter daily.").kind == "brief"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"method": "magic"}, "unknown method 'magic'"),
        ({"method": "lead:fast"}, "unknown variant 'fast'"),
        ({"kind": "poem"}, "unknown kind 'poem'"),
        ({"words": 0}, "words must be"),
    ],
)
def test_a_bad_option_is_named(options, message):
    with pytest.raises(RequestError, match=message):
        quoth.ask("Why?", "Because.", **options)
