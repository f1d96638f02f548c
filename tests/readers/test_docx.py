import zipfile

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from quoth.errors import LimitError, ReadError
from quoth.readers import read_path


@pytest.fixture
def path(tmp_path):
    return tmp_path / "a.docx"


def read(word, path):
    word.save(path)
    [document] = read_path(path)
    return document, [(b.kind.name, document.text[b.start : b.end]) for b in document.blocks]


def test_structure(path):
    word = docx.Document()
    word.add_heading("Boats", 0)
    word.add_heading("Mooring", 2)
    word.add_paragraph("Use ").add_run("two").bold = True
    word.add_paragraph("Tie the bow.", "List Number")
    word.add_paragraph("Tie the stern.", "List Number")
    word.add_paragraph("a.\tCheck the knot.")
    row = word.add_table(1, 2).rows[0]
    row.cells[0].text, row.cells[1].text = "Rope", "12 m"
    document, blocks = read(word, path)
    assert blocks == [
        ("HEADING", "Boats"),
        ("HEADING", "Mooring"),
        ("PARAGRAPH", "Use two"),
        ("ITEM", "Tie the bow."),
        ("ITEM", "Tie the stern."),
        ("ITEM", "Check the knot."),
        ("ROW", "Rope | 12 m"),
    ]
    assert document.title == "Boats"
    assert "2. Tie the stern." in document.text
    assert [document.text[m.start : m.end] for m in document.marks] == ["two"]


def test_tracked_changes_are_accepted_and_hidden_text_is_left_out(path):
    word = docx.Document()
    paragraph = word.add_paragraph("Wait ")
    for tag, inner, text in (("del", "delText", "two"), ("ins", "t", "ten")):
        change = f"<w:{tag} {nsdecls('w')}><w:r><w:{inner}>{text}</w:{inner}></w:r></w:{tag}>"
        paragraph._p.append(parse_xml(change))
    paragraph.add_run(" secret").font.hidden = True
    paragraph.add_run(" days.")
    assert read(word, path)[1] == [("PARAGRAPH", "Wait ten days.")]


def test_a_sentence_broken_with_enter_is_joined(path):
    word = docx.Document()
    word.add_paragraph("When the tide has turned and the wind has dropped you may")
    word.add_paragraph("cast off.")
    assert read(word, path)[0].text.endswith("you may cast off.")


def test_causes_are_named(path):
    docx.Document().save(path)
    path.write_bytes(path.read_bytes()[:-200])
    with pytest.raises(ReadError, match="truncated"):
        list(read_path(path))
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("notes.txt", "hello")
    with pytest.raises(ReadError, match="not a Word document"):
        list(read_path(path))


def test_expansion_is_limited(path):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("word/document.xml", b" " * (20 << 20))
    with pytest.raises(LimitError, match="200 times"):
        list(read_path(path))


def test_only_as_much_of_a_styles_name_counts_as_word_allows(path):
    word = docx.Document()
    word.add_paragraph("Cast off.", word.styles.add_style("a" * 255 + " code", 1))
    assert read(word, path)[1] == [("PARAGRAPH", "Cast off.")]
