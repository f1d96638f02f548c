import numpy as np
import pytest

import quoth
from quoth.api.engine import respond
from quoth.kinds.define.defscriber import patterns
from quoth.kinds.define.defscriber.ordering import Ordering
from quoth.kinds.define.predicates import genus_and_species
from quoth.kinds.task import Shelf
from quoth.request import Request
from quoth.text import syntax
from quoth.text.table import Table

DEFINITION = "Blight is a disease that rots the leaves of potatoes."
BLIGHT = (
    f"Blight spreads quickly in warm and wet weather. {DEFINITION} Blight is caused by a mould. "
    "Blight spreads quickly in wet weather. Copper sprays can slow blight."
)


def span(text, term="swale"):
    start = text.lower().index(term)
    return start, start + len(term)


def parsed_genus(text):
    head = patterns.term_head(syntax.parse([text])[0], *span(text))
    found = patterns.genus_species(head) if head is not None else None
    return found.genus if found else ""


@pytest.mark.parametrize(
    "find", [parsed_genus, lambda text: genus_and_species(text, span(text))[0]]
)
@pytest.mark.parametrize(
    ("text", "genus"),
    [
        ("A swale is a shallow ditch that slows rain.", "shallow ditch"),
        ("A swale is a kind of ditch on a slope.", "ditch"),
        ("The term swale refers to a ditch on a slope.", "ditch"),
        ("The swale, a ditch on the slope, slows the rain.", "ditch"),
        ("They dug a ditch called a swale.", "ditch"),
        ("A swale is a series of ditches on a slope.", "series of ditches"),
        ("A swale is not a ditch.", ""),
        ("The swale is deep.", ""),
        ("The swale budget is a worry.", ""),
    ],
)
def test_the_genus_with_and_without_a_parser(find, text, genus):
    assert find(text) == genus


def test_the_genus_species_sentence_opens_and_each_cluster_speaks_once():
    answer = quoth.ask("What is blight?", BLIGHT, method="defscriber")
    first = answer.quotes[0]
    assert (first.text, first.role) == (DEFINITION, "definition")
    assert first.predicates == ("nonspecific", "genus", "species")
    assert answer.details["genus"] == "disease"
    assert answer.text.count("spreads quickly") == 1
    assert [q.text for q in answer.quotes if "cause_effect" in q.predicates] == [
        "Blight is caused by a mould."
    ]


def test_the_user_chooses_the_length():
    lengths = [
        len(quoth.ask("What is blight?", BLIGHT, method="defscriber", sentences=n).quotes)
        for n in (1, 3)
    ]
    assert lengths == [1, 3]


def test_any_mentioned_term_gets_an_answer():
    assert "Copper" in quoth.ask("What is copper?", BLIGHT, method="defscriber").quotes[0].text
    assert not quoth.ask("What is zinc?", BLIGHT, method="defscriber")


def test_the_next_cluster_is_the_one_nearest_the_last():
    text = "Frost kills dahlias and beans. Otters chase eels. Frost cracks pots, pipes and taps."
    assert list(Ordering(Table(quoth.read(text)), np.arange(3)).after(0)) == [2, 1]


class Recorder:
    """A source that has nothing until no phrase is required."""

    def __init__(self):
        self.phrases = []

    def search(self, query):
        self.phrases.append(query.phrases)
        return [] if query.phrases else quoth.read(BLIGHT)


def test_queries_relax_until_documents_come_back():
    source = Recorder()
    answer = respond(
        Request(question="What is blight?", method="defscriber"), Shelf(sources=[source])
    )
    assert answer.quotes[0].text == DEFINITION
    assert source.phrases[0] == ("blight is a",)
    assert source.phrases[-2:] == [("blight",), ()]
