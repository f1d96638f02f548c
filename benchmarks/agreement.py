"""How well the thread kind tells which posts agree, on model-written and model-labelled replies.

In agreement.txt, the replies to a question that open with one letter say the same. These pairs
helped to set the thresholds, so the figures flatter.
"""

from pathlib import Path

from quoth import Document
from quoth.kinds.thread.agreement import Agreement
from quoth.kinds.thread.signals import Sentences
from quoth.readers import prepare
from quoth.signals.question import Question
from quoth.text.table import Table


def main() -> None:
    right = found = wanted = 0
    for thread in Path(__file__).with_suffix(".txt").read_text("utf-8").split("# ")[1:]:
        question, *lines = thread.splitlines()
        table = Table(prepare([Document(text=line[2:]) for line in lines]))
        agreement = Agreement(Sentences(table, Question(question)))
        for place, line in enumerate(lines):
            same = {n for n, other in enumerate(lines) if other[0] == line[0] and n != place}
            agreeing = agreement.echoes(place).agreeing
            right += len(same.intersection(agreeing))
            found, wanted = found + len(agreeing), wanted + len(same)
    print(f"precision {right} of {found}, recall {right} of {wanted}")


if __name__ == "__main__":
    main()
