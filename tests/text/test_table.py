import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from quoth.document import Block, BlockKind, Document
from quoth.readers import markdown, prepare
from quoth.text.table import Table
from quoth.text.vectors import embed


def sentences(text):
    """Of one paragraph, whatever a reader would make of its layout."""
    return Table([Document(text=text, blocks=(Block(BlockKind.PARAGRAPH, 0, len(text)),))]).texts


@pytest.mark.parametrize(
    "expected",
    [
        ["Use an acid (e.g. Citric acid) for approx. 30 minutes.", "Rinse."],
        ["Add 2 tbsp. butter and 1 tsp. salt.", "Stir."],
        ["Turn the dial to max.", "Then wait."],
        ['Cut a 5" strip.', "Glue it.", 'Cut a 3" one.'],
        ["It broke :( again.", "I tried twice.", "Now it works :) fine."],
        ["A line that is\nwrapped hard goes on.", "The next one\r\ndoes too."],
        ["Images are saved as .XCF files.", "Export them."],
        ["Wrap them in BEGIN...COMMIT to group them.", "It waits...", "Then it ends."],
        ["Pass an os.PathLike here.", "Use . to mean this folder."],
        ["J.\u00a0K.\u00a0Smith wrote it.", "It sold."],
        ["图书馆周一不开门。", "绿茶要密封！", "对吗？"],
    ],
)
def test_sentences_end_where_a_reader_would_end_them(expected):
    assert sentences(" ".join(expected)) == expected


def test_inline_code_is_never_split():
    table = Table([markdown.parse("Type `stop. Now` to quit. That is all.")])
    assert [table.texts[row] for row in np.flatnonzero(table.quotable)] == [
        "Type stop. Now to quit.",
        "That is all.",
    ]


def test_a_huge_paragraph_splits_like_a_small_one():
    expected = [f"Crate {number} left on time." for number in range(2000)]
    assert sentences(" ".join(expected)) == expected


_PIECES = [
    *". ? ! ... 。 । \" ' “ ” ( ) : e.g Dr J The a é 中 ก 😀 1 \ud800".split(),
    " ",
    " ",
    "\n",
    "\n\n",
    "\xa0",
    "\u2003",
    "\r\n",
]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from(_PIECES), max_size=30).map("".join))
def test_splitting_loses_and_adds_nothing(text):
    assert "".join("".join(sentences(text)).split()) == "".join(text.split())


def test_rows_know_the_headings_above_them():
    page = "# Bikes\n## Tyres\n- Pump them. Check them.\n  - Weekly.\n\n## Chains\nOil it."
    table = Table([markdown.parse(page)])
    weekly, oil = table.texts.index("Weekly."), table.texts.index("Oil it.")
    assert [table.texts[row] for row in table.ancestors(weekly)][:3] == [
        "Pump them.",
        "Tyres",
        "Bikes",
    ]
    assert table.texts[table.above[weekly]] == "Tyres"
    assert table.passage[weekly] == table.passage[table.texts.index("Tyres")] != table.passage[oil]


def test_each_document_is_stemmed_in_its_own_language():
    texts = ["The houses that you see are old.", "Die Häuser sind alt und das Haus ist neu."]
    tokens = Table(prepare(Document(text=text) for text in texts)).tokens
    assert tokens.languages == ["en", "de"]
    assert tokens.counts[1, tokens.term_numbers["haus"]] == 2
    assert tokens.counts[0, tokens.term_numbers["hous"]] == 1


def test_an_empty_table_has_empty_columns():
    table = Table([])
    assert table.quotable.size == table.passage.size == len(table.vectors) == 0


def test_vectors_put_a_paraphrase_before_a_shared_word():
    asked, same, other = embed(["make the text bigger", "increase the font size", "make the bed"])
    assert asked @ same > asked @ other
