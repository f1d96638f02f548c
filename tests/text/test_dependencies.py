import pytest
from spacy.tokens import Doc
from spacy.vocab import Vocab

from quoth.text.dependencies import make_universal, relation


def universal(tree, spacy_english=True):
    """Each token of `tree` is word/POS/label/head's place; the result has word/label/head."""
    words, pos, labels, heads = zip(*(token.split("/") for token in tree.split()), strict=True)
    doc = Doc(
        Vocab(),
        list(words),
        lemmas=["be" if word == "is" else word for word in words],
        pos=list(pos),
        tags=[{"to": "TO", "pulling": "VBG"}.get(word, "XX") for word in words],
        heads=[int(head) for head in heads],
        deps=list(labels),
    )
    make_universal(doc, spacy_english=spacy_english)
    assert len(list(doc.sents)) == 1
    return " ".join(f"{token}/{token.dep_}/{token.head}" for token in doc)


@pytest.mark.parametrize(
    ("label", "expected"),
    [
        ("dobj", "obj"),
        ("obj", "obj"),
        ("nsubjpass", "nsubj:pass"),
        ("nsubj:pass", "nsubj:pass"),
        ("prt", "compound:prt"),
        ("obl:agent", "obl"),
        ("root", "ROOT"),
        ("meta", "dep"),
    ],
)
def test_labels_of_both_schemes_get_one_name(label, expected):
    assert relation(label) == expected


@pytest.mark.parametrize(
    ("english", "expected"),
    [
        (
            "Mulch/NOUN/nsubj/1 is/AUX/ROOT/1 a/DET/det/3 layer/NOUN/attr/1 of/ADP/prep/3 "
            "bark/NOUN/pobj/4",
            "Mulch/nsubj/layer is/cop/layer a/det/layer layer/ROOT/layer of/case/bark "
            "bark/nmod/layer",
        ),
        (
            "Add/VERB/ROOT/0 salt/NOUN/dobj/0 ,/PUNCT/punct/1 oil/NOUN/conj/1 and/CCONJ/cc/3 "
            "rice/NOUN/conj/3",
            "Add/ROOT/Add salt/obj/Add ,/punct/oil oil/conj/salt and/cc/rice rice/conj/salt",
        ),
        (
            "Try/VERB/ROOT/0 to/PART/aux/2 open/VERB/xcomp/0 by/ADP/prep/2 pulling/VERB/pcomp/3",
            "Try/ROOT/Try to/mark/open open/xcomp/Try by/mark/pulling pulling/advcl/open",
        ),
        (
            "There/PRON/expl/1 is/VERB/ROOT/1 rust/NOUN/attr/1",
            "There/expl/is is/ROOT/is rust/nsubj/is",
        ),
    ],
)
def test_spacy_english_trees_are_redrawn(english, expected):
    assert universal(english) == expected


def test_a_second_root_is_hung_from_the_first():
    assert universal("Stop/VERB/ROOT/0 wait/VERB/ROOT/1", False) == "Stop/ROOT/Stop wait/dep/Stop"
