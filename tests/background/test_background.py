import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import quoth
from quoth.background import Entity, link, open_background, relatedness
from quoth.background.related import by_categories, by_links
from quoth.errors import LibraryError

PAGES = {
    "Quern": "A '''quern''' is a pair of stones for grinding [[grain]] into [[flour]]."
    " [[Category:Milling]]",
    "Millstone": "A '''millstone''' grinds [[grain]] into [[flour]]. [[Category:Milling]]",
    "Sextant": "A '''sextant''' measures the height of a [[star]] at sea. [[Category:Navigation]]",
    "Mill": "A mill turns a [[millstone]], as a hand turns a [[quern]].",
    "Hopper": "'''Hopper''' may refer to:\n* [[Hopper (mill)]]\n* [[Hopper (insect)]]",
    "Hopper (mill)": "A '''hopper''' is a funnel that feeds grain to the stones of a mill.",
    "Hopper (insect)": "A '''hopper''' is a young locust, an insect that has no wings yet.",
}


def titles(background, text, context=""):
    return [mention.entity.title for mention in link(background, [text], context)[0]]


@pytest.fixture(scope="module")
def wiki(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wiki")
    pages = "".join(
        f"<page><title>{title}</title><ns>0</ns><id>{number}</id>"
        f"<revision><text>{text}</text></revision></page>"
        for number, (title, text) in enumerate(PAGES.items(), 1)
    )
    (folder / "dump.xml").write_text(f"<mediawiki>{pages}</mediawiki>")
    quoth.Library(folder / "library").add(folder / "dump.xml")
    return open_background(folder / "library")


def test_the_shipped_background_links_plurals_and_the_longest_phrase():
    text = "Test your regular expressions with thermometers."
    [mentions] = link(open_background(), [text])
    found = {text[mention.start : mention.end]: mention.entity.title for mention in mentions}
    assert found["regular expressions"] == "Regular expression"
    assert found["thermometers"] == "Thermometer"


@pytest.mark.parametrize(
    ("context", "title"),
    [
        ("Which programming language suits object-oriented code?", "Java (programming language)"),
        ("Which island of Indonesia has the most volcanoes?", "Java"),
    ],
)
def test_the_context_chooses_the_sense(context, title):
    assert titles(open_background(), "I would pick Java.", context) == [title]


def test_everyday_words_and_parts_of_names_are_not_linked():
    assert titles(open_background(), "It is a good way to use your time.") == []
    assert "Cross" not in titles(open_background(), "We met at Wibble Cross.")


def test_related_entities_score_higher_by_text_and_by_links():
    background = open_background()
    entities = [background.senses(title)[0] for title in ("beer", "yeast", "trigonometry")]
    for matrix in (relatedness(background, entities), by_links(background, entities)):
        assert matrix[0, 1] > matrix[0, 2] + 0.2
        assert np.allclose(matrix, matrix.T)


def test_links_follow_milne_and_wittens_formula():
    background = open_background()
    sets = (range(8), range(6, 10), range(20, 22))
    matrix = by_links(background, [Entity(str(s), "", links=frozenset(s)) for s in sets])
    expected = 1 - (math.log(8) - math.log(2)) / (math.log(background.size) - math.log(4))
    assert matrix[0, 1] == pytest.approx(expected)
    assert matrix[0, 2] == 0


def test_a_library_gives_text_links_and_categories(wiki):
    [mentions] = link(wiki, ["Neither querns nor a millstone will serve as a sextant."])
    entities = [mention.entity for mention in mentions]
    assert [entity.title for entity in entities] == ["Quern", "Millstone", "Sextant"]
    assert entities[0].text.startswith("A quern is a pair of stones")
    assert by_categories(entities)[0].tolist() == [1, 1, 0]
    assert by_links(wiki, entities)[0, 1] > by_links(wiki, entities)[0, 2] == 0


def test_a_disambiguation_page_offers_its_senses(wiki):
    assert titles(wiki, "Pour the grain into the hopper of the mill.")[0] == "Hopper (mill)"
    assert titles(wiki, "Each locust starts as a hopper without wings.") == ["Hopper (insect)"]


def test_a_folder_that_is_no_library_is_refused(tmp_path):
    with pytest.raises(LibraryError, match="no library"):
        open_background(tmp_path)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.sampled_from(["Paris", "beer", "yeast", "of", "-", ".", "東京", "C++", "\n"])))
def test_mentions_are_in_order_and_never_overlap(words):
    text = " ".join(words)
    [mentions] = link(open_background(), [text])
    edges = [edge for mention in mentions for edge in (mention.start, mention.end)]
    assert edges == sorted(edges)
    assert (
        relatedness(open_background(), [m.entity for m in mentions]).shape == (len(mentions),) * 2
    )
