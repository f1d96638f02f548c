"""A gate on whole answers over examples/: a change to a model or a signal must keep these."""

from pathlib import Path

import pytest

import quoth

EXAMPLES = Path(__file__).parents[1] / "examples"
ANSWERED = {
    "How do I descale the kettle?": "Leave it to stand for one hour",
    "how often should I descale": "once a month",
    "Why does the kettle turn off too early?": "traps heat",
    "Why won't the kettle switch off?": "if the lid is open",
    "How long is the warranty?": "two years",
    "clean the spout filter": "Brush the mesh",
    "How much water does the kettle hold?": "1.7 litre",
    "How do I fix a flat tyre?": "Press the patch on firmly",
    "Why do I keep getting punctures?": "still lodged",
    "What pressure should a mountain bike tyre have?": "1.8 to 2.5 bar",
    "What is a pinch flat?": "rim crushes",
    "How do I get back a file I deleted?": "stowaway restore",
    "How do I exclude some files from the backup?": "Leave out the files",
    "Why does the first backup take so long?": "compressed and encrypted",
    "What happens if I forget the passphrase?": "nobody can open the vault",
    "Why does my compost stink?": "too wet",
    "Can I put meat in the compost?": "attract rats",
    "What is mulch?": "layer of loose material",
    "define loam": "sand, silt and clay",
    "What is limescale?": "calcium carbonate",
    "Why is my sourdough dense?": "underproofed",
    "What happened in Eastmere?": "200 homes",
    "How many people were injured in the flood?": "injured",
}
# These share almost no words with their answers. Shorten the list when one is won; never add to it.
STILL_MISSED = {"How much water does the kettle hold?", "How do I fix a flat tyre?"}
NOT_COVERED = [
    "How do I descale a dishwasher?",
    "How do I adjust the brakes on my bicycle?",
    "How do I prune roses?",
    "What is a mortgage?",
    "Who wrote Hamlet?",
    "Why is my laptop overheating?",
]


@pytest.fixture(scope="module")
def examples():
    return quoth.Collection(EXAMPLES)


def test_no_answer_is_lost(examples):
    missed = {q for q, phrase in ANSWERED.items() if phrase not in examples.ask(q).text}
    assert missed <= STILL_MISSED


@pytest.mark.parametrize("question", NOT_COVERED)
def test_what_the_examples_do_not_cover_gets_no_answer(examples, question):
    assert examples.ask(question).text == ""
