import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from quoth.errors import LimitError
from quoth.readers import html, prepare

MANUAL = '<html><head><meta name="generator" content="DocBook XSL"></head><body>'


def outline(page, **options):
    document = html.parse(page, **options)
    return [(b.kind.name, b.parent, document.text[b.start : b.end]) for b in document.blocks]


def test_lists_keep_their_nesting_and_numbers():
    page = "<ol><li><p>Lift.</p><p>Gently.</p><ul><li><span>lever</span></ul></ol>"
    page += "<pre>x</pre><ol start=2><li>Glue.</ol>"
    document = html.parse(page)
    assert document.text == "1. Lift.\n\nGently.\n\n- lever\n\nx\n\n2. Glue."
    assert [b.parent for b in document.blocks] == [-1, 0, 0, -1, -1]
    assert [b.list_start for b in document.blocks] == [0, -1, 2, -1, 0]


def test_typed_lists_are_lists():
    assert outline("<p>1. Lift it.<br>2. Glue it.</p><p>3 is odd.</p>") == [
        ("ITEM", -1, "Lift it."),
        ("ITEM", -1, "Glue it."),
        ("PARAGRAPH", -1, "3 is odd."),
    ]


def test_terms_in_a_row_share_a_description():
    page = """<section id="s"><span id="x"></span>
        <h2>Flags<a class="headerlink" href="#s">¶</a></h2>
        <dl><dt id="n">-n</dt><dt>--dry</dt><dd><p>Pretend.</p><dl><dt>all<dd>Wholly.</dl></dd>
        <dt>-v</dt><dd>Talk.</dd></dl><p>Done.</p></section>"""
    assert outline(page) == [
        ("HEADING", -1, "Flags"),
        ("TERM", 0, "-n\n--dry"),
        ("PARAGRAPH", 1, "Pretend."),
        ("TERM", 1, "all"),
        ("PARAGRAPH", 3, "Wholly."),
        ("TERM", 0, "-v"),
        ("PARAGRAPH", 5, "Talk."),
        ("PARAGRAPH", 0, "Done."),
    ]
    assert [b.anchor for b in html.parse(page).blocks[:2]] == ["s", "n"]


def test_tables():
    page = """<table><tr><th>Key<th>Use<tr><td>F1<td><p>Help</p>
        <tr><td>F2<td><p>Rename.</p><p>Twice to undo.</p>
        <tr><td><p class="func_signature">abs ( x )</p><p>Size</p>
        <tr><td class="hdlist1">-a<br>--all<td>Every one.</table>"""
    assert outline(page) == [
        ("CAPTION", -1, "Key | Use"),
        ("ROW", -1, "F1 | Help"),
        ("TERM", -1, "F2"),
        ("PARAGRAPH", 2, "Rename."),
        ("PARAGRAPH", 2, "Twice to undo."),
        ("TERM", -1, "abs ( x )"),
        ("PARAGRAPH", 5, "Size"),
        ("TERM", -1, "-a\n--all"),
        ("PARAGRAPH", 7, "Every one."),
    ]


@pytest.mark.parametrize(
    "box",
    [
        '<div class="admonition warning"><p class="admonition-title">Warning</p><p>Hot.</p></div>',
        '<div class="caution"><h3 class="title">Caution</h3><p>Hot.</p></div>',
        '<div class="admonitionblock"><table><tr><td><div class="title">Warning</div><td>Hot.',
        '<div class="warning"><table><tr><td><img alt="[W]"><th>Warning<tr><td><p>Hot.',
    ],
)
def test_a_call_outs_title_only_sets_its_notice(box):
    document = html.parse(MANUAL + box)
    assert (document.text, document.blocks[0].notice) == ("Hot.", "warning")


def test_code_keeps_its_shape():
    page = '<pre>\n  if a:\n      <span class="linenos">2</span><b>go</b>(&lt;x&gt;)\n</pre>'
    assert outline(page + "<pre>a<br>  b</pre>") == [
        ("CODE", -1, "if a:\n    go(<x>)"),
        ("CODE", -1, "a\n  b"),
    ]


def test_marks_cover_their_words():
    page = '<h1>T</h1><p> Run <a href="/ls"> <code>ls</code> now </a> <b>twice</b>, <i></i>ok</p>'
    document = html.parse(page)
    assert document.text == "T\n\nRun ls now twice, ok"
    assert [(m.kind, document.text[m.start : m.end], m.target) for m in document.marks] == [
        ("link", "ls now", "/ls"),
        ("code", "ls", ""),
        ("strong", "twice", ""),
    ]


def test_what_is_not_the_pages_words_is_left_out():
    page = """<p>Tea<sup class="ref"><a href="#c">[1]</a></sup> holds 2<sup>8</sup> le&shy;aves
        <img alt="photo"><span hidden>secret</span><script>x()</script><!-- no --></p>"""
    assert html.parse(page).text == "Tea holds 2^8 leaves"


