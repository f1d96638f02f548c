import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from quoth.models import DATA
from quoth.text import lexicon

PARTS = st.sampled_from(["NOUN", "VERB", "ADJ", "ADV", "PUNCT"])
WORDS = st.sampled_from(["car", "cut", "pot", "set", "open", "vessel", "fast"]) | st.text()


def test_distance_grows_by_one_for_each_hypernym_step_and_stops_at_three():
    chain = ["car", "automobile", "motor vehicle", "self-propelled vehicle", "wheeled vehicle"]
    near = lexicon.related("car", "NOUN", senses=1)
    assert [near.get(word) for word in chain] == [0, 1, 2, 3, None]


def test_rare_senses_count_unless_left_out():
    assert lexicon.related("kettle", "NOUN")["timpani"] == 1
    assert "timpani" not in lexicon.related("kettle", "NOUN", senses=1)


def test_distance_is_within_one_part_of_speech():
    assert lexicon.distance("cut", "Chop", "VERB") == 2
    assert lexicon.distance("turn off", "switch off", "VERB") == 1
    assert lexicon.distance("turn off", "switch off", "NOUN") is None
    assert lexicon.distance("car", "onion", "NOUN") is None


def test_an_unknown_word_is_related_to_itself_alone():
    assert lexicon.related("Kubectl", "NOUN") == {"kubectl": 0}
    assert lexicon.word_class("kubectl") is None
    assert lexicon.tag_counts("zzzzzz") == {}


@pytest.mark.parametrize(
    ("lemma", "pos", "expected"),
    [
        ("screwdriver", "NOUN", "artifact"),
        ("olive oil", "NOUN", "food"),
        ("water", "NOUN", "substance"),
        ("doctor", "NOUN", "person"),
        ("Paris", "NOUN", "location"),
        ("minute", "NOUN", "time"),
        ("breathe", "VERB", "body"),
        ("rub", "VERB", "contact"),
        ("drizzle", "VERB", "weather"),
    ],
)
def test_class_of_the_commonest_sense(lemma, pos, expected):
    assert lexicon.word_class(lemma, pos) == expected


def test_classes_of_later_senses_follow_in_order():
    assert lexicon.word_classes("onion") == ["plant", "food"]


def test_tag_counts_tell_likely_verbs_from_likely_nouns():
    assert list(lexicon.tag_counts("water")) == ["NOUN", "VERB"]
    assert list(lexicon.tag_counts("stir")) == ["VERB", "NOUN"]
    assert list(lexicon.tag_counts("screwdriver")) == ["NOUN"]
    assert lexicon.tag_counts("huge")["ADJ"] > 10  # a satellite adjective


@pytest.mark.parametrize(
    ("word", "pos", "expected"),
    [
        ("Leaves", "NOUN", "leaf"),
        ("leaves", "VERB", "leave"),
        ("batteries", "NOUN", "battery"),
        ("boss", "NOUN", "boss"),
        ("froze", "VERB", "freeze"),
        ("goes", "VERB", "go"),
        ("chopped", "VERB", "chop"),
        ("singing", "VERB", "sing"),
        ("hoping", "VERB", "hope"),
        ("bed", "VERB", "bed"),
        ("worst", "ADJ", "bad"),
        ("finer", "ADJ", "fine"),
    ],
)
def test_likeliest_base_form(word, pos, expected):
    assert lexicon.base_forms(word, pos)[0] == expected


def test_antonyms():
    assert lexicon.antonyms("Enable") == {"disable"}
    assert "close" in lexicon.antonyms("open", "VERB")
    assert "close" not in lexicon.antonyms("open", "ADJ")
    assert not lexicon.antonyms("kettle")


@settings(derandomize=True, deadline=None)
@given(WORDS, WORDS, PARTS)
def test_any_text_gives_consistent_results(word, other, pos):
    assert lexicon.distance(word, other, pos) == lexicon.distance(other, word, pos)
    assert lexicon.distance(word, word, pos) == 0
    assert all(pos in lexicon.tag_counts(base) for base in lexicon.base_forms(word, pos))
    for synonym, steps in lexicon.related(word, pos).items():
        assert steps != 1 or lexicon.related(synonym, pos)[word.lower()] == 1


def test_the_table_ships_with_its_notice():
    assert "Copyright 2006 by Princeton University" in (DATA / "wordnet.LICENSE").read_text()
