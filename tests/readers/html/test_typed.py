import pytest

from quoth.readers import html

MANUAL = '<html><head><meta name="generator" content="makeinfo"><title>Kettles</title></head><body>'
BODY = "<p>Fill it.<p>Boil it.<p>Pour it.<p>Dry it."


def sections(page):
    """Each paragraph, with the text and the anchor of the heading above it."""
    document = html.parse(page)
    texts = [document.text[block.start : block.end] for block in document.blocks]
    return [
        (texts[block.parent], document.blocks[block.parent].anchor, text)
        for block, text in zip(document.blocks, texts, strict=True)
        if block.kind.name == "PARAGRAPH" and block.parent >= 0
    ]


def test_signatures_in_bold_and_italic_are_all_headings():
    page = "<a name=a></a><p><b>SET lid;</b><p>Shuts it.<a name=b></a><hr>"
    page += "<p><b>SET </b><i>pot.</i><b>heat;<br>SET heat = </b><i>N</i></p><p>Warms it."
    assert sections(MANUAL + page) == [
        ("SET lid;", "a", "Shuts it."),
        ("SET heat = N", "b", "Warms it."),
    ]


def test_questions_in_bold_are_headings_on_a_page_but_not_in_a_post():
    faq = "<p><b>(1) Is it hot?</b><p>Yes.</p><a name=q2></a><p><b>(2) It leaks.</b><p>Mend it."
    assert sections(MANUAL + faq) == [
        ("(1) Is it hot?", "", "Yes."),
        ("(2) It leaks.", "q2", "Mend it."),
    ]
    assert sections(faq) == []


def test_a_line_that_repeats_the_title_stands_above_the_headings():
    page = html.parse(f"{MANUAL}<div>Kettles</div><h1>1. Use</h1>{BODY}")
    assert [(block.level, block.parent) for block in page.blocks[:2]] == [(1, -1), (2, 0)]


@pytest.mark.parametrize(
    "furniture",
    [
        '<h1><a href="/">Kitchen manual</a></h1>',
        '<p>Next: <a href="a">Lids</a>, Up: (dir) [<a href="c">Contents</a>]</p>',
        '<table><tr><td>[<a href="a">&lt;&lt; Pots</a>]<td>[ Up ]<td>[<a href="b">?</a>]</table>',
        '<div id="footer"><p>This page is for version 2.</p></div>',
    ],
)
def test_a_manuals_furniture_is_left_out(furniture):
    page = html.parse(f'{MANUAL}{furniture}<h1>Kettles<a href="#toc">TOC</a></h1><p>Fill it.')
    assert page.text == "Kettles\n\nFill it."


def test_a_section_may_be_about_footers():
    assert "Fill" in html.parse(f'{MANUAL}<div class="section" id="footer">{BODY}</div>').text


def test_a_manual_may_lay_out_its_sections_as_a_list():
    page = "<ul><li><h4>boil</h4><p>Boils it.</li><li><h4>pour</h4><p>Pours it.</li></ul>"
    assert sections(MANUAL + page) == [("boil", "", "Boils it."), ("pour", "", "Pours it.")]


def test_a_field_in_a_table_reads_as_one():
    assert html.parse("<table><tr><th>Default:<td>Off</table>").text == "Default: Off"


def test_a_first_sentence_in_bold_is_no_heading():
    page = html.parse(f'{MANUAL}<div id="story"><p><b>The lock is shut.</b>{BODY}')
    assert page.blocks[0].kind.name == "PARAGRAPH"
