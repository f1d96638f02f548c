import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st

from quoth.errors import SetupError
from quoth.models import DATA
from quoth.text import syntax
from quoth.text.dependencies import RELATIONS


@pytest.fixture(autouse=True, scope="module")
def shipped_parser():
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv(syntax.SETTING, raising=False)
        yield


def arcs(doc):
    return {(token.dep_, token.head.lemma_, token.lemma_) for token in doc}


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("Chop the red onions.", {("obj", "chop", "onion"), ("amod", "onion", "red")}),
        ("Water the young plants daily.", {("obj", "water", "plant")}),
        ("Try to loosen the bolt.", {("xcomp", "try", "loosen"), ("obj", "loosen", "bolt")}),
        ("Turn off the tap.", {("compound:prt", "turn", "off"), ("obj", "turn", "tap")}),
        ("Add salt and pepper.", {("conj", "salt", "pepper")}),
        ("A kettle is a vessel.", {("nsubj", "vessel", "kettle"), ("cop", "vessel", "be")}),
        ("Water is a liquid.", {("nsubj", "liquid", "water")}),
    ],
)
def test_relations(sentence, expected):
    assert expected <= arcs(syntax.parse([sentence])[0])


@pytest.mark.parametrize(
    ("sentence", "lemmas"),
    [
        ("The leaves were frozen", "the leaf be freeze"),
        ("It's in Paris", "it be in Paris"),
        ("They can't lay tiles", "they can not lay tile"),
        ("Install the plugins", "install the plugin"),
    ],
)
def test_lemmas(sentence, lemmas):
    assert [token.lemma_ for token in syntax.tag([sentence])[0]] == lemmas.split()


def test_a_capitalized_word_has_its_vector():
    assert syntax.tag(["Whisk the eggs."])[0].vocab.vectors.attr == spacy.attrs.LOWER


def test_tag_gives_the_tags_of_parse_without_a_tree():
    (tagged,), (parsed,) = syntax.tag(["Open the lids."]), syntax.parse(["Open the lids."])
    assert [token.tag_ for token in tagged] == ["VB", "DT", "NNS", "."]
    assert [(t.pos_, t.lemma_) for t in tagged] == [(t.pos_, t.lemma_) for t in parsed]
    assert not tagged.has_annotation("DEP")


def test_line_breaks_change_nothing():
    wrapped, plain = syntax.parse([" Chop the\r\n\tred\u00a0onions. ", "Chop the red onions."])
    assert arcs(wrapped) == arcs(plain)


@settings(derandomize=True, deadline=None, max_examples=30)
@given(st.lists(st.text() | st.sampled_from(["Stop. Wait. Go on!", "", "a \ud800"]), max_size=4))
def test_any_text_gives_one_tree(sentences):
    for sentence, doc in zip(sentences, syntax.parse(sentences), strict=True):
        assert sum(token.head == token for token in doc) == bool(sentence.split())
        assert {token.dep_ for token in doc} <= RELATIONS


def test_a_very_long_sentence_is_cut_between_words():
    words, blob = syntax.parse(["stirring " * 200_000, "x" * 2_000_000])
    assert {token.text for token in words} == {"stirring"}
    assert len(words.text) <= len(blob.text) == syntax.MAX_CHARACTERS


def test_threads_get_their_own_trees_in_order():
    groups = [[f"Open box {group} of {n}." for n in range(70)] for group in range(4)]
    with ThreadPoolExecutor(4) as pool:
        for group, docs in zip(groups, pool.map(syntax.parse, groups), strict=True):
            assert [doc.text for doc in docs] == group
            assert list(map(arcs, docs)) == list(map(arcs, syntax.parse(group)))


def test_a_full_vocabulary_is_dropped_and_its_trees_stay_usable(monkeypatch):
    monkeypatch.setattr(syntax, "MAX_NEW_STRINGS", 50)
    monkeypatch.setenv(syntax.SETTING, str(DATA / "parser"))
    (early,) = syntax.parse(["Chop the onions."])
    syntax.parse([f"Open file{number}." for number in range(50)])
    (late,) = syntax.parse(["Chop the onions."])
    assert "file7" in early.vocab.strings
    assert "file7" not in late.vocab.strings
    assert arcs(early) == arcs(late)


@pytest.mark.parametrize("name", ["no_such_pipeline", "no/such/folder", "numpy"])
def test_a_missing_pipeline_is_a_clear_error(monkeypatch, name):
    monkeypatch.setenv(syntax.SETTING, name)
    with pytest.raises(SetupError, match=f"{name}.*QUOTH_PARSER"):
        syntax.parse(["Open it."])


def test_a_pipeline_that_cannot_parse_is_a_clear_error(monkeypatch, tmp_path):
    spacy.blank("en").to_disk(tmp_path)
    monkeypatch.setenv(syntax.SETTING, str(tmp_path))
    with pytest.raises(SetupError, match="must give parts of speech"):
        syntax.parse(["Open it."])


def test_spacy_is_imported_only_to_parse_and_does_not_warn():
    script = (
        "import sys; from quoth.text import syntax; syntax.parse([]);"
        "assert 'spacy' not in sys.modules; syntax.parse(['Open it.'])"
    )
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (result.returncode, result.stderr) == (0, "")


def test_the_pipeline_accepts_every_spacy_3_from_3_8():
    assert json.loads((DATA / "parser/meta.json").read_text())["spacy_version"] == ">=3.8,<4"
