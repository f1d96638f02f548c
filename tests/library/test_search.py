from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import quoth
from quoth import Document
from quoth.query import Query


def found(library, text="", **fields):
    return library.source.search(Query(text=text, **fields))


def names(library, text="", **fields):
    return [Path(document.id).name for document in found(library, text, **fields)]


def filler(count):
    return "".join(
        f"## Valve {n}\n\nValve {n} is made of brass. {'It is old. ' * 40}\n\n"
        for n in range(count)
    )


def test_a_question_in_other_words_finds_its_passage(library):
    assert names(library, "make the letters bigger")[0] == "display.html"


def test_a_rare_adjective_finds_its_noun(empty):
    texts = {"a": "A skunk smell comes from light.", "b": "Beer has a taste.", "c": "Skunky socks."}
    empty.add(Document(id=name, text=text) for name, text in texts.items())
    assert "a" in names(empty, "beer is skunky")


def test_a_typing_slip_is_forgiven(library):
    assert names(library, "vinegra")[0] == "kettle.md"


@pytest.mark.parametrize(
    "text", ['"mulch', "mulch AND (", "title:mulch*", "-mulch~2 ^", "mulch\0\\"]
)
def test_punctuation_is_never_syntax(library, text):
    assert names(library, text)[0] == "mulch.txt"


@pytest.mark.parametrize("text", ["?!", "zzzqqqxxx", "_"])
def test_nothing_is_found_for_nothing(library, text):
    assert found(library, text) == []


def test_quotes_are_those_of_the_files(library, shelf):
    def cited(answer):
        return [(q.text, q.document, q.start, q.end, q.location, q.section) for q in answer.quotes]

    (shelf / "valves.md").write_text(
        filler(30) + "## Leaks\n\nA tap drips when its washer is worn."
    )
    library.add(shelf)
    question, options = "Why does a tap drip?", {"sentences": 1, "with_text": True}
    answer = library.ask(question, **options)
    assert cited(answer) == cited(quoth.ask(question, shelf, **options))
    [quote] = answer.quotes
    assert answer.sources[0].text[quote.start : quote.end] == "A tap drips when its washer is worn."


def test_a_long_page_gives_only_the_section_around_the_hit(empty):
    steps = "".join(f"{n}. Turn the {'big ' * 30}wheel.\n" for n in range(1, 15))
    empty.add(
        f"# Plumbing\n\n{filler(30)}## Bleeding\n\n{steps}15. Close the radiator.\n\n{filler(30)}"
    )
    [excerpt] = found(empty, phrases=("close the radiator",))
    assert excerpt.is_excerpt
    assert [crumb.text for crumb in excerpt.trail] == ["Plumbing"]
    assert excerpt.text.startswith("Bleeding")
    assert excerpt.text.count("wheel") == 14
    assert "Valve" not in excerpt.text
    [whole] = found(empty, phrases=("close the radiator",), whole=True)
    assert whole == empty.source.document(excerpt.id)
    assert not whole.is_excerpt


def test_a_procedure_comes_with_its_subheadings(empty):
    steps = "### Drain\n\nOpen the tap.\n\n### Refill\n\nPour it in.\n\n"
    empty.add(f"# Cars\n\n{filler(30)}## Oil\n\nChanging takes an hour.\n\n{steps}{filler(30)}")
    [excerpt] = found(empty, phrases=("takes an hour",))
    assert "Pour it in." in excerpt.text


def test_one_huge_paragraph_is_cut(empty):
    empty.add("It rained all day. " * 9000 + "A zeppelin landed. " + "It rained all night. " * 9000)
    [excerpt] = found(empty, phrases=("zeppelin",))
    assert "A zeppelin landed." in excerpt.text
    assert len(excerpt.text) < 10_000


def test_the_size_of_the_result_is_bounded(empty):
    empty.add(filler(400))
    assert 800 < sum(len(d.text.split()) for d in found(empty, "brass", words=1000)) < 2000


def test_a_hit_in_a_reply_brings_the_thread_and_openers_rank_first(empty):
    def thread(name, title, question, *answers):
        yield Document(id=name, thread=name, title=title, text=question)
        for at, text in enumerate(answers):
            yield Document(id=f"{name}{at}", thread=name, reply_to=name, title=title, text=text)

    empty.add(thread("a", "Which glass?", "I own none.", "Store the stout cold.", "A tulip."))
    empty.add(thread("b", "How to store stout?", "Mine goes flat.", "Upright, in the dark."))
    assert names(empty, "store stout") == ["b", "b0", "a", "a0", "a1"]
    assert names(empty, "store stout", limit=1) == ["b", "b0"]


def test_copies_count_once(library, shelf):
    (shelf / "mulch copy.txt").write_text((shelf / "garden/mulch.txt").read_text())
    library.add(shelf)
    assert len([name for name in names(library, "mulch") if "mulch" in name]) == 1


def test_a_page_is_cited_rather_than_its_source(library, shelf):
    (shelf / "display.txt").write_text("You can increase the font size in the View menu.")
    library.add(shelf)
    assert names(library, phrases=("font size",)) == ["display.html"]


def test_release_notes_come_last_unless_asked_for(empty):
    text = "The scanner now reads barcodes."
    empty.add(
        [Document(id="log", title="Changelog", text=text), Document(id="b", title="Use", text=text)]
    )
    assert names(empty, "scanner barcodes") == ["b", "log"]
    assert names(empty, "scanner barcodes changelog") == ["log", "b"]


