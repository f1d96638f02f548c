"""How-to answers, from text to quotes."""

from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import quoth

GUIDES = Path(__file__).parents[3] / "examples/guides"
METHODS = """# Cleaning a paintbrush

## What you need

- A jar
- A rag

## Method 1: Soap

1. Rinse the bristles under warm water.
2. Work soap into the bristles.
3. Hang the brush up to dry.

## Method 2: Vinegar

1. Heat some vinegar in a pan.
2. Stand the paintbrush in the vinegar.
3. Comb out the softened paint.
"""
PUMP = """# Replacing the pump

1. Switch off the boiler. The light goes out after a moment.
2. Unscrew the cover.

Warning: The cover may be very hot.

3. Drain the circuit:

       drainctl --all

4. Fit the new pump.
"""
ASYNC = """<h1>jobs</h1><dl><dt>jobs.stop(job)</dt><dd><p>Cancel a running job.</p>
<p>The job may take a moment to notice.</p><pre>jobs.stop(backup)</pre>
<div class="deprecated"><p>Deprecated since version 2: use halt instead.</p></div></dd>
<dt>jobs.names()</dt><dd><p>List the names of all queues.</p></dd></dl>"""


def ask(question, *sources, **options):
    return quoth.ask(question, list(sources), kind="howto", **options)


def texts(answer, role="step"):
    return [quote.text for quote in answer.quotes if quote.role == role]


def steps(answer):
    """The first sentence of each numbered step."""
    numbered = [quote for quote in answer.quotes if quote.role == "step" and quote.item]
    return list({quote.item: quote.text for quote in reversed(numbered)}.values())[::-1]


def test_needs_come_first_and_the_warning_stays_with_its_step():
    answer = ask("How do I descale the kettle?", GUIDES)
    assert [quote.role for quote in answer.quotes[:3]] == ["need"] * 3
    assert texts(answer, "need")[2] == "A soft sponge"
    assert len(steps(answer)) == 6
    assert [quote.item for quote in answer.quotes if quote.role == "warning"] == [2]


def test_another_procedure_does_not_borrow_the_needs():
    answer = ask("How do I clean the filter of the kettle?", GUIDES)
    assert steps(answer)[0] == "Let the kettle cool and open the lid."
    assert "A soft sponge" not in texts(answer, "need")


def test_commands_stay_with_their_steps():
    answer = ask("How do I make my first backup?", GUIDES)
    code = [(quote.item, quote.text.split()[1]) for quote in answer.quotes if quote.role == "code"]
    assert code[:3] == [(1, "init"), (3, "save"), (4, "verify")]


def test_a_prohibition_after_the_steps_is_a_warning():
    answer = ask("How do I start a compost heap?", GUIDES)
    assert texts(answer, "warning") == [
        "Never add meat, fish or cooked food, as they attract rats."
    ]


@pytest.mark.parametrize("words", [None, 12, 200])
@pytest.mark.parametrize("others", [(), (GUIDES,)])
def test_ways_are_pointed_to_and_never_mixed(words, others):
    answer = ask("How do I clean a paintbrush?", METHODS, *others, words=words)
    (way,) = {quote.section[-1] for quote in answer.quotes if "Method" in quote.section[-1]}
    (other,) = answer.details["other_ways"]
    assert {way, other["title"]} == {"Method 1: Soap", "Method 2: Vinegar"}
    assert texts(answer, "need") == ["A jar", "A rag"]


def test_the_way_that_is_asked_for_is_followed():
    answer = ask("How do I clean a paintbrush with vinegar?", METHODS)
    assert steps(answer)[0] == "Heat some vinegar in a pan."


def test_a_list_goes_on_after_a_warning():
    answer = ask("How do I replace the pump?", PUMP)
    assert [(quote.role, quote.item) for quote in answer.quotes] == [
        ("step", 1), ("step", 1), ("step", 2), ("warning", 2), ("step", 3), ("code", 3), ("step", 4)
    ]  # fmt: skip
    assert answer.details == {}


def test_a_budget_drops_explanations_before_steps():
    answer = ask("How do I replace the pump?", PUMP, words=24)
    assert len(steps(answer)) == 4
    assert "light" not in answer.text


def test_a_cut_procedure_says_what_is_left_and_where():
    answer = ask("How do I replace the pump?", PUMP, words=14)
    assert steps(answer) == ["Switch off the boiler.", "Unscrew the cover."]
    assert answer.details["omitted_steps"] == {"count": 2, "location": "0:8"}


