import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import quoth
from quoth.errors import RequestError

MULCH = "Mulch is a layer of bark or straw spread over soil."
GARDEN = (
    "We ordered mulch in March. The mulch arrived late, and the gate was locked.\n\n"
    f"{MULCH} It keeps the ground moist. The shed needs paint.\n\nThe mulch ran out in June."
)
PYTHON = (
    "A generator is a function that yields values one at a time and keeps its local variables "
    "between calls. A generator saves memory in long loops."
)
DIESEL = (
    "A generator is a machine that burns diesel fuel to make electricity during a power cut. "
    "The generator needs fresh oil every spring."
)
SWALE = "A shallow channel that slows rain on a slope."
GLOSSARY = """<h1>Glossary</h1><p>Every swale here was dug by hand, so a swale takes a week.</p><dl>
<dt>Contour ditch</dt><dd>See swale.</dd>
<dt>Swale</dt><dd>A shallow channel that slows rain on a slope.</dd>
<dt>Tilth</dt><dd>The crumbly state of well-worked soil.</dd></dl>"""


def texts(answer):
    return [quote.text for quote in answer.quotes]


@pytest.mark.parametrize(
    "question",
    ["What is mulch?", "define mulch", "What does mulch mean?", "MULCH", "What are mulches?"],
)
def test_the_definition_comes_first_and_nothing_pads_it(question):
    answer = quoth.ask(question, GARDEN)
    assert texts(answer) == [MULCH, "It keeps the ground moist."]
    assert [quote.role for quote in answer.quotes] == ["definition", "detail"]
    assert answer.quotes[0].predicates == ("nonspecific", "genus", "species")
    assert answer.details["genus"] == "layer of bark"


@pytest.mark.parametrize(
    "definition",
    [
        "A ditch that follows the contour of a slope is called a swale.",
        "A level ditch, known as a swale, slows the rain.",
        "Then dig a swale, a level ditch that slows the rain.",
        "Swale: a level ditch that slows the rain.",
    ],
)
def test_other_wordings_define_too(definition):
    text = f"The budget covers one swale and a fence.\n\n{definition}\n\nWe mow the swale in July."
    first = quoth.ask("What is a swale?", text).quotes[0]
    assert (first.text, first.role) == (definition, "definition")


@pytest.mark.parametrize(
    "html",
    [
        GLOSSARY,
        f"<p>Mow the swale in July.</p><h2>Swales</h2><p>{SWALE}</p>",
        f"<p>Mow the swale in July.</p><p>Swale</p><p>{SWALE}</p>",
    ],
)
def test_an_entry_defines_the_name_above_it(html):
    answer = quoth.ask("What is a swale?", quoth.Document(html=html))
    assert answer.quotes[0].text == SWALE
    assert answer.details["genus"] == "shallow channel"


def test_a_bold_use_beats_a_plain_one():
    page = "<p>Rain collects in the {} by the shed.</p><p>Water slows in a {} on the slope.</p>"
    for words, opening in (
        (("<b>swale</b>", "swale"), "Rain"),
        (("swale", "<b>swale</b>"), "Water"),
    ):
        answer = quoth.ask("What is a swale?", quoth.Document(html=page.format(*words)))
        assert answer.text.startswith(opening)


@pytest.mark.parametrize("opening", ["The slope decides the depth.", "A spade is all you need."])
def test_a_sentence_under_a_heading_lends_the_term_no_genus(opening):
    page = quoth.Document(html=f"<h2>Swale</h2><p>{opening}</p>")
    assert quoth.ask("What is a swale?", page).details["genus"] == ""


def test_a_page_of_the_very_name_beats_its_namesake():
    pages = [
        quoth.Document(title="Tansy (film)", html="<p><b>Tansy</b> is a silent film about a farm."),
        quoth.Document(title="Tansy", html="<p>Tansy is a herb with yellow flowers."),
    ]
    assert quoth.ask("What is tansy?", pages).details["genus"] == "herb"


