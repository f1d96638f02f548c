import pytest

from quoth.kinds.brief.newswire import dateline_length, is_furniture, lacks_speaker


@pytest.mark.parametrize(
    "dateline",
    [
        "LIMA, Peru (AP) -- ",
        "(CNN)",
        "NEW YORK — ",
        "OSLO, March 9 (Reuters) - ",
        "Dam fails Monday 9 March 2026 08.15 GMT ",
        "Photograph: Jo Park/Getty Images ",
        "",
    ],
)
def test_a_dateline_ends_where_the_sentence_starts(dateline):
    assert dateline_length(f"{dateline}A dam failed.") == len(dateline)


@pytest.mark.parametrize(
    "text",
    [
        "NATO - Europe's shield - met.",
        "Ann Roe (Labour) - A rising star - won.",
        "NASA (AP) said so.",
    ],
)
def test_a_sentences_own_subject_is_no_dateline(text):
    assert dateline_length(text) == 0


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Ann Roe, left, greets voters.", True),
        ("The dam on Monday. (Jo Park/AP)", True),
        ("Reporting by Jo Park.", True),
        ("The storm left 3 dead, right after dawn.", False),
        ("Subscribers fled the service.", False),
        ("Copyright holders sued the site.", False),
    ],
)
def test_furniture(text, expected):
    assert is_furniture(text) == expected


def test_a_quotation_needs_a_named_speaker():
    assert lacks_speaker('"We ran," she said.')
    assert lacks_speaker("“We ran.”")
    assert not lacks_speaker('"We ran," Ann Roe said.')
