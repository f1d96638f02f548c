import sys
from concurrent.futures import ThreadPoolExecutor
from multiprocessing import get_context
from threading import Timer

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from quoth.text import wordlist
from quoth.text.languages import function_words, term_of
from quoth.text.tokens import Tokens
from quoth.text.words import split_words

WORDS = "The the kettles kettle DON'T 12 café Häuser haus die 図書館 \0 \xff x9 - … \ud800".split(
    " "
)
TEXTS = st.lists(st.lists(st.sampled_from(WORDS), max_size=6).map(" ".join), max_size=5)


def described(tokens):
    arrays = tokens.offsets, tokens.word_ids, tokens.term_ids, tokens.is_content, tokens.is_number
    return tokens.words, tokens.terms, [array.tolist() for array in arrays]


@settings(max_examples=150, derandomize=True, deadline=None)
@given(TEXTS, TEXTS)
def test_tokens_agree_with_splitting_and_stemming_each_text(german, english):
    tokens = Tokens([*german, *english], [("de", len(german)), ("en", len(english))])
    for row, text in enumerate([*german, *english]):
        language, words = "de" if row < len(german) else "en", split_words(text)
        own = slice(*tokens.offsets[row : row + 2])
        assert [tokens.word(number) for number in tokens.word_ids[own]] == words
        for word, term in zip(words, tokens.term_ids[own], strict=True):
            assert tokens.terms[term] == term_of(word, language)
            assert term in tokens.terms_for(word)
            assert tokens.is_number[term] == word.isdigit()
            assert not (word in function_words(language) and tokens.is_content[term])
            assert language == "de" or term < tokens.english_terms


def test_numbers_do_not_depend_on_what_was_read_before(monkeypatch):
    texts = ["Zymurgists quaffed the zorbles.", "A zorble is no quaff."]
    first = Tokens(texts)
    before = described(first)
    monkeypatch.setattr(wordlist, "_MOST_WORDS", 0)
    Tokens(["This starts a new list."])
    monkeypatch.undo()
    Tokens(texts[::-1])
    assert described(Tokens(texts)) == before
    assert first.is_word({"zorble", "unheard"}).sum() == 1


def test_a_word_of_an_earlier_text_is_not_in_this_one():
    Tokens(["Gooseberries grow here."])
    tokens = Tokens(["Currants grow here."])
    assert tokens.terms_for("gooseberries") == []
    assert tokens.word_numbers(("gooseberries", "grow")).tolist() == [-1, 1]


def test_threads_may_learn_the_same_new_words_at_once():
    texts = [" ".join(f"w{n}x{m}" for m in range(50)) for n in range(200)] * 2
    with ThreadPoolExecutor(4) as pool:
        found = list(pool.map(lambda _: described(Tokens(texts)), range(4)))
    assert found == [described(Tokens(texts))] * 4
    assert len(found[0][0]) == 200 * 50


def test_very_long_words_do_not_pile_up():
    for number in range(5):
        Tokens([f"{number}{'0f' * 500_000}"])
    assert sum(map(len, wordlist.wordlist().words)) < 4_000_000


@pytest.mark.skipif(sys.platform != "linux", reason="forks")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_child_can_learn_words_though_a_thread_was_learning_one_at_the_fork():
    wordlist._lock.acquire()
    Timer(0.05, wordlist._lock.release).start()
    child = get_context("fork").Process(target=Tokens, args=(["Unforeseenwordiness."],))
    child.start()
    child.join(20)
    child.kill()
    assert child.exitcode == 0


@pytest.mark.parametrize("wordless", [[], [""], ["* * *"]])
def test_a_text_without_words_adds_no_language(wordless):
    tokens = Tokens([*wordless, "Der Kessel kocht."], [("en", len(wordless)), ("de", 1)])
    assert tokens.languages == ["de"]