def test_a_see_entry_is_followed():
    answer = quoth.ask("What is a contour ditch?", quoth.Document(html=GLOSSARY))
    assert answer.quotes[0].text == SWALE
    assert "refers to 'swale'" in answer.details["note"]


def test_an_acronym_is_defined_through_its_expansion():
    definition = "Integrated pest management is a way of farming that uses sprays last."
    text = f"We took up integrated pest management (IPM) in 2019. IPM paid off.\n\n{definition}"
    assert quoth.ask("What is IPM?", text).quotes[0].text == definition
    assert "(IPM)" in quoth.ask("What does IPM stand for?", text).quotes[0].text


def test_who_asks_for_the_person():
    person = "Ada Mary Finch (1901–1988) was a botanist who bred hardy roses."
    rose = quoth.Document(title="Ada Finch (rose)", text="Ada Finch is a pink climbing rose.")
    answer = quoth.ask("Who was Ada Finch?", [rose, quoth.Document(title="Ada Finch", text=person)])
    assert answer.quotes[0].text == person


@pytest.mark.parametrize("documents", [[PYTHON, DIESEL], [f"{PYTHON}\n\n{DIESEL}"]])
def test_two_senses_are_never_blended(documents):
    answer = quoth.ask("What is a generator?", documents, words=200)
    own, other = (PYTHON, DIESEL) if answer.quotes[0].text in PYTHON else (DIESEL, PYTHON)
    assert " ".join(texts(answer)) == own
    assert [sense["text"] in other for sense in answer.details["other_senses"]] == [True]


@pytest.mark.parametrize(
    ("term", "own", "other"),
    [
        (
            "bank",
            "A bank is a company that takes deposits.",
            "A bank is the sloping land beside a river.",
        ),
        (
            "generator",
            "A generator is a function that yields values lazily.",
            "A diesel generator is a machine that makes electricity from fuel.",
        ),
    ],
)
def test_one_sentence_is_enough_to_tell_a_sense(term, own, other):
    answer = quoth.ask(f"What is a {term}?", [own, other], words=100)
    offered = [sense["text"] for sense in answer.details["other_senses"]]
    assert (len(answer.quotes), sorted([answer.text, *offered])) == (1, sorted([own, other]))


def test_a_definition_is_found_after_any_number_of_mentions():
    text = "We spread mulch after the rain, and the mulch held.\n\n" * 300 + MULCH
    assert quoth.ask("What is mulch?", text).quotes[0].text == MULCH


def test_the_setting_picks_the_sense():
    documents = [
        quoth.Document(title="Boats", text=DIESEL),
        quoth.Document(title="Python", text=PYTHON),
    ]
    assert quoth.ask("What is a generator in Python?", documents).quotes[0].text in PYTHON
    assert quoth.ask("What is a generator in boats?", documents).quotes[0].text in DIESEL


def test_two_wordings_of_one_sense_are_not_two_senses():
    other = "Mulch is a covering of leaves or wood chips that protects garden soil."
    assert quoth.ask("What is mulch?", [MULCH, other]).details["other_senses"] == []


def test_a_passing_mention_is_marked_as_no_definition():
    answer = quoth.ask(
        "What is perlite?", "The shed is full. We bought perlite and twine on Tuesday."
    )
    assert [(q.text, q.role) for q in answer.quotes] == [
        ("We bought perlite and twine on Tuesday.", "detail")
    ]
    assert answer.details["defined"] is False
    assert "only mentions" in answer.details["note"]


@pytest.mark.parametrize("question", ["What is perlite?", "What is a bark beetle?", "define C++"])
def test_an_absent_term_gets_no_answer(question):
    assert quoth.ask(question, GARDEN).no_answer.code == "not_covered"


def test_a_slip_is_mended_and_said():
    answer = quoth.ask("What is vermiculte?", "Vermiculite is a mineral that holds water.")
    assert answer.quotes[0].role == "definition"
    assert "read as 'vermiculite'" in answer.details["note"]


