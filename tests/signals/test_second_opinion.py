import pytest

import quoth

pytest.importorskip("transformers", reason="needs the extra 'rerank', and the model hub")

NOTES = """# Ships

The harbour master inspects the ferry before every crossing to the island.

# Timetable

Boats depart at seven each morning, weather permitting.
"""


def test_the_reranker_lifts_the_passage_that_answers(monkeypatch):
    def lead_of_the_timetable():
        answer = quoth.ask("What time does the ferry depart?", NOTES, kind="general", words=100)
        scores = {quote.section[-1]: quote.score for quote in answer.quotes}
        return scores["Timetable"] - scores.get("Ships", 0)

    before = lead_of_the_timetable()
    monkeypatch.setenv("QUOTH_RERANKER", "cross-encoder/ms-marco-MiniLM-L6-v2")
    assert lead_of_the_timetable() > before


def test_a_folder_without_a_model_is_named(monkeypatch, tmp_path):
    monkeypatch.setenv("QUOTH_RERANKER", str(tmp_path))
    with pytest.raises(quoth.SetupError, match="QUOTH_RERANKER: cannot load"):
        quoth.ask("What time does the ferry depart?", NOTES, kind="general")
