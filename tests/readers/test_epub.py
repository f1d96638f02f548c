import zipfile

import pytest

from quoth.errors import ReadError
from quoth.readers import read_path

PARTS = {
    "mimetype": "application/epub+zip",
    "META-INF/container.xml": '<container><rootfiles><rootfile full-path="O/book.opf"/>'
    "</rootfiles></container>",
    "O/book.opf": """<package xmlns="http://www.idpf.org/2007/opf" xmlns:dc="urn:dc">
        <metadata><dc:title>Knots</dc:title><dc:creator>Ann Reed</dc:creator></metadata>
        <manifest><item id="b" href="b.xhtml"/><item id="a" href="first%20one.xhtml"/>
          <item id="n" href="b.xhtml" properties="nav"/></manifest>
        <spine><itemref idref="n"/><itemref idref="a"/><itemref idref="b"/></spine></package>""",
    "O/first one.xhtml": "<html><head><title/></head><body><h1>Bends</h1><script/>"
    "<p>A bend joins two ropes.</p></body></html>",
    "O/b.xhtml": "<html><body><p>A hitch holds a post.</p></body></html>",
}


def read(tmp_path, locked=""):
    with zipfile.ZipFile(tmp_path / "a.epub", "w") as archive:
        for name, content in PARTS.items():
            archive.writestr(name, content)
        if locked:
            notice = f'<encryption><CipherReference URI="{locked}"/></encryption>'
            archive.writestr("META-INF/encryption.xml", notice)
    return list(read_path(tmp_path / "a.epub"))


def test_chapters_come_in_reading_order(tmp_path):
    assert [(d.title, d.author, d.text) for d in read(tmp_path)] == [
        ("Knots: Bends", "Ann Reed", "Bends\n\nA bend joins two ropes."),
        ("Knots", "Ann Reed", "A hitch holds a post."),
    ]


def test_only_locked_text_is_refused(tmp_path):
    assert len(read(tmp_path, locked="O/font.otf")) == 2
    with pytest.raises(ReadError, match="DRM"):
        read(tmp_path, locked="O/b.xhtml")
