import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from libzim.writer import Creator, Hint, Item, StringProvider

from quoth.errors import ReadError, SetupError
from quoth.query import Query
from quoth.readers import read_path
from quoth.sources.zim import ZimSource

PAGES = {
    "Peat bog": '<p>A peat bog is a wetland where <a href="Bog_moss#Growth">moss</a> piles up.</p>',
    "Bog moss": "<p>Bog moss holds twenty times its weight in water.</p>",
    "Heron": "<p>A heron stands in the water of a wetland and waits for fish.</p>",
    "Fishing bird": '<meta http-equiv="refresh" content="0;URL=\'./Heron#Food\'" />',
}


class Page(Item):
    def __init__(self, title):
        super().__init__()
        self.title = title

    def get_path(self):
        return self.title.replace(" ", "_")

    def get_title(self):
        return self.title

    def get_mimetype(self):
        return "text/html"

    def get_contentprovider(self):
        return StringProvider(f"<html><body>{PAGES[self.title]}</body></html>")

    def get_hints(self):
        return {Hint.FRONT_ARTICLE: True}


@pytest.fixture(scope="module", params=[True, False], ids=["indexed", "unindexed"])
def path(request, tmp_path_factory):
    path = tmp_path_factory.mktemp("zim") / "wetlands.zim"
    with Creator(path).config_indexing(request.param, "eng") as creator:
        creator.add_metadata("Scraper", "mwoffliner")
        for title in PAGES:
            creator.add_item(Page(title))
        creator.add_redirection("Mire", "Mire", "Peat_bog", {Hint.FRONT_ARTICLE: True})
    return path


def titles(path, **query):
    return [document.title for document in ZimSource(path).search(Query(**query))]


def test_every_article_is_read_and_no_redirect(path):
    pages = {document.title: document for document in read_path(path)}
    assert pages.keys() == {"Peat bog", "Bog moss", "Heron"}
    assert [mark.target for mark in pages["Peat bog"].marks] == ["Bog moss"]


def test_search_falls_back_on_fewer_terms(path):
    assert titles(path, terms=("weight", "water", "zebra"))[0] == "Bog moss"
    assert titles(path, terms=("zebra",)) == []


def test_a_title_in_the_question_comes_first(path):
    assert titles(path, text="What is a mire?", terms=("mire",)) == ["Peat bog"]


def test_filters(path):
    assert titles(path, terms=("water",), phrases=("the water",)) == ["Heron"]
    assert titles(path, terms=("water",), within=("*#Bog*",)) == ["Bog moss"]
    assert len(titles(path, terms=("water",), limit=1)) == 1


def test_punctuation_is_not_syntax(path):
    assert titles(path, text='"heron* (')[0] == "Heron"


def test_lookup_follows_redirects(path):
    source = ZimSource(path)
    assert source.lookup("mire").title == source.lookup("Peat_bog").title == "Peat bog"
    assert source.lookup("Fishing bird").title == "Heron"
    assert source.lookup("Zebra") is source.lookup("") is None


def test_threads_may_search_at_once(path):
    source, query = ZimSource(path), Query(terms=("wetland",))
    with ThreadPoolExecutor(4) as pool:
        assert {len(found) for found in pool.map(source.search, [query] * 20)} == {2}


def test_causes_are_named(path, tmp_path, monkeypatch):
    (tmp_path / "cut.zim").write_bytes(path.read_bytes()[:500])
    with pytest.raises(ReadError, match="truncated"):
        ZimSource(tmp_path / "cut.zim")
    with pytest.raises(ReadError, match="no such file"):
        ZimSource(tmp_path / "missing.zim")
    monkeypatch.setitem(sys.modules, "libzim.reader", None)
    with pytest.raises(SetupError, match=r"quoth\[zim\]"):
        ZimSource(path)
