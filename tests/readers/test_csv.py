import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from quoth.errors import ReadError
from quoth.readers import read_stream


def read(text, name="a.csv", encoding="utf-8"):
    return list(read_stream(name, io.BytesIO(text.encode(encoding))))


@pytest.mark.parametrize(
    "source",
    [
        'title,text\nTea,"Warm the pot, then pour."\n',
        "Title;Text\r\nTea;Warm the pot, then pour.\r\n;\r\n",
        "sep=|\nQuestion|Answer\nTea|Warm the pot, then pour.",
        "Kitchen notes\t\n\ntitle\tbody\nTea\tWarm the pot, then pour.\n",
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_row_is_a_document(source, encoding):
    assert [(d.title, d.text) for d in read(source, encoding=encoding)] == [
        ("Tea", "Warm the pot, then pour.")
    ]


def test_thread_columns():
    [post] = read("id,thread,score,accepted,text\n7,1,3,Yes,Use wax.\n")
    assert (post.id, post.thread, post.score, post.accepted) == ("7", "1", 3, True)


def test_dates_and_numbers_as_spreadsheets_write_them():
    rows = read("date;score;text\n2/5/2026 9:30;1,5;A.\n31/5/2026;1,200;B.\n;N/A;C.\n")
    assert [(d.date, d.score) for d in rows] == [
        ("2026-05-02", 1.5),
        ("2026-05-31", 1200),
        ("", None),
    ]
    with pytest.raises(ReadError, match="day or the month first"):
        read("date,text\n2/5/2026,A.\n")


def test_a_file_with_no_text_column_is_a_table():
    [table] = read("tree,height\noak,40\n")
    assert table.text == "tree | height\n\noak | 40"
    assert [(block.kind.name, block.line) for block in table.blocks] == [("CAPTION", 1), ("ROW", 2)]


def test_unquoted_tsv_keeps_its_quotation_marks():
    assert read('id\ttext\n1\t"Stop" she said.\n', "a.tsv")[0].text == '"Stop" she said.'


@pytest.mark.parametrize(
    ("source", "cause"),
    [('id,text\n1,"Cut sh', "a.csv:2: .*truncated"), ("id,text\n1,One, two\n", "a.csv:2: 3 cells")],
)
def test_causes_are_named(source, cause):
    with pytest.raises(ReadError, match=cause):
        read(source)


@settings(derandomize=True, max_examples=100)
@given(st.lists(st.text('ab ,;|"\t\n', max_size=12), min_size=1), st.sampled_from(",;\t|"))
def test_written_cells_come_back(cells, delimiter):
    texts, output = [f"A{cell}z" for cell in cells], io.StringIO()
    csv.writer(output, delimiter=delimiter).writerows([("n", "text"), *enumerate(texts)])
    assert [document.text for document in read(output.getvalue())] == texts


def test_a_row_of_bars_is_no_block():
    assert len(read("tree,height\n|,|\noak,40\n")[0].blocks) == 2


def test_clear_dates_need_not_share_a_form():
    rows = read('date,text\n31 May 2026 9:30,A.\n1780228800,B.\n"Sun, 31 May 2026 12:00:00 GMT",C.')
    assert {document.date[:10] for document in rows} == {"2026-05-31"}
    with pytest.raises(ReadError, match=r"a\.csv:3: date: 'soon' is unclear"):
        read("date,text\n31 May 2026,A.\nsoon,B.")
