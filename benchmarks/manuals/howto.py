"""Checks that giving how-to answers their shape does not cost finding them.

Counts the training questions whose labelled sentence is quoted, as `howto` and as `general`. The
shared ranker was fitted on these questions, so only the difference between the two means anything.
"""

from collections import Counter

from quoth.api.engine import respond
from quoth.kinds.task import Shelf
from quoth.request import Request
from training.data import MANUALS, arguments, manual
from training.manual_questions import questions

BUDGETS = (None, 150)

if __name__ == "__main__":
    options = arguments(__doc__).parse_args()
    found, asked = Counter[tuple[int | None, str]](), 0
    for name in MANUALS:
        shelf = Shelf(manual(name, options))
        for item in (item for item in questions(name) if item.kind == "howto" and item.answers):
            right = {" ".join(shelf.table.texts[row].split()) for row in item.rows(shelf.table)}
            asked += 1
            for words in BUDGETS:
                for kind in ("general", "howto"):
                    answer = respond(Request(question=item.question, kind=kind, words=words), shelf)
                    found[words, kind] += any(
                        " ".join(q.text.split()) in right for q in answer.quotes
                    )
    for (words, kind), count in found.items():
        print(f"{kind}, words={words}: {count} of {asked}")