@settings(derandomize=True, max_examples=60, deadline=None)
@given(words=st.integers(1, 40), sentences=st.none() | st.integers(1, 8))
def test_no_budget_parts_a_step_from_its_warning(words, sentences):
    answer = ask("How do I replace the pump?", PUMP, words=words, sentences=sentences)
    assert ("Unscrew" in answer.text) == ("very hot" in answer.text)
    assert len(answer.quotes) == 1 or len(answer.text.split()) <= words
    assert len(steps(answer)) + answer.details.get("omitted_steps", {}).get("count", 0) == 4


@pytest.mark.parametrize(
    "names", [("Step 1", "Step 2", "Step 3"), ("Dig a hole", "Set the post", "Fill the hole")]
)
def test_steps_spread_over_subheadings(names):
    bodies = ("Dig down two feet.", "Stand the post upright.", "Pack the soil back in.")
    parts = "".join(f"## {name}\n\n{body}\n\n" for name, body in zip(names, bodies, strict=True))
    page = f"# Putting up a fence post\n\n{parts}## Tips\n\nBuy treated wood.\n"
    assert steps(ask("How do I put up a fence post?", page)) == list(bodies)


def test_steps_in_prose_name_what_they_need():
    page = """# Mending a mug

Wash both pieces with a soft brush. Dry them well. Spread glue along the break using a toothpick.
Press the pieces together for a minute.
"""
    answer = ask("How do I mend a mug?", page)
    assert texts(answer, "need") == ["soft brush", "toothpick"]
    assert len(steps(answer)) == 4


def test_a_sequence_in_prose_ends_where_its_links_end():
    text = """To back up the database, first stop the service. Then run the dump command:

    dbtool dump --all > backup.sql

Next, copy the file to another disk. Finally, start the service again.

The service was written in 2004 by a small team.
"""
    answer = ask("How do I back up the database?", text, METHODS)
    assert [quote.item for quote in answer.quotes] == [1, 2, 2, 3, 4]


def test_a_sentence_may_state_the_needs():
    stated = "You will need a key and a towel."
    text = f"How to bleed a radiator\n\n{stated}\n\n1. Open the valve.\n2. Close it again.\n"
    assert texts(ask("How do I bleed a radiator?", text), "need") == [stated]


def test_ways_in_plain_text_have_headings():
    text = METHODS.replace("## ", "").replace("# ", "")
    answer = ask("How do I clean a paintbrush?", text)
    assert [way["title"] for way in answer.details["other_ways"]] == ["Method 2: Vinegar"]


def test_a_description_that_offers_several_actions_is_not_a_procedure():
    page = """# Guides

To create a guide, drag it from a ruler.

To move a guide, drag it with the pointer.

To delete a guide, drag it off the image.
"""
    answer = ask("How do I move a guide?", page)
    assert "To move a guide" in answer.text
    assert not steps(answer)


def test_an_entry_comes_with_its_example_and_notice_and_is_not_numbered():
    answer = ask("How do I cancel a running job?", quoth.Document(html=ASYNC))
    assert answer.quotes[0].text == "Cancel a running job."
    assert texts(answer, "code") == ["jobs.stop(backup)"]
    assert texts(answer, "warning") == ["Deprecated since version 2: use halt instead."]
    assert not steps(answer)


@pytest.mark.parametrize(
    "listed",
    [
        "Do one of the following:\n\n- Press Ctrl+P to print the page.\n- Choose File - Print.",
        "1. The page is sent to the spooler.\n2. The printer prints the page.",
    ],
)
def test_choices_and_facts_are_not_steps(listed):
    answer = ask("How do I print a page?", f"# Printing a page\n\n{listed}\n\n# Fonts\n\nNone.\n")
    assert answer
    assert not steps(answer)


def test_a_recipe_is_found_among_the_chat_of_its_page():
    page = """<h1>Oat pancakes</h1><p>My aunt made these every Sunday, and I still love them.</p>
    <h2>Why you will love them</h2><ul><li>They are quick.</li><li>They freeze well.</li></ul>
    <h2>Ingredients</h2><ul><li>1 cup oats</li><li>2 eggs</li><li>1 cup milk</li><li>salt</li></ul>
    <h2>Instructions</h2><ol><li>Blend the oats, eggs, milk and salt until smooth.</li>
    <li>Fry spoonfuls of the batter for 2 minutes on each side.</li></ol>
    <h2>Notes</h2><ul><li>Store leftover pancakes in the fridge for three days.</li></ul>"""
    answer = ask("How to make oat pancakes?", quoth.Document(html=page))
    assert texts(answer, "need") == ["1 cup oats", "2 eggs", "1 cup milk", "salt"]
    assert [text.split()[0] for text in texts(answer)] == ["Blend", "Fry"]
    detail = ask("How do I store leftover pancakes?", quoth.Document(html=page))
    assert detail.quotes[0].text.startswith("Store leftover")


