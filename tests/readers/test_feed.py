import io

import pytest

from quoth.errors import LimitError, ReadError
from quoth.readers import read_stream

RSS = """<rss version="2.0" xmlns:content="http://purl.org/rss/1.0/modules/content/"><channel>
<item><title>Locks &amp; weirs</title><link>https://example.org/1</link><category>river</category>
<pubDate>Fri, 01 May 2026 12:00:00 +0200</pubDate><description>The lock…</description>
<content:encoded><![CDATA[<p>The lock opens today.</p>]]></content:encoded></item>
<item><link>https://example.org/1</link><description>Mud & reeds.</description></item>
</channel></rss>"""
ATOM = """<feed xmlns="http://www.w3.org/2005/Atom"><entry><title>Depth</title>
<updated>2026-05-01T10:00:00Z</updated><author><name>Ann</name></author>
<content type="text">Keep the &lt;b&gt; gauge clear.</content></entry></feed>"""


def read(name, text):
    return list(read_stream(name, io.BytesIO(text.encode())))


@pytest.mark.parametrize("name", ["a.rss", "a.xml"])
def test_rss(name):
    first, second = read(name, RSS)
    assert (first.title, first.text) == ("Locks & weirs", "The lock opens today.")
    assert (first.url, first.date) == ("https://example.org/1", "2026-05-01T10:00:00Z")
    assert second.text == "Mud & reeds."
    assert first.id != second.id


def test_atom_text_is_not_markup():
    [entry] = read("a.atom", ATOM)
    assert (entry.text, entry.author) == ("Keep the <b> gauge clear.", "Ann")
    assert entry.date == "2026-05-01T10:00:00Z"


@pytest.mark.parametrize(("text", "cause"), [(RSS[:-40], "truncated"), ("<a/>", "not an RSS")])
def test_causes_are_named(text, cause):
    with pytest.raises(ReadError, match=cause):
        read("a.rss", text)


def test_elements_out_of_their_place():
    items = "<item><link>a<item><link>b</link></item></link></item>"
    with pytest.raises(ReadError, match="this feed is damaged"):
        read("a.rss", f"<rss version='2.0'><channel>{items}</channel></rss>")


def test_a_name_is_limited():
    with pytest.raises(LimitError, match="author's name"):
        read("a.rss", RSS.replace("<category>", f"<author>{'a' * 6000}</author><category>"))
