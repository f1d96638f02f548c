from quoth import Document, Quote
from quoth.interfaces.web.excerpts import stretches
from quoth.readers import prepare


def test_a_long_source_is_shown_only_around_its_quotes():
    filler = "Nothing happens here.\n\n" * 2000
    text = f"{filler}First. Second.\n\n{filler}Last."
    place = {"role": "point", "document": "0", "location": "", "section": (), "score": 0}
    quotes = [
        Quote(text=words, start=text.index(words), end=text.index(words) + len(words), **place)
        for words in ("Last.", "First.", "Second.")
    ]
    shown = list(stretches(prepare([Document(text=text)])[0], quotes))
    pieces = [piece for stretch in shown for piece in stretch.pieces]
    assert [words for words, quote in pieces if quote] == ["First.", "Second.", "Last."]
    assert sum(stretch.block is None for stretch in shown) == 2
    assert sum(len(words) for words, _ in pieces) < len(text) / 3