def test_guides_vote_and_one_is_followed():
    shared = ["Lift the wheel off the ground.", "Remove the wheel nuts.", "Fit the spare wheel."]
    extras = ["Hum a cheerful tune.", "Admire the scenery.", "Telephone an aunt."]
    guides = [
        quoth.Document(
            title="Changing a wheel",
            text="".join(f"{n}. {step}\n" for n, step in enumerate([extra, *shared], 1)),
        )
        for extra in extras
    ]
    answer = ask("How do I change a wheel?", *guides, sentences=3)
    assert texts(answer) == shared
    assert len(answer.sources) == 1
    assert len(answer.details["other_ways"]) == 2


def test_a_numbered_list_in_another_language():
    page = (
        "# Kaffee kochen\n\n1. Das Wasser in den Topf geben.\n2. Den Kaffee mit der Hand mahlen.\n"
    )
    assert len(steps(ask("Wie kann ich Kaffee kochen?", page))) == 2


def test_a_sentence_that_is_repeated_is_quoted_once():
    text = "Oil the pin to stop a hinge squeaking.\n\n" * 3 + "If it squeaks, tighten the hinge.\n"
    assert ask("How do I stop a hinge squeaking?", text).text.count("Oil the pin") == 1


def test_another_subject_gets_no_answer():
    assert ask("How do I tune a violin?", METHODS, PUMP).no_answer.code == "not_covered"


PIECES = [
    *(line + "\n" for line in (METHODS + PUMP).splitlines()),
    "Step 2: Clean the pump.\n\n",
    "## Step 1\n",
    "## Ingredients\n\n1 cup soap\n2 cups water\n3 oz salt\n\n",
    "--clean\n    Clean the pump.\n",
    "You will need a rag.\n\n",
    "Then clean it with a sponge. Finally, do this:\n",
    "   - Never force the pump.\n",
    "| pump | clean |\n",
    "1. ---\n",
]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(
    pages=st.lists(st.lists(st.sampled_from(PIECES), max_size=25).map("".join), max_size=3),
    question=st.sampled_from(["How do I clean the pump?", "clean a paintbrush", "How do I?"]),
    words=st.none() | st.integers(15, 60),
)
def test_any_layout_gives_true_quotes_in_the_order_of_their_roles(pages, question, words):
    quotes = ask(question, *pages, words=words).quotes
    for quote in quotes:
        assert quote.text.split() == pages[int(quote.document)][quote.start : quote.end].split()
        assert 0 <= quote.score <= 1
    assert len({(quote.document, quote.start, quote.end) for quote in quotes}) == len(quotes)
    roles = [quote.role for quote in quotes]
    assert roles == sorted(roles, key="need".__ne__)
    numbered = [quote for quote in quotes if quote.item]
    assert len({quote.document for quote in numbered}) <= 1
    assert numbered == sorted(numbered, key=lambda quote: quote.start)
    counted = [quote.text for quote in quotes if quote.role != "need"]
    assert bool(counted) == bool(quotes)
    assert not words or len(" ".join(counted).split()) <= words


def test_without_a_question_the_procedure_is_the_summary():
    assert len(steps(quoth.summarize(PUMP, kind="howto"))) == 4
    assert not quoth.summarize("The sky is blue.", kind="howto")


def test_a_bare_recipe_is_its_amounts_and_then_its_method():
    text = "1 cup oats\n2 cups milk\n1 tsp honey\nsalt\n\nBoil the oats in the milk.\n\nAdd honey."
    answer = ask("How do I make porridge?", quoth.Document(title="Porridge", text=text))
    assert texts(answer, "need") == ["1 cup oats", "2 cups milk", "1 tsp honey", "salt"]
    assert steps(answer) == ["Boil the oats in the milk.", "Add honey."]


def test_a_budget_is_not_spent_on_saying_one_thing_twice():
    page = """# Painting a fence

Brush the dirt off the fence boards. Brush the dirt off the fence boards again.

Stir the paint well. Dip the roller in the paint.

Leave everything to dry overnight.
"""
    answer = ask("How do I paint a fence?", page, sentences=3)
    assert answer.text.count("Brush the dirt") == 1
