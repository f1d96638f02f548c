from hypothesis import given, settings
from hypothesis import strategies as st

from quoth.document import BlockKind
from quoth.readers import prepare
from quoth.readers.outline import Outline


def build(*entries):
    outline = Outline()
    for marker, indent in entries:
        if marker:
            outline.item("item", indent, marker)
        else:
            outline.block(BlockKind.PARAGRAPH, "text", indent)
    return outline.builder.document()


def shape(*entries):
    return [(block.parent, block.list_start) for block in build(*entries).blocks]


def test_letters_nest_under_numbers_at_one_indent():
    assert shape(("1.", 0), ("a.", 0), ("b.", 0), ("2.", 0)) == [(-1, 0), (0, 1), (0, 1), (-1, 0)]


def test_a_paragraph_ends_a_bulleted_list_but_not_a_count():
    assert shape(("-", 0), ("", 0), ("-", 0))[2] == (-1, 2)
    assert shape(("1.", 0), ("", 0), ("2.", 0), ("1.", 0))[2:] == [(-1, 0), (-1, 3)]


def test_i_is_a_letter_only_after_h():
    assert shape(("h.", 0), ("i.", 0))[1] == (-1, 0)
    assert shape(("a.", 0), ("i.", 0))[1] == (0, 1)


@settings(derandomize=True, max_examples=100)
@given(st.lists(st.tuples(st.sampled_from(["", "-", "1.", "2.", "a)", "i."]), st.integers(0, 3))))
def test_the_items_of_a_list_share_a_parent(entries):
    [document] = prepare([build(*entries)])
    for block in document.blocks:
        if block.kind is BlockKind.ITEM:
            assert document.blocks[block.list_start].parent == block.parent
