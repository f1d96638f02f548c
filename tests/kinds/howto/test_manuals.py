"""How-to answers that the search finds in a manual."""

import pytest

import quoth
from quoth.kinds.howto.manuals import FromSearch
from quoth.kinds.howto.outline import Outline
from quoth.kinds.locate import Search
from quoth.readers import prepare
from quoth.request import Request
from quoth.signals.question import Question
from quoth.text.table import Table

PRINTERS = """# Printers

## Queues

Each printer has a queue. A queue may be paused, and a paused queue keeps its jobs.
Whether a queue was paused is described in the section on logs.

To pause a queue, use the `lpause` command.

## Logs

The log tells when each job was printed.
"""


def ask(question, *sources, **options):
    return quoth.ask(question, list(sources), kind="howto", **options)


def manual(*pages):
    """Some pages among enough others that something is always near a question."""
    filler = (f"# Part {n}\n\nPart {n} of the machine is made of steel.\n" for n in range(250))
    return [*pages, *filler]


def test_the_instruction_comes_before_what_only_mentions_the_subject():
    answer = ask("How do I pause a queue?", PRINTERS)
    assert answer.quotes[0].text.startswith("To pause a queue")
    assert "section on logs" not in answer.text


def test_a_sentence_that_states_the_matter_brings_the_order_after_it():
    page = """# Care

Limescale in the boiler slows the heating. It builds up over months. Run the rinse cycle with acid.

# Storage

The machine is kept upright.
"""
    assert "Run the rinse cycle" in ask("How do I deal with limescale in the boiler?", page).text


def test_code_finishes_a_sentence_that_has_no_colon():
    page = """<h1>Shelves</h1><h2>Options</h2><dl><dt>--list</dt><dd>List all shelves.</dd></dl>
    <h2>Overview</h2><p>To list all shelves, type</p><pre>SHOW EVERYTHING;</pre>"""
    answer = ask("How do I list all shelves?", quoth.Document(html=page), words=100)
    assert {"List all shelves.", "SHOW EVERYTHING;"} <= {quote.text for quote in answer.quotes}


def test_a_long_procedure_for_another_task_is_not_given_for_one_of_its_words():
    steps = [f"Loosen bolt number {n} of the frame and keep its washer safe." for n in range(20)]
    steps.insert(10, "Drain the coolant into a bucket.")
    listed = "".join(f"{n}. {step}\n" for n, step in enumerate(steps, 1))
    answer = ask("How do I drain the coolant?", *manual(f"# Scrapping the lathe\n\n{listed}"))
    assert [quote.text for quote in answer.quotes] == ["Drain the coolant into a bucket."]
    whole = ask("How do I scrap the lathe?", *manual(f"# Scrapping the lathe\n\n{listed}"))
    assert len(whole.quotes) == 21


def test_prose_steps_do_not_end_on_the_promise_of_a_picture():
    page = """# Folding a napkin

Lay the napkin flat.

Fold it corner to corner.

Roll it from the long edge. The result looks like this:
"""
    assert ask("How do I fold a napkin?", page).quotes[-1].text == "Roll it from the long edge."


@pytest.mark.parametrize(("pages", "is_silent"), [([PRINTERS], False), (manual(PRINTERS), True)])
def test_only_a_large_manual_needs_more_than_bare_coverage(pages, is_silent):
    table = Table(prepare(quoth.Document(text=page) for page in pages))
    search = Search(table, Question("How do I repaint the lid of a printer?"))
    search.coverage = 0.0
    outcome = FromSearch(Request(), Outline(table), search).outcome()
    assert isinstance(outcome, quoth.NoAnswer) == is_silent
