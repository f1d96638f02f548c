import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from quoth.errors import LimitError
from quoth.readers import prepare, rst

GUIDE = """\
=======
Kettles
=======

.. module:: kettle
.. |name| replace:: Brewer
.. a comment
   of two lines

Use :func:`~kettle.boil` with *care*, says |name| [1]_, or see
:ref:`the guide <guide>`::

    boil(
        1)

Calls
-----

.. function:: boil(litres)
              boil()
   :noindex:

   Heat ``water``.

   .. deprecated:: 2.0
      Use a pan.

.. glossary::

   scale
   fur
      White crust.

#. Fill.

   .. code-block:: sh
      :linenos:

      fill --cold

.. warning:: Hot.

=== ====
Key Use
=== ====
F1  Help
=== ====

+----+------+
| F2 | Name |
+----+------+
"""


def test_a_sphinx_page():
    document = rst.parse(GUIDE)
    assert [
        (b.kind.name, b.parent, b.line, document.text[b.start : b.end]) for b in document.blocks
    ] == [
        ("HEADING", -1, 2, "Kettles"),
        ("PARAGRAPH", 0, 10, "Use boil() with care, says Brewer, or see\nthe guide:"),
        ("CODE", 0, 13, "boil(\n    1)"),
        ("HEADING", 0, 16, "Calls"),
        ("TERM", 3, 19, "kettle.boil(litres)\nkettle.boil()"),
        ("PARAGRAPH", 4, 23, "Heat water."),
        ("PARAGRAPH", 4, 25, "Deprecated since version 2.0:\nUse a pan."),
        ("TERM", 3, 30, "scale\nfur"),
        ("PARAGRAPH", 7, 32, "White crust."),
        ("ITEM", 3, 34, "Fill."),
        ("CODE", 9, 39, "fill --cold"),
        ("PARAGRAPH", 3, 41, "Hot."),
        ("CAPTION", 3, 44, "Key | Use"),
        ("ROW", 3, 46, "F1 | Help"),
        ("ROW", 3, 50, "F2 | Name"),
    ]
    assert [b.notice for b in document.blocks if b.notice] == ["deprecated", "warning"]
    assert [b.anchor for b in document.blocks if b.anchor] == ["kettles", "calls", "kettle.boil"]


def test_other_files_are_never_included(tmp_path):
    other = tmp_path / "other.txt"
    other.write_text("Private.")
    text = f".. include:: {other}\n.. raw:: html\n   :file: {other}\n\n<b>Mine.</b>"
    assert rst.parse(text).text == "<b>Mine.</b>"


def test_deep_nesting_is_refused():
    with pytest.raises(LimitError, match="nested"):
        rst.parse("- " * 100 + "deep")


PARTS = ["\n", "\n", "\n\n", " ", "   ", "- ", "#. ", ".. ", "note:: ", "function:: ", "::", "`"]
PARTS += ["*", "====", "== ==", "+--+", "|", ":a: ", "-v  ", "word", "_", "\\", "list-table:: "]


@settings(derandomize=True, max_examples=500, deadline=None)
@given(st.lists(st.sampled_from(PARTS), max_size=25).map("".join))
def test_any_text_gives_a_sound_tree(text):
    document = rst.parse(text, id="a")
    assert prepare([document])[0].text == document.text
    assert all(1 <= block.line <= text.count("\n") + 1 for block in document.blocks)
