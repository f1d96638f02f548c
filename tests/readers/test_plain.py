import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from quoth.readers import plain


def outline(text):
    document = plain.parse(text)
    return [(b.kind.name, b.parent, document.text[b.start : b.end]) for b in document.blocks]


def kinds(text):
    return [kind for kind, _, _ in outline(text)]


def test_hard_wraps_stay_in_one_paragraph():
    text = (
        "The kettle was bought in the spring of that year, on the\n"
        "12. of May, from a shop by the harbour that sold lamps.\n"
        "Nobody has descaled it since."
    )
    assert outline(text) == [("PARAGRAPH", -1, text)]


def test_long_lines_are_paragraphs():
    line = "Rinse the filter" + " and then rinse it again" * 8 + "."
    assert kinds(f"{line}\n{line}") == ["PARAGRAPH", "PARAGRAPH"]


def test_a_title_and_a_numbered_list():
    document = plain.parse(
        "How to repot a fern\n\n1. Water it.\n2. Lift it\n   gently.\n   - Slowly.\n"
    )
    title, first, second, nested = document.blocks
    assert (title.kind.name, title.level) == ("HEADING", 1)
    assert document.text[second.start : second.end] == "Lift it\n   gently."
    assert (first.ordered, first.list_start, second.list_start, second.line) == (True, 1, 1, 4)
    assert (nested.parent, nested.ordered, nested.list_start) == (2, False, 3)


def test_ingredient_lines_are_items():
    text = "2 eggs\n1 cup flour\nsalt\nChopped chives\n\nWhisk it all. Fry it."
    assert kinds(text) == ["ITEM"] * 4 + ["PARAGRAPH"]


def test_a_title_right_above_its_body():
    text = "Noisy fridge\nMy fridge hums all night and I would like to know how to stop it."
    assert kinds(text) == ["HEADING", "PARAGRAPH"]


def test_a_question_stays_quotable():
    assert kinds("Why does it hum?\n\nIt started on Monday.") == ["PARAGRAPH", "PARAGRAPH"]


def test_heading_levels():
    text = "Guide\n=====\n\nCare\n----\nOil it.\n\n### Deep ###\n\nMore.\n"
    blocks = plain.parse(text).blocks
    assert [b.level for b in blocks] == [1, 2, 0, 3, 0]
    assert outline(text)[3] == ("HEADING", 1, "Deep")


def test_numbered_headings_nest():
    text = "Manual\n\n2. Care\n\nKeep it dry.\n\n2.1 Oiling\n\nOil it yearly.\n"
    assert [row[:2] for row in outline(text)][1::2] == [("HEADING", 0), ("HEADING", 1)]


def test_code_keeps_its_indentation_and_blank_lines():
    text = "Run this:\n\n    if x:\n        go()\n\n    stop()\n\n```sh\n# no heading\n\nls\n```\n"
    assert outline(text)[1:] == [
        ("CODE", -1, "    if x:\n        go()\n\n    stop()"),
        ("CODE", -1, "# no heading\n\nls"),
    ]


def test_indented_prose_is_no_code():
    assert kinds("    It was a dark night, and the ferry was late.") == ["PARAGRAPH"]


def test_options_are_terms():
    text = "  -v, --verbose   Say more about\n                  each file.\n"
    text += "  -q\n  --quiet\n      Hush.\n"
    assert outline(text) == [
        ("TERM", -1, "-v, --verbose"),
        ("PARAGRAPH", 0, "Say more about\n                  each file."),
        ("TERM", -1, "-q\n  --quiet"),
        ("PARAGRAPH", 2, "Hush."),
    ]


def test_a_glossary_takes_several_entries():
    entries = ["Mulch: bark spread on soil.", "Loam: rich soil.", "Tilth: crumbly soil."]
    assert kinds("\n".join(entries)) == kinds("\n\n".join(entries)) == ["TERM", "PARAGRAPH"] * 3
    assert kinds(entries[0]) == ["PARAGRAPH"]


def test_quoted_replies_and_warnings():
    blocks = plain.parse("> Is it hot?\n> Very?\nYes.\n\nWarning: it burns.").blocks
    assert [b.kind.name for b in blocks] == ["QUOTED", "PARAGRAPH", "PARAGRAPH"]
    assert blocks[2].notice == "warning"


@pytest.mark.parametrize("newline", ["\r\n", "\r"])
def test_given_text_is_untouched(newline):
    text = "\ufeffCare\n\n- Oil it.\n- Dry it.\n".replace("\n", newline)
    document = plain.parse(text)
    assert document.text == text
    found = [(text[b.start : b.end], b.line) for b in document.blocks]
    assert found == [("Care", 1), ("Oil it.", 3), ("Dry it.", 4)]


PARTS = ["\n", "\n", "\n\n", "\r\n", " ", "    ", "\t", "- ", "1. ", "# ", "> ", "===", "```", "|"]
PARTS += ["-v  ", "Key: ", "::", "Word", "word.", "x()", "$ ", "\x0c", "\u2028", "茶。"]


@settings(derandomize=True, max_examples=500, deadline=None)
@given(st.lists(st.sampled_from(PARTS), max_size=30).map("".join))
def test_blocks_are_ordered_and_lose_no_word(text):
    reached, outside = 0, ""
    for index, block in enumerate(plain.parse(text).blocks):
        assert reached <= block.start < block.end <= len(text)
        assert block.parent < index
        assert block.line == text.count("\n", 0, block.start) + 1
        outside += text[reached : block.start]
        reached = block.end
    if "```" not in text:  # what follows a fence's mark names its language
        assert "ord" not in outside + text[reached:]


def test_a_no_break_space_may_follow_a_sign():
    assert kinds("#\xa0Care\n\n-\xa0Oil it.\n\n1.\xa0Dry it.") == ["HEADING", "ITEM", "ITEM"]


@settings(derandomize=True, max_examples=500, deadline=None)
@given(
    st.lists(st.sampled_from([*PARTS, "Long words of prose " * 5, " of", "Step 1. "]), max_size=12)
)
def test_the_quick_tests_change_nothing(parts):
    text = "Care\n\n" + "".join(parts).replace("Key: ", "Note: ")
    quick = plain.blocks_of(text)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(plain.titles, "is_bare_title", lambda *_: False)
        patch.setattr(plain, "is_paragraph", lambda _: False)
        assert [(b.kind, b.start, b.end) for b in plain.blocks_of(text)] == [
            (b.kind, b.start, b.end) for b in quick
        ]
