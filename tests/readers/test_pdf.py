from concurrent.futures import ThreadPoolExecutor

import pytest
from fpdf import FPDF

from quoth.document import BlockKind
from quoth.errors import ReadError
from quoth.readers import read_path

BODY, BOLD, FIXED = ("Helvetica", "", 10), ("Helvetica", "B", 10), ("Courier", "", 10)
LARGE = ("Helvetica", "B", 16)


def lines(text, x=72, y=100, font=BODY):
    return [(x, y + 12 * row, line, font) for row, line in enumerate(text.split("\n")) if line]


@pytest.fixture
def write(tmp_path):
    def write(*pages, password=None):
        pdf = FPDF(unit="pt")
        if password:
            pdf.set_encryption(owner_password=password, user_password=password)
        for page in pages:
            pdf.add_page()
            for x, y, text, font in page:
                pdf.set_font(*font)
                pdf.text(x, y, text)
        pdf.output(tmp_path / "a.pdf")
        return tmp_path / "a.pdf"

    return write


def blocks(path):
    [document] = read_path(path)
    return [(block, document.text[block.start : block.end]) for block in document.blocks]


def texts(path):
    return [text for _, text in blocks(path)]


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("Moss thrives on the mois-\nture of a shaded wall.", "the moisture of"),
        ("Seal the bench with an oil-\nfree wax.\n\nAn oil-free wax is best.", "an oil-free wax."),
        ("Put the jars in the cup-\nboard.\n\nA cupboard is dark.", "the cupboard."),
        ("Shake out the rugs in the pre-\nand post-season.", "pre- and post-season"),
        ("Tighten the bolt with the M-\n12 key.", "M-12 key"),
    ],
)
def test_hyphens_at_line_ends(write, source, expected):
    assert expected in texts(write(lines(source)))[0]


def test_headings_lists_terms_and_code(write):
    page = [
        *lines("Bread", font=LARGE),
        *lines("Kneading", y=130, font=BOLD),
        *lines("Work on a cool table that you have first dusted well with flour:", y=150),
        *lines("1. Fold the dough over itself and press it away from you with the", y=170),
        *lines("heel of your hand.", x=84, y=182),
        *lines("2. Turn it.", y=194),
        *lines("timer 600\n  --bell", y=220, font=FIXED),
        *lines("--quiet", y=280, font=FIXED),
        *lines("Rings no bell.", x=100, y=294),
    ]
    path = write(page)
    assert [(b.kind.name, b.parent, text) for b, text in blocks(path)][3:] == [
        (
            "ITEM",
            1,
            "Fold the dough over itself and press it away from you with the heel of your hand.",
        ),
        ("ITEM", 1, "Turn it."),
        ("CODE", 1, "timer 600\n  --bell"),
        ("TERM", 1, "--quiet"),
        ("PARAGRAPH", 6, "Rings no bell."),
    ]
    assert [b.level for b, _ in blocks(path)[:3]] == [1, 2, 0]
    assert next(read_path(path)).title == "Bread"


def test_a_sentence_runs_across_pages_and_past_running_heads(write):
    bodies = [
        "Prune the roses in the last weeks of winter, when",
        "the buds swell. Burn all of the cuttings afterwards.",
        "Feed the roses in May.",
    ]
    pages = [
        lines(f"Garden notes, page {n}", y=40) + lines(body) + lines(str(n), x=300, y=800)
        for n, body in enumerate(bodies, 1)
    ]
    assert [(block.page, text) for block, text in blocks(write(*pages))] == [
        (1, "Prune the roses in the last weeks of winter, when the buds swell."),
        (2, "Burn all of the cuttings afterwards."),
        (3, "Feed the roses in May."),
    ]


def test_columns_are_read_in_turn_however_they_were_drawn(write):
    left = lines(
        "Bees leave the hive when the\nmorning air is warm enough\nand they return to it before"
    )
    right = lines(
        "the light fades, each one of\nthem carrying a load that is\nhalf of her own body weight.",
        x=230,
    )
    [text] = texts(write([line for pair in zip(left, right, strict=True) for line in pair]))
    assert text == " ".join(line[2] for line in left + right)


def test_a_sentence_goes_on_after_a_table(write):
    start = lines("Sow the beans in rows as soon as the soil is")
    table = lines("Bean\nPea") + lines("5 cm\n3 cm", x=200)
    left = lines(
        "warm enough to sit on, and\nwater them every morning\nuntil the first leaves show.", y=200
    )
    right = lines(
        "Then stake each plant with\na cane that is taller than\nyou think it needs to be.",
        x=230,
        y=200,
    )
    box = lines("The table above gives the depth at which each kind of seed is sown.", y=150)
    assert texts(write(start, table + box + left + right))[0].startswith(
        "Sow the beans in rows as soon as the soil is warm enough"
    )


def test_a_table_is_read_by_rows(write):
    found = blocks(write(lines("Oak\nAsh\nElm") + lines("40 m\n35 m\n30 m", x=200)))
    assert [text for _, text in found] == ["Oak | 40 m", "Ash | 35 m", "Elm | 30 m"]
    assert {block.kind for block, _ in found} == {BlockKind.ROW}


def test_a_raised_digit_is_not_part_of_the_number(write):
    page = [(72, 100, "Allow 10", BODY), (110.5, 96, "2", ("Helvetica", "", 6))]
    assert texts(write(page)) == ["Allow 10²"]


def test_threads_may_read_at_once(write):
    path = write(*[lines(f"Shelf {letter} holds the jam.") for letter in "ABCDEFGH"])
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(texts, [path] * 16)) == [texts(path)] * 16


def test_causes_are_named(write):
    with pytest.raises(ReadError, match="encrypted"):
        texts(write(lines("Secret."), password="key"))
    with pytest.raises(ReadError, match="scanned"):
        texts(write([]))
    path = write(lines("Cut short."))
    path.write_bytes(path.read_bytes()[:300])
    with pytest.raises(ReadError, match="truncated"):
        texts(path)
    path.write_text("Only a note.")
    with pytest.raises(ReadError, match="not a PDF"):
        texts(path)


def test_a_forms_line_is_one_item(write):
    page = lines("1. Enter all of the rent that you were paid in the year, less the")
    page += lines(
        "cost of repairs . . . . . . . . . . . . . . . . . . . . . . . . . . . . 1.", 84, 112
    )
    assert texts(write(page)) == [
        "Enter all of the rent that you were paid in the year, less the cost of repairs"
    ]


def test_an_icon_is_no_part_of_the_sentence_beside_it(write):
    page = lines("Water the seedlings from below, so that\nthe leaves stay dry.", x=100)
    page += lines("TIP", y=112, font=("Helvetica", "B", 10.5))
    assert texts(write(page)) == ["Water the seedlings from below, so that the leaves stay dry."]


def test_text_that_is_nowhere_on_the_page_is_left_out(write):
    assert texts(write(lines("Near.") + lines("Far.", x=1e9, y=1e9))) == ["Near."]