def test_a_phrase_must_occur_in_order(library):
    assert names(library, "kettle", phrases=("dark theme",)) == ["display.html"]
    assert names(library, "kettle", phrases=("theme dark",)) == []


@pytest.mark.parametrize(
    "glob", ["garden", "*.TXT", "garden/m*", "shelf/**/mulch.txt", "[lm]ulch.txt"]
)
def test_within(library, glob):
    assert names(library, "keeps kettle font", within=(glob,)) == ["mulch.txt"]
    assert names(library, within=(glob,)) == ["mulch.txt"]


def test_dates(empty):
    dates = {"april": "2026-04-30T23:59:00Z", "may": "2026-05-01", "june": "2026-06", "undated": ""}
    empty.add(
        Document(id=name, date=date, text=f"Floods in {name}.") for name, date in dates.items()
    )
    assert names(empty) == ["june", "may", "april", "undated"]
    assert names(empty, since="2026-05-01", limit=2) == ["june", "may"]
    assert set(names(empty, "floods", since="2026-05-01", until="2026-06-01")) == {"may", "undated"}
    with pytest.raises(quoth.RequestError, match="not a date"):
        found(empty, since="yesterday")


@pytest.mark.parametrize(
    ("question", "name"),
    [("Haus", "de"), ("图书馆", "zh"), ("किताब", "hi"), ("книга", "ru"), ("boiled", "en")],
)
def test_each_language_is_found_in_its_own_terms(empty, question, name):
    texts = {
        "de": "Die Häuser und die Gärten sind nicht weit von der Stadt.",
        "zh": "这个城市的图书馆每天开放。",
        "hi": "यह किताब बहुत अच्छी है और मैं इसे पढ़ता हूँ।",
        "ru": "Мы не знаем, что он делает с этими книгами и где они.",
        "en": "The kettle boils and that is all.",
    }
    empty.add(Document(id=name, text=text) for name, text in texts.items())
    assert names(empty, question) == [name]
    assert names(empty, phrases=(question,)) == [name]


def test_lookup_by_title_or_alias(empty):
    link = quoth.document.Mark("link", 0, 1, "Red dwarf")
    empty.add(
        [
            Document(id="show", title="Red Dwarf", text="A comedy.", marks=(link,)),
            Document(id="star", title="Red dwarf", text="A small star.", aliases=("M dwarf",)),
        ]
    )
    lookup = empty.source.lookup
    assert [lookup(t).id for t in ("Red Dwarf", "Red_dwarf", "m DWARF")] == ["show", "star", "star"]
    assert lookup("Red") is None
    assert len(empty.source.linking_to("Red dwarf")) == 1
    assert empty.source.document_count() == 2


def test_passage_counts(library):
    assert library.source.passage_counts(["kettles", "mulch", "zeppelin"]) == (5, [2, 1, 0])


def test_every_document_comes_back_as_it_was_read(library, shelf, monkeypatch):
    monkeypatch.setattr("quoth.library.snapshot._PAGE", 2)
    assert list(library.source.documents()) == quoth.read(shelf)


def test_threads_ask_while_another_writes(library):
    def ask(number):
        if number == 5:
            library.add("A zeppelin is an airship.")
        return names(library, "descale the kettle")[0]

    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(ask, range(200))) == {"kettle.md"}
    assert "zeppelin" in found(library, "zeppelin")[0].text


def test_a_page_in_another_language_does_not_change_what_english_words_mean(empty):
    german = "Die Häuser und die Gärten sind nicht weit von der Stadt."
    texts = {"de": german, "die": "The bees die in winter.", "fly": "The bees fly in winter."}
    empty.add(Document(id=name, text=text) for name, text in texts.items())
    assert names(empty, "When do bees die?")[0] == "die"


def test_an_included_source_file_gives_way_to_its_page_but_a_changed_note_does_not(empty, tmp_path):
    words = "Squashing joins several commits into one, and keeps at most {} of their messages."
    (folder := tmp_path / "manual").mkdir()
    (folder / "glossary.html").write_text(f"<h2>squash</h2><p>{words.format(2)}</p>")
    (folder / "included.txt").write_text(f"[[def_squash]]squash::\n{words.format(2)}")
    (folder / "notes.txt").write_text(words.format(5))
    empty.add(folder)
    assert sorted(names(empty, "squashing commits")) == ["glossary.html", "notes.txt"]


def test_a_page_is_cited_even_if_its_source_text_scores_better(empty, tmp_path):
    section = "<h2>Squashing</h2><p>It joins several commits into one.</p>"
    (page := tmp_path / "a.html").write_text(f"<h1>A long manual on other matters</h1>{section}")
    (source := tmp_path / "b.txt").write_text("# Squashing\n\nIt joins several commits into one.")
    empty.add([page, source])
    assert names(empty, "squashing commits", limit=1) == ["a.html"]


def test_a_common_word_finds_its_own_entry(empty):
    uses = (
        f"## Commit option {n}x\n\nThis commit option changes commit {n} of the commits."
        for n in range(300)
    )
    empty.add("\n\n".join([*uses, "## Commit\n\nA single point in the history."]))
    assert any(
        "single point" in excerpt.text for excerpt in found(empty, "What is a commit?", limit=3)
    )


def test_a_word_is_found_among_the_many_that_share_its_stem(empty):
    rare = "Selectivity is the share of the rows that a condition lets through."
    common = [f"Select crate {n}, select its lid, and select a label for it." for n in range(300)]
    empty.add([*common, rare])
    assert empty.ask("What is selectivity?").quotes[0].text == rare
