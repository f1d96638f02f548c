import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import quoth
from quoth.signals.mentions import Mentions
from quoth.text.table import Table


def exact_mentions(term, text):
    mentions = Mentions(Table(quoth.read(text)), [term])
    rows = dict.fromkeys(mentions.rows.tolist())
    return [found.written for row in rows for found in mentions.in_row(row) if found.is_exact]


@pytest.mark.parametrize(
    ("term", "text", "written"),
    [
        ("cold frame", "Cold frames shelter seedlings.", "Cold frames"),
        ("cold frames", "Build a cold-frame first.", "cold-frame"),
        ("cold frame", "Build a cold\nframe first.", "cold\nframe"),
        ("cold-frame", "Build a coldframe first.", "coldframe"),
        ("dotfiles", "Keep your dot files safe.", "dot files"),
        ("nucleus", "Both nuclei divide.", "nuclei"),
        ("mice", "A mouse got in.", "mouse"),
        ("GPU", "Two GPUs are fitted.", "GPUs"),
        ("colour space", "Pick a color space.", "color space"),
        ("Ohm law", "Apply Ohm’s law here.", "Ohm’s law"),
        ("Ohm's law", "Apply the Ohm law here.", "Ohm law"),
        ("bezier curve", "Draw a Bézier curve.", "Bézier curve"),
        ("max connections", "Raise max_connections first.", "max_connections"),
        ("--force", "Add --force to force it.", "--force"),
        ("C++", "Write C or C++ here.", "C++"),
        ("->>", "Use a ->> b, and a -> c.", "->>"),
        ("水壶", "这个水壶很旧。", "水壶"),
        ("lid", "In İzmir the lid is on.", "lid"),
    ],
)
def test_a_term_is_found_however_it_is_written(term, text, written):
    assert exact_mentions(term, text) == [written]


@pytest.mark.parametrize(
    ("term", "text"),
    [
        ("generator", "Keep generating numbers."),
        ("black hole", "It is black, hole and all."),
        ("black hole", "Set big_black_hole first."),
        ("C", "Write C++ or C# here."),
        ("C++", "Write C here."),
        ("--force", "Use force."),
        ("cat", "Concatenate them."),
    ],
)
def test_a_look_alike_is_no_mention(term, text):
    assert exact_mentions(term, text) == []


@settings(derandomize=True, max_examples=150, deadline=None)
@given(
    term=st.text("ab-_+#.'( é水", min_size=1, max_size=6),
    text=st.text("abAB-_+#.'( é水\n", max_size=40),
)
def test_mentions_lie_within_their_rows(term, text):
    mentions = Mentions(Table(quoth.read(text)), [term])
    assert mentions.rows.tolist() == sorted(mentions.rows.tolist())
    for row in mentions.rows.tolist():
        assert all(
            0 <= found.start < found.end <= len(found.text) for found in mentions.in_row(row)
        )