def test_a_phrase_that_is_no_term_gets_the_sentence_with_its_words():
    text = "The shed is red.\n\nThe depth of the pond is two metres.\n\nThe gate is green."
    assert texts(quoth.ask("pond depth", text, kind="define")) == [
        "The depth of the pond is two metres."
    ]


def test_the_whole_phrase_comes_before_its_first_word():
    whole = "Return on investment is the gain from a project divided by its cost."
    text = f"A return is a parcel that a customer sends back.\n\n{whole}"
    assert quoth.ask("What is return on investment?", text).quotes[0].text == whole


def test_a_naming_sentence_brings_what_it_names():
    told = ["Lettuce sometimes flowers early in hot weather.", "This is called bolting."]
    assert texts(quoth.ask("What is bolting?", " ".join(told))) == told[::-1]


def test_details_never_take_the_place_of_a_definition_that_does_not_fit():
    assert texts(quoth.ask("What is mulch?", GARDEN, words=6)) == [MULCH]


def test_a_cause_is_a_predicate():
    text = "Blight is a disease of potatoes. It is caused by a water mould."
    assert "cause_effect" in quoth.ask("What is blight?", text).quotes[1].predicates


@pytest.mark.parametrize(
    ("question", "text", "definition"),
    [
        (
            "Was ist Mulch?",
            "Wir haben den Mulch im Mai gekauft.\n\n",
            "Mulch ist eine Schicht aus Rinde.",
        ),
        ("什么是堆肥？", "我们昨天买了堆肥。\n\n", "堆肥是一种有机肥料。"),
    ],
)
def test_other_languages(question, text, definition):
    assert quoth.ask(question, text + definition, kind="define").quotes[0].text == definition


@pytest.mark.parametrize("method", ["auto", "defscriber"])
def test_a_library_is_searched(tmp_path, method):
    for number in range(30):
        (tmp_path / f"{number}.txt").write_text(f"We spread mulch on bed {number} after the rain.")
    (tmp_path / "terms.txt").write_text(MULCH)
    library = quoth.Library(tmp_path / "garden.quoth")
    library.add(sorted(tmp_path.glob("*.txt")))
    assert library.ask("What is mulch?", method=method).quotes[0].text == MULCH
    assert not library.ask("What is perlite?", method=method)


@pytest.mark.parametrize("method", ["auto", "defscriber"])
def test_a_question_is_needed(method):
    with pytest.raises(RequestError, match="needs a question"):
        quoth.summarize(GARDEN, kind="define", method=method)


PIECES = [
    "a",
    "is",
    "(",
    ")",
    "-",
    "--x",
    "C++",
    "in",
    "See",
    "mulch",
    "Mulch",
    ".",
    ":",
    "?",
    "水",
    "\n\n",
    "# ",
    "'s",
]
JUMBLES = st.lists(st.sampled_from(PIECES), max_size=14).map(" ".join)


@pytest.mark.parametrize("method", ["auto", "defscriber"])
@settings(derandomize=True, max_examples=200, deadline=None)
@given(term=st.lists(st.sampled_from(PIECES), min_size=1, max_size=3).map(" ".join), text=JUMBLES)
def test_any_term_over_any_text_gives_true_quotes_or_none(method, term, text):
    answer = quoth.ask(f"define {term}", text, kind="define", method=method, words=30, explain=True)
    assert bool(answer.quotes) == (answer.no_answer is None)
    assert all(q.text.split() == text[q.start : q.end].split() for q in answer.quotes)
    assert all(0 <= q.score <= 1 for q in answer.quotes)
    assert "definition" not in [q.role for q in answer.quotes[1:]]


@pytest.mark.parametrize(
    "definition",
    [
        "We call a level ditch that slows the rain on a slope a swale.",
        "A garden's swale is the level ditch that slows its rain.",
        "The last job of the year depends on the swale, a level ditch that slows the rain.",
    ],
)
def test_a_plain_definition_beats_the_preamble_under_a_heading(definition):
    text = f"# Swale\n\nRain falls hard here in autumn, and much of it runs away.\n\n{definition}"
    assert quoth.ask("What is a swale?", text).quotes[0].text == definition


