from textwrap import dedent

from quoth import Answer, NoAnswer, Source
from quoth.interfaces.render.text import plain
from quoth.interfaces.render.view import view_of


def shown(answer, **options):
    return plain(view_of(answer, **options))


def test_a_procedure_has_a_checklist_and_numbered_steps(answer_of):
    answer = answer_of(
        "howto",
        ("need", "A key"),
        ("step", "Open it.", {"item": 1}),
        ("step", "It is stiff.", {"item": 1}),
        ("warning", "Never force it.", {"item": 1}),
        ("step", "Run:", {"item": 2}),
        ("code", "make\n  all", {"item": 2}),
        ("step", "Then wait.", {"item": 2}),
        ("step", "Close it.", {"item": 3}),
        omitted_steps={"count": 2, "location": "guide.md:9"},
        other_ways=[{"title": "By hand", "location": "guide.md:20"}],
    )
    assert shown(answer) == dedent("""\
        You need [1]
          [ ] A key

        Guide > Setup [1]
          1. Open it. It is stiff.
             ! Never force it.
          2. Run:

               make
                 all

             Then wait.
          3. Close it.

        2 more steps were left out: see guide.md:9
        Other ways:
          - By hand
            guide.md:20

        [1] guide.md:3
        """)


def test_one_step_is_not_numbered(answer_of):
    assert "\n  Press it.\n" in shown(answer_of("howto", ("step", "Press it.", {"item": 1})))


def test_a_second_procedure_counts_from_one_and_prose_is_not_counted(answer_of):
    rows = [("step", "Go.", {"item": item}) for item in (1, 2, None, 1, 3)]
    assert "  1. Go.\n  2. Go.\n\n  Go.\n\n  1. Go.\n  2. Go.\n" in shown(answer_of("howto", *rows))


def test_a_description_stands_under_its_term(answer_of):
    fields = {"section": ("Options", "--keep"), "term": "--keep"}
    answer = answer_of("general", ("point", "Keeps files.", fields), ("point", "All.", fields))
    assert shown(answer).startswith("Guide > Options\n--keep [1]\n  Keeps files. All.\n")


def test_distant_quotes_are_neither_run_together_nor_cited_together(answer_of):
    far = {"start": 5000, "end": 5004, "location": "guide.md:90"}
    text = shown(answer_of("general", ("point", "Near."), ("point", "Far.", far)))
    assert text.endswith("Near.\n\nSetup [2]\n  Far.\n\n[1] guide.md:3\n[2] guide.md:90\n")


def test_points_cite_the_posts_that_agree(answer_of):
    posts = tuple(
        Source(id=name, title="Dense bread", url=f"https://forum.example/{name}", author=name)
        for name in ("ann", "bo")
    )
    point = {"document": "ann", "location": posts[0].url, "agreeing": ("bo",)}
    answer = answer_of("thread", ("point", "Wait.", point), sources=posts, unread_posts=1)
    assert shown(answer) == dedent("""\
        Dense bread
          - Wait. [1]
            1 other post agrees [2]

        1 more post was not saved or read.

        [1] https://forum.example/ann  ann
        [2] https://forum.example/bo  bo
        """)


def test_posts_in_a_general_answer_share_one_heading(answer_of):
    posts = tuple(Source(id=name, title="Bread", url="", author=name) for name in ("ann", "bo"))
    rows = [("point", "Wait.", {"document": post.id, "section": ()}) for post in posts]
    text = shown(answer_of("general", *rows, sources=posts))
    assert text.startswith("Bread\n  Wait. [1]\n\n  Wait. [2]\n")


def test_a_brief_has_its_category_dates_and_aspects(answer_of):
    answer = answer_of(
        "brief",
        ("point", "It flooded.", {"aspects": ("what", "who_affected")}),
        sources=(Source(id="guide", title="Flood", url="", date="2026-03-09T04:00:00"),),
        category="accidents",
        missing_aspects=["why"],
    )
    assert shown(answer).startswith(
        "Accidents\n\n- It flooded. [1]\n  2026-03-09 | what, who affected\n\nNot covered: why.\n"
    )


def test_signals_and_details_show_only_when_asked_for(answer_of):
    row = ("definition", "Loam is soil.", {"signals": {"like_words": 1.5, "length": -0.25}})
    text = shown(answer_of("define", row, genus="soil"), explain=True)
    assert "score 0.50: the question's words +1.50, its length -0.25" in text
    assert "genus: soil" in text
    assert "genus" not in shown(answer_of("define", row[:2], genus="soil"))


def test_no_answer_gives_its_reason():
    answer = Answer(kind="general", method="auto", no_answer=NoAnswer("not_covered", "Not here."))
    assert shown(answer) == "No answer. Not here.\n"
