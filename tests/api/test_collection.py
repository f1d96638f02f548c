import io
import pickle
from pathlib import Path

import pytest

import quoth
from quoth.api.collection import request_for

EXAMPLES = Path(__file__).parents[2] / "examples"


def test_every_public_name_exists():
    assert all(getattr(quoth, name).__name__ == name for name in quoth.__all__)


def test_a_str_is_text_even_if_it_names_a_file():
    name = str(EXAMPLES / "glossary.md")
    assert [document.text for document in quoth.read(name)] == [name]


def test_sources_of_every_sort_mix(tmp_path):
    (path := tmp_path / "a.md").write_text("From a file.")
    sources = [path, "Plain.", quoth.Document(html="<p>Marked up.</p>"), {"id": 9, "text": "Dict."}]
    documents = quoth.read(iter([*sources, io.BytesIO(b"Streamed.")]))
    assert {document.id: document.text.strip() for document in documents} == {
        str(path): "From a file.",
        "1": "Plain.",
        "2": "Marked up.",
        "9": "Dict.",
        "stream": "Streamed.",
    }


def test_a_collection_answers_after_its_files_are_gone_and_in_another_process(tmp_path):
    (path := tmp_path / "ferry.txt").write_text("It has no cars. The ferry leaves at nine.")
    collection = quoth.Collection(tmp_path)
    path.unlink()
    answer = collection.ask("When does the ferry leave?", sentences=1)
    assert answer.text == "The ferry leaves at nine."
    assert collection.document(answer.quotes[0].document).path == str(path)
    copy = pickle.loads(pickle.dumps(collection))
    assert copy.ask("When does the ferry leave?", sentences=1) == answer


def test_half_a_surrogate_pair_keeps_the_offsets():
    (_, quote) = quoth.summarize("Cut \ud83d short. Then more.", method="lead").quotes
    assert (quote.start, quote.text) == (13, "Then more.")


@pytest.mark.parametrize("table", ["", "[aspects]\n"])
def test_a_template_file(tmp_path, table):
    (path := tmp_path / "t.toml").write_text(f'\ufeff{table}cause = ["A seal failed."]', "utf-8")
    assert request_for("", template=path).template == {"cause": ("A seal failed.",)}


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: quoth.ask("", "Text."), "empty"),
        (lambda: quoth.ask("Why?", b"bytes"), "not bytes"),
        (lambda: quoth.ask("Why?", [quoth.Document(id="a")] * 2), "two documents"),
        (lambda: quoth.summarize("Text.", template={"cause": 3}), "list of example sentences"),
        (lambda: quoth.summarize("Text.", template={}), "no aspects"),
    ],
)
def test_bad_requests(call, cause):
    with pytest.raises(quoth.RequestError, match=cause):
        call()


def test_a_misspelt_option_is_refused():
    with pytest.raises(TypeError, match="'word'"):
        quoth.ask("Why?", "Text.", word=5)