@pytest.mark.parametrize(
    "page",
    [
        "<dl><dt>dig(depth=(), swale=None)</dt><dd>Digs a hole in the ground.</dd></dl>",
        "<h2>SWALE_MAX_DEPTH</h2><p>SWALE_MAX_DEPTH is a limit on the depth of a hole.</p>",
        "<title>Changelog</title><dl><dt>swale</dt><dd>fix an overflow in the pump</dd></dl>",
    ],
)
def test_an_argument_an_identifier_or_a_change_is_no_definition(page):
    answer = quoth.ask("What is a swale?", [quoth.Document(html=page), "We mow the swale in July."])
    assert "definition" not in [quote.role for quote in answer.quotes]


def test_a_word_of_the_same_stem_is_another_term():
    page = "<dl><dt>Select</dt><dd>A command that reads rows.</dd></dl><p>Selectivity was low.</p>"
    assert texts(quoth.ask("What is selectivity?", quoth.Document(html=page))) == [
        "Selectivity was low."
    ]


@pytest.mark.parametrize(
    "text",
    ["Watering in Devon is a chore that nobody likes.", "In Devon, the rain is warm."],
)
def test_a_place_takes_no_genus_from_its_sentence(text):
    assert quoth.ask("What is Devon?", f"# Devon\n\n{text}").details["genus"] == ""


def test_details_do_not_repeat_each_other():
    twice = [
        "Blight can cause brown spots on the leaves of a plant in wet weather.",
        "Blight can cause brown spots on the leaves, stems and tubers overnight.",
    ]
    new = "There is no cure for blight once it has started."
    pages = [
        quoth.Document(title="Blight", text=f"{opening}\n\n## Signs\n\n{told}\n\n## Care\n\n{new}")
        for opening, told in zip(["Blight is a disease of potatoes.", "Hello."], twice, strict=True)
    ]
    said = texts(quoth.ask("What is blight?", pages, sentences=3))
    assert new in said
    assert not set(twice) <= set(said)


def test_a_library_is_searched_for_the_spelling_that_it_uses(tmp_path):
    definition = "A rain-garden is a hollow bed that soaks up water from a roof."
    (tmp_path / "a.txt").write_text("We weeded the raingarden, as one does a rain-garden in May.")
    (tmp_path / "b.txt").write_text("The raingarden flooded.\n\nSo did every rain-garden nearby.")
    (tmp_path / "c.txt").write_text(definition)
    library = quoth.Library(tmp_path / "garden.quoth")
    library.add(sorted(tmp_path.glob("*.txt")))
    assert library.ask("What is a raingarden?").quotes[0].text == definition


def test_a_longer_term_is_not_taken_for_its_first_word():
    page = f"""<h2>Swale control</h2><p>Swale control refers to the work of keeping weeds down.</p>
    <h2>Definitions</h2><dl><dt>swale</dt><dd>{SWALE}</dd></dl>"""
    assert quoth.ask("What is a swale?", quoth.Document(html=page)).quotes[0].text == SWALE


def test_a_field_of_the_same_name_gives_way_and_is_no_detail():
    definition = "The simplest drain is the swale, which is a shallow ditch along a slope."
    page = f"""<h2>Members</h2><dl><dt>swale</dt><dd>Holds the index of the next drain.</dd></dl>
    <h2>Drains</h2><p>{definition}</p>"""
    assert texts(quoth.ask("What is a swale?", quoth.Document(html=page), words=90)) == [definition]


@pytest.mark.parametrize("rest", ["Bark.\n\n" * 9, "Bark.\n\n```\n{}\n```\n\n" * 5])
def test_a_page_of_single_words_fills_a_budget(rest):
    answer = quoth.ask("What is mulch?", f"# Mulch\n\nStraw.\n\n{rest}", sentences=3)
    assert texts(answer)[0] == "Straw."