def test_libreoffice_shows_one_wording_and_keeps_index_entries():
    page = """<meta itemprop="keywords" content="keys, saving"><h1>Save</h1><p>Press
        <span class="switchinline"><span hidden id="MAC1">Command</span><span hidden
        id="default1">Ctrl</span></span>+S in the <span class="switchinline"><span hidden
        id="WRITER2">text</span><span hidden id="CALC2">sheet</span></span>.</p>"""
    document = html.parse(MANUAL + page)
    assert document.text == "Save\n\nPress Ctrl+S in the text."
    assert [(m.kind, m.start, m.target) for m in document.marks] == [("index", 0, "keys, saving")]


def test_bold_lines_and_rubrics_are_headings():
    page = '<h2>Tea</h2><p><b>Green</b></p><p><b>Never boil it.</b></p><p class="rubric">Black</p>'
    assert [b.level for b in html.parse(page).blocks] == [2, 3, 0, 3]


def test_only_a_post_quotes_someone_else():
    page = "<blockquote><p>Why?</p></blockquote><p>Because.</p>"
    assert outline(page)[0][0] == "PARAGRAPH"
    assert outline(page, post=True)[0][0] == outline(page, thread="t")[0][0] == "QUOTED"
    assert outline(f'<aside class="quote">{page}</aside>')[0][0] == "QUOTED"


def test_deep_nesting_keeps_its_words_up_to_a_limit():
    assert html.parse("<div><ul><li>" * 900 + "deep").text.endswith("deep")
    with pytest.raises(LimitError, match="nested"):
        html.parse("<div>" * 50_000)


TAGS = ["p", "div", "ul", "ol", "li", "dl", "dt", "dd", "table", "tr", "td", "th", "h1", "h3"]
TAGS += ["b", "code", "pre", "blockquote", "br", "aside", "sup"]
PARTS = [f"<{slash}{tag}>" for tag in TAGS for slash in ("", "/")] + [" ", "\n", "<a href=x>"]
PARTS += ["<div class=note>", "<p class=title>", "<td class=hdlist1>", "</a>", "Note", "1. "]
PARTS += ["word", " word ", "2 cups word"] * 6


@settings(derandomize=True, max_examples=500, deadline=None)
@given(st.lists(st.sampled_from(PARTS), max_size=40).map("".join), st.booleans())
def test_any_markup_gives_a_sound_tree(page, fragment):
    document = html.parse(page, fragment=fragment, id="a")
    assert prepare([document])[0].text == document.text
    for block in document.blocks:
        assert document.text[block.start : block.end].strip()
        assert block.parent < 0 or document.blocks[block.parent].kind.name in (
            "HEADING",
            "TERM",
            "ITEM",
        )
    assert "\0" not in document.text
    assert sorted(document.marks, key=lambda mark: mark.start) == list(document.marks)
    if fragment:
        assert document.text.count("word") == page.count("word")


def test_the_description_of_a_picture_is_no_step():
    picture = (
        '<div class="mediaobject"><img><div class="caption"><p>A blank canvas.</p></div></div>'
    )
    page = f"{MANUAL}<ol><li>{picture}<p>Create an image.</p></li></ol>"
    kinds = {text: kind for kind, _, text in outline(page)}
    assert kinds == {"A blank canvas.": "CAPTION", "Create an image.": "ITEM"}


@pytest.mark.parametrize(
    "unit", ["</ul><label>", "</p><ol>.", "<div/>", "<DIV></x>", "</p><div ", "<input<dt>"]
)
def test_nesting_is_counted_as_the_parser_sees_it(unit):
    with pytest.raises(LimitError):
        html.parse(unit * 20_000)


def test_a_large_drawing_is_not_deep():
    assert html.parse("<svg>" + "<path/>" * 20_000 + "</svg><p>Tea.").text == "Tea."


def test_a_manual_keeps_a_linked_description_but_not_its_footer():
    page = '<dl><dt>CTE</dt><dd><p><a href="a.html">Common Table Expression</a></p></dd></dl>'
    page += '<div class="footer">Made with a tool.</div>'
    assert html.parse(MANUAL + page).text == "CTE\n\nCommon Table Expression"


def test_a_line_broken_after_a_small_word_goes_on():
    page = "<p>The ferry to the island leaves at noon on every day of the<br>\nEaster week.</p>"
    assert len(outline(page)) == 1


def test_many_unclosed_formatting_tags_are_dropped_and_their_words_kept():
    page = html.parse("".join(f"<p><b id=n{number}>Tea {number}.</p>" for number in range(1000)))
    assert (len(page.blocks), page.text[-8:], page.marks) == (1000, "Tea 999.", ())
