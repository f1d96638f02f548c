import pytest

from quoth.signals.intent import asked_term, intent_of


@pytest.mark.parametrize(
    ("question", "intent"),
    [
        ("How do I patch a tube?", "howto"),
        ("my tap drips, how can i stop it", "howto"),
        ("What's the easiest way to peel garlic?", "howto"),
        ("rename a branch", "howto"),
        ("怎么保存绿茶？", "howto"),
        ("What is mulch?", "define"),
        ("diesel generator", "define"),
        ("duck typing", "define"),
        ("resize image", "howto"),
        ("What happened at the harbour?", "brief"),
        ("What happens if the disk is full?", "general"),
        ("What happened when I pressed reset?", "general"),
        ("Why are strings immutable?", "general"),
        ("What is the capital of Peru?", "general"),
        ("What is the default port?", "general"),
        ("How many cups are in a litre?", "general"),
        ("Do indexes slow down writes?", "general"),
        ("Explain why ice floats", "general"),
        ("Give a reason for the delay", "general"),
        ("How would one go about sharpening a saw?", "howto"),
        ("Summarize the history", "brief"),
        ("What's new in version 3?", "brief"),
        ("list vs tuple", "general"),
        ("?", "general"),
    ],
)
def test_a_questions_form_tells_what_it_asks_for(question, intent):
    assert intent_of(question) == intent


@pytest.mark.parametrize(
    ("question", "term"),
    [
        ("What is a trivet?", "trivet"),
        ("what’s a generator in Python", "generator"),
        ("Define the term osmosis.", "osmosis"),
        ('What does "al dente" mean?', "al dente"),
        ("What does WAL stand for?", "WAL"),
        ("Who was Ada Lovelace?", "Ada Lovelace"),
        ("What is the theory of mind?", "theory of mind"),
        ("Why is mulch useful?", None),
    ],
)
def test_the_term_is_taken_as_typed(question, term):
    assert asked_term(question) == term
