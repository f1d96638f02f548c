"""What must hold of every document and every answer, whatever the input."""

import msgspec

from quoth.answer import Answer
from quoth.document import BlockKind, Document
from quoth.readers import prepare


def check_fields(document: Document) -> None:
    """All that holds of a document whose blocks and marks were given."""
    encoded = msgspec.json.encode(document)
    assert msgspec.json.decode(encoded, type=Document) == document, "it does not read back"
    assert prepare([document])[0].text == document.text  # this checks ranges and parents


def check_document(document: Document) -> None:
    check_fields(document)
    for block in document.blocks:
        assert document.text[block.start : block.end].strip(), "a block is empty"
        if block.kind is BlockKind.ITEM:
            assert block.list_start >= 0, "an item is in no list"
            assert document.blocks[block.list_start].kind is BlockKind.ITEM, "a list has no item"
    starts = [mark.start for mark in document.marks]
    assert starts == sorted(starts), "marks are out of order"


def check_answer(answer: Answer) -> None:
    """`answer` was asked for `with_text`."""
    msgspec.json.decode(msgspec.json.encode(answer), type=Answer)
    assert bool(answer.quotes) == (answer.no_answer is None), "quotes, or a reason for none"
    texts = {source.id: source.text or "" for source in answer.sources}
    for quote in answer.quotes:
        cited = texts[quote.document][quote.start : quote.end]
        assert quote.text.strip(), "a quote is empty"
        assert quote.text.split() == cited.split(), "a quote is not its slice"
