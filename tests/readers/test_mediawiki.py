import bz2

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from quoth.readers import prepare, read_path
from quoth.readers.mediawiki.page import from_wikitext
from quoth.readers.mediawiki.wikitext import Wikitext

DUMP = """<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" xml:lang="de">
<siteinfo><base>https://wiki.example.org/wiki/Start</base>
  <namespaces><namespace key="14">Kategorie</namespace></namespaces></siteinfo>
<page><title>Peat bog</title><ns>0</ns>
  <revision><timestamp>2025</timestamp><text>Old.</text></revision>
  <revision><timestamp>2026</timestamp><text>It is wet. [[Kategorie:Land|P]]</text></revision>
</page>
<page><title>Talk:Peat bog</title><ns>1</ns><revision><text>Is it?</text></revision></page>
<page><title>Mire</title><ns>0</ns><redirect title="Peat bog"/>
  <revision><text>#REDIRECT [[peat bog]]</text></revision></page>
</mediawiki>"""


def parse(source):
    return from_wikitext(source, Wikitext())


def test_a_dump(tmp_path):
    (tmp_path / "a.xml.bz2").write_bytes(bz2.compress(DUMP.encode()))
    [page] = read_path(tmp_path / "a.xml.bz2")
    assert (page.title, page.text, page.language) == ("Peat bog", "It is wet.", "de")
    assert page.url == "https://wiki.example.org/wiki/Peat_bog"
    assert (page.tags, page.aliases) == (("Land",), ("Mire",))


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("{{Infobox\n | a = {{b|[[c]]}}\n}}\n'''Peat''' is ''soil''.", "Peat is soil."),
        ('Wet.<ref name="a">{{cite|x}}</ref><ref name=b/> Cold.<!-- no -->', "Wet. Cold."),
        ("[[File:A.jpg|thumb|A [[bog]]]] Bogs sink.[[fr:Tourbe]]", "Bogs sink."),
        ("Peat ({{IPAc-en|p|i|t}}; also turf) burns.", "Peat (also turf) burns."),
        ("It is {{convert|2|to|3|m|ft}} deep.", "It is 2 to 3 m deep."),
        ("It lies at {{coord|1|2}} today.", "It lies at […] today."),
        ("See [https://example.org the map], if a<z.", "See the map, if a<z."),
        ("Type <nowiki>[[a]]</nowiki>.", "Type [[a]]."),
        ("Wet.\n== Gallery ==\n{{x}}\n== References ==\n* A book", "Wet."),
        ('{|\n! A !! B\n|-\n| style="x" | [[C|1]] || 2\n|}', "A | B\n\n1 | 2"),
    ],
)
def test_prose_is_clean(source, expected):
    assert parse(source).text == expected


def test_structure():
    page = parse("== Cutting ==\n# Dig.\n#* Deep.\n# Dry.\n\n dig --deep\n; Slane : A spade.")
    assert [(b.kind.name, b.parent, page.text[b.start : b.end]) for b in page.blocks] == [
        ("HEADING", -1, "Cutting"),
        ("ITEM", 0, "Dig."),
        ("ITEM", 1, "Deep."),
        ("ITEM", 0, "Dry."),
        ("CODE", 0, "dig --deep"),
        ("TERM", 0, "Slane"),
        ("PARAGRAPH", 5, "A spade."),
    ]


def test_links_target_titles():
    page = parse("[[moss]]es and [[Bog_oak#Uses|old wood]] or [[Ærø & Fanø]]")
    assert [(page.text[m.start : m.end], m.target) for m in page.marks] == [
        ("mosses", "Moss"),
        ("old wood", "Bog oak"),
        ("Ærø & Fanø", "Ærø & Fanø"),
    ]


PIECES = [
    "{{",
    "}}",
    "[[",
    "]]",
    "|",
    "{|",
    "|}",
    "\n",
    "*",
    "=",
    "'''",
    "<ref>",
    "a",
    " ",
    "convert",
]


@settings(derandomize=True, max_examples=200)
@given(st.lists(st.sampled_from(PIECES)))
def test_any_markup_gives_a_sound_document(pieces):
    [page] = prepare([parse("Start.\n\n" + "".join(pieces))])
    assert page.text.startswith("Start.")
    assert not {"\x00", "\x01"} & set(page.text)


def test_a_link_inside_a_links_target_stands_alone():
    page = parse("[[Æ " * 30 + "]]" * 30)
    assert (page.text.split(), [mark.target for mark in page.marks]) == (["Æ"] * 30, ["Æ"])
