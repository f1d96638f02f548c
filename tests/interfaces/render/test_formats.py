"""In every format, what a document says stays text."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from rich.cells import cell_len
from selectolax.lexbor import LexborHTMLParser

from quoth import Answer, Quote, Source
from quoth.interfaces.render.citations import link_to
from quoth.interfaces.render.code import coloured
from quoth.interfaces.render.harmless import harmless
from quoth.interfaces.render.html import standalone
from quoth.interfaces.render.markdown import markdown
from quoth.interfaces.render.terminal import styled
from quoth.interfaces.render.text import plain
from quoth.interfaces.render.view import view_of

quick = settings(derandomize=True, deadline=None, max_examples=60)
MARKUP = [*"`*_[]()<>&#!|~-+=\\\"'", "<script>", "<img src=x>", "```", "1. ", "&amp;", " ", "a"]
markup = st.lists(st.sampled_from(MARKUP), min_size=1, max_size=10).map("".join).filter(str.strip)
roles = st.sampled_from(["point", "step", "need", "warning", "definition", "code"])
ESCAPES = re.compile(r"\x1b\[[0-9;]*m|\x1b]8;[^\x1b]*\x1b\\")


def view_with(text, role="point", location="javascript:alert(1)"):
    """A view in which every field that a document can fill is `text`."""
    place = {"document": "a", "start": 0, "end": 1, "location": location, "score": 1}
    quote = Quote(text=text, role=role, section=(text, text), term=text, **place)
    source = Source(id="a", title=text, url=location, author=text)
    details = {"other_ways": [{"title": text, "location": location}], "note": text}
    answer = Answer(
        kind="general", method="auto", quotes=(quote,), sources=(source,), details=details
    )
    return view_of(answer, question=text, explain=True)


@quick
@given(markup, roles)
def test_markdown_shows_markup_as_it_was_written(text, role):
    page = LexborHTMLParser(MarkdownIt("commonmark").render(markdown(view_with(text, role))))
    assert not page.css("a, img, script, hr, h1")
    assert page.css_first("h2").text() == " ".join(text.split())
    quoted = page.css_first("h3 + *").text()
    assert " ".join(text.split()) in " ".join(quoted.split())


@quick
@given(markup, roles)
def test_html_shows_markup_as_it_was_written(text, role):
    page = LexborHTMLParser(standalone(view_with(text, role)))
    assert not page.css("main img, main script, a:not([href^='#']), [src], link")
    assert page.css_first(".quote").text().split() == text.split()


@pytest.mark.parametrize("draw", [plain, styled, markdown, standalone])
@pytest.mark.parametrize("role", ["point", "code"])
def test_control_characters_never_pass(draw, role):
    text = "a\x1b[2J\x07\x9b\u202e\x08b"
    drawn = ESCAPES.sub("", draw(view_with(text, role, f"https://site.example/{text}")))
    assert not set(drawn) & set("\x1b\x07\x9b\u202e\x08")
    assert "␛" in drawn


def test_the_terminal_wraps_prose_and_links_locations(monkeypatch, answer_of):
    monkeypatch.setenv("COLUMNS", "40")
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("NO_COLOR", raising=False)
    code = "print('" + "x" * 60 + "')"
    rows = [
        ("step", "Turn it. " * 12, {"item": 1}),
        ("step", "漢字" * 40, {"item": 2}),
        ("code", code),
    ]
    drawn = styled(view_of(answer_of("howto", *rows)))
    lines = ESCAPES.sub("", drawn).splitlines()
    assert [line.strip() for line in lines if cell_len(line) > 40] == [code]
    assert lines[2].startswith("     ")
    assert link_to("guide.md:3", "guide.md") in drawn
    assert "\x1b[32m'" in drawn


@pytest.mark.parametrize(
    ("location", "path", "link"),
    [
        ("https://site.example/a b#c", "", "https://site.example/a%20b#c"),
        ("/docs/a#1.pdf#page=2", "/docs/a#1.pdf", "file:///docs/a%231.pdf#page=2"),
        ("/docs/a.md:12", "/docs/a.md", "file:///docs/a.md"),
        ("javascript:alert(1)", "", ""),
        ("data:text/html,hello", "posts.jsonl", ""),
    ],
)
def test_links(location, path, link):
    assert link_to(location, path) == link


@quick
@given(st.sampled_from(["", ">>> ", "$ ", "SELECT ", "import a\n"]), st.text())
def test_colouring_and_neutralising_keep_every_character_in_place(opening, text):
    assert "".join(piece for piece, _ in coloured(opening + text)) == opening + text
    assert len(harmless(text + "\r\n")) == len(text) + 2
