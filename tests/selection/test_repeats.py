import random

from quoth.document import Document
from quoth.readers import prepare
from quoth.selection import repeats
from quoth.text.table import Table

WORDS = "kettle lid vinegar spout scale water cord plug filter handle steam base not 3".split()


def test_rows_that_are_looked_up_by_term_repeat_as_those_that_are_all_compared(monkeypatch):
    chance = random.Random(0)
    lines = (" ".join(chance.sample(WORDS, chance.randint(1, 10))) + "." for _ in range(300))
    table = Table(prepare([Document(text="\n\n".join(lines))]))

    def repeating(few_rows):
        monkeypatch.setattr(repeats, "_FEW_ROWS", few_rows)
        said, found = repeats.Said(table), []
        for row in range(len(table)):
            found.append(said.repeats(row))
            said.add(row)
        return found

    expected = repeating(len(table))
    assert len(set(expected)) == 2
    assert repeating(0) == repeating(7) == expected
