import pytest

from quoth.errors import LimitError
from quoth.readers import markdown


def outline(text):
    document = markdown.parse(text)
    return [(b.kind.name, b.line, document.text[b.start : b.end]) for b in document.blocks]


def test_blocks_know_their_lines():
    text = """---
title: "Kettles"
date: 2026-05-01
---
# Care

![logo](a.png)
Type `boil
now` for <name>,[^1] or **wait**.

1. Fill.
   - [x] Cold
2. Boil:

   ```sh
   boil --now
   ```

| Key | Use |
|-----|-----|
| F1  | Help |

<div>
<p>Raw &amp; kept.</p>
</div>
"""
    assert outline(text) == [
        ("HEADING", 5, "Care"),
        ("PARAGRAPH", 8, "Type boil\nnow for <name>, or wait."),
        ("ITEM", 11, "Fill."),
        ("ITEM", 12, "Cold"),
        ("ITEM", 13, "Boil:"),
        ("CODE", 16, "boil --now"),
        ("CAPTION", 19, "Key | Use"),
        ("ROW", 21, "F1 | Help"),
        ("PARAGRAPH", 24, "Raw & kept."),
    ]
    document = markdown.parse(text)
    assert (document.title, document.date) == ("Kettles", "2026-05-01")
    assert markdown.parse(text, title="Mine").title == "Mine"


def test_anchors_are_githubs():
    blocks = markdown.parse("# Q & `A`\n## Use\n## Use\n## Other {#own}\n").blocks
    assert [block.anchor for block in blocks] == ["q--a", "use", "use-1", "own"]


@pytest.mark.parametrize(
    "box",
    [
        "> [!WARNING]\n> Hot.",
        "!!! warning\n    Hot.",
        ":::danger\nHot.\n:::",
        "```{warning}\nHot.\n```",
    ],
)
def test_call_outs(box):
    document = markdown.parse(box + "\n\nCold.")
    assert document.text == "Hot.\n\nCold."
    assert [(b.notice, b.line) for b in document.blocks] == [
        ("warning", 2),
        ("", box.count("\n") + 3),
    ]


def test_syntax_inside_a_fence_is_code():
    assert outline("```\n!!! note\n:::tip\n```") == [("CODE", 2, "!!! note\n:::tip")]


def test_a_rule_at_the_top_is_no_front_matter():
    assert markdown.parse("---\nKeep this line.\n\n---\nAnd this.").text.startswith("Keep this")


def test_deep_nesting_is_refused_and_not_cut():
    with pytest.raises(LimitError, match="nested"):
        markdown.parse("> " * 200 + "deep")


def test_every_kind_of_line_break_counts_as_one():
    assert markdown.parse("One.\r\r\r```\r\ncode\n```").blocks[-1].line == 5


def test_a_no_break_space_may_follow_a_sign():
    page = markdown.parse("#\xa0Care\n\n-\xa0Oil it.\n\n\xa0\xa0\xa0\xa0Dry it.")
    assert [block.kind.name for block in page.blocks] == ["HEADING", "ITEM", "PARAGRAPH"]
