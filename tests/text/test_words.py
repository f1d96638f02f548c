import pytest

from quoth.text.languages import language_of, stemmer
from quoth.text.words import count_words, split_words


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Call os.path.join(a_b)!", ["call", "os", "path", "join", "a", "b"]),
        ("Don’t stop—go", ["do", "not", "stop", "go"]),
        ("ﬁne ＡＢ co\u00adoperate", ["fine", "ab", "cooperate"]),
        ("cafe\u0301", ["café"]),
        ("हिन्दी भाषा।", ["हिन्दी", "भाषा"]),
        ("用pip装绿茶", ["用", "pip", "装绿", "绿茶", "装", "绿", "茶"]),
        ("a\ud800b", ["a", "b"]),
    ],
)
def test_words_are_cut_in_any_script(text, words):
    assert split_words(text) == words


@pytest.mark.parametrize(
    ("text", "count"),
    [("one two\nthree", 3), ("保存绿茶。", 2), ("用 pip 安装", 3), ("déjà vu", 2)],
)
def test_two_unspaced_characters_cost_one_word(text, count):
    assert count_words(text) == count


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("Der Wasserkocher wird mit Essig entkalkt.", "de"),
        ("La bouilloire est dans le placard avec les tasses.", "fr"),
        ("Чайник стоит на столе, и он не работает.", "ru"),
        ("水壶在桌子上。", "zh"),
        ("やかんはテーブルの上にあります。", "ja"),
        ("x y z a e o", "en"),
        ("Die cast metal kettles last.", "en"),
    ],
)
def test_the_language_is_told_from_the_text(text, language):
    assert language_of(text) == language


def test_a_declared_language_counts_only_where_the_text_is_silent():
    assert language_of("Wasserkocher entkalken", "de-AT") == "de"
    assert language_of("Boil the water and pour it over the leaves.", "de") == "en"


def test_terms_ignore_inflection_and_accents():
    assert stemmer("en")("descaling") == stemmer("en")("descale")
    assert stemmer("de")("häuser") == stemmer("de")("haus")
    assert stemmer("en")("café") == stemmer("en")("cafe")


@pytest.mark.parametrize("text", ["Don’t “Stir”—it’s hot.", "“Won’t”—CAN’T", "n’”t ’’ n”’t"])
def test_typographic_marks_divide_words_alike_in_any_text(text):
    assert [*split_words(text), "é"] == split_words(f"{text} é")
