import pytest

from quoth.document import Block, BlockKind, Crumb, Document
from quoth.errors import RequestError
from quoth.readers import prepare
from quoth.readers.records import document_from, request_from


def test_text_and_html_get_ids_and_blocks():
    page = "<html><title>Theirs</title><p>Two.</p>"
    first, second = prepare([Document(text="\ufeffOne.\r\n"), Document(html=page, title="Mine")])
    assert (first.id, first.text, first.blocks[0].start) == ("0", "\ufeffOne.\r\n", 1)
    assert (second.id, second.text, second.html, second.title) == ("1", "Two.", "", "Mine")


@pytest.mark.parametrize(
    ("documents", "message"),
    [
        ([Document(id="a"), Document(id="a")], "two documents have the id 'a'"),
        ([Document(text="a", html="b")], "both"),
        ([Document(text="a", blocks=(Block(BlockKind.CODE, 0, 2),))], "outside the text"),
        ([Document(text="a", blocks=(Block(BlockKind.CODE, 0, 1, parent=0),))], "parent"),
    ],
)
def test_unsound_documents_are_refused(documents, message):
    with pytest.raises(RequestError, match=message):
        prepare(documents)


def test_a_record_as_users_write_it():
    record = {"id": 7, "thread": 3.0, "text": "a\ud83d", "url": None, "score": "2", "views": 9}
    assert document_from(record) == Document(id="7", thread="3", text="a?", score=2)
    assert document_from({"text": "", "score": float("nan")}).score is None


@pytest.mark.parametrize("date", ["2026-05-31", "2026/05/31", "May 31, 2026", 1780228800000])
def test_clear_dates_become_iso(date):
    assert document_from({"text": "", "date": date}).date[:10] == "2026-05-31"


@pytest.mark.parametrize(
    ("record", "message"),
    [
        ({"documents": [{"body": "a"}]}, r"documents\[0\]: .* needs 'text' or 'html'.*'body'"),
        ({"seen": [{"text": "a", "html": "b"}]}, "both"),
        ({"documents": [{"text": 3}]}, "text: Expected `str`"),
        ({"documents": [{"text": "", "date": "01/02/2026"}]}, "unclear"),
        ({"documents": "a"}, "must be a list"),
        ({"words": 0}, "words"),
        ([], "JSON object"),
    ],
)
def test_a_bad_request_names_its_fault(record, message):
    with pytest.raises(RequestError, match=message):
        request_from(record)


def test_a_request():
    request = request_from({"id": 1, "kind": None, "documents": ["a", {"html": "b"}], "x": 1})
    assert (request.id, request.documents) == (1, (Document(text="a"), Document(html="b")))


def test_a_posts_quotation_is_a_reply_only_if_it_repeats_an_earlier_post():
    first = Document(text="Leave the lid open all night.", score=1)
    quotations = ["Leave the lid open all night.", "Descale the appliance every month."]
    html = "".join(f"<blockquote>{text}</blockquote><p>Quite so.</p>" for text in quotations)
    post = prepare([first, Document(html=html, score=2)])[1]
    assert [block.kind.name for block in post.blocks] == ["QUOTED"] + ["PARAGRAPH"] * 3


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"blocks": (Block(BlockKind.TITLE, 0, 1),)}, "stands nowhere"),
        ({"trail": (Crumb(BlockKind.PARAGRAPH, "Not in the text."),)}, "headings and terms"),
        ({"offset": -1}, "offset"),
    ],
)
def test_nothing_outside_the_text_can_become_a_quote(fields, message):
    with pytest.raises(RequestError, match=message):
        prepare([Document(text="a", **fields)])


def test_a_null_text_is_an_empty_one():
    assert document_from({"id": "a", "text": None}) == Document(id="a")


def test_half_an_emoji_is_dropped_from_every_field():
    document = document_from({"text": "", "author": "a\ud83d", "tags": ["\ude00"]})
    assert (document.author, document.tags) == ("a?", ("?",))
