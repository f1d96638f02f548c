"""Tells reports of events from other writing, and finds their category."""

import numpy as np

from quoth.document import BlockKind
from quoth.kinds.brief.domain import domain
from quoth.kinds.brief.reading import Reading
from quoth.signals.aspects import EVENT_WORDS, OTHER_NEWS
from quoth.signals.cues import Cues

WEEKDAYS = "monday tuesday wednesday thursday friday saturday sunday"
_CUES = Cues(
    reports=f"""{WEEKDAYS} yesterday tonight officials authorities police spokesman spokeswoman
        spokesperson announced minister prosecutors reuters cnn killed killing injured injuring
        wounded arrested toll sentenced jailed pleaded evacuated""",
    says="said told says",
    recounts="was were had struck hit began took left rose fell won lost",
    public="president senate senator congress lawmakers government administration court accused",
)
_EVENTS = Cues(**EVENT_WORDS)
_MANY_HEADINGS, _ROWS_FOR_A_HEADING = 4, 25  # in one document: it has sections
_SHORT, _LONG = 12, 150  # sentences of a document
_LEAST_REPORTING, _SURE_REPORTING = 0.15, 0.4  # shares of the sentences
_LEADS = 12  # the best sentences, which decide the category
_LEAST_EVENT_SHARE = 0.15  # of those sentences
_ENOUGH = 0.25  # that share, plus half the nats a term by which the category beats other news


def is_treatise(reading: Reading) -> bool:
    """Whether the documents have many sections, or are longer than any news article."""
    table, sentences = reading.table, reading.is_prose.sum()
    kinds, documents = np.bincount(table.kind, minlength=len(BlockKind)), len(table.documents)
    headings = kinds[BlockKind.HEADING] + kinds[BlockKind.TERM] + kinds[BlockKind.CODE]
    has_sections = headings >= max(_MANY_HEADINGS * documents, sentences / _ROWS_FOR_A_HEADING)
    return bool(has_sections or sentences > _LONG * documents)


def is_news(reading: Reading) -> bool:
    table, rows = reading.table, np.flatnonzero(reading.is_prose)
    documents, is_long = len(table.documents), is_treatise(reading)
    dates = [document.date for document in table.documents if document.date]
    if not is_long and len(dates) > max(documents / 2, 1):
        return True
    cues = _CUES.anywhere(table.tokens, rows)
    reports = cues["reports"].mean()
    if is_long:
        return bool(reports >= _SURE_REPORTING)
    # Fiction says "said" and history "was" as often, so these count only beside the rest.
    others = sum(cues[name].mean() for name in ("says", "recounts", "public")) / 2
    if len(rows) <= _SHORT * documents:
        return bool(reports + others >= _LEAST_REPORTING * 2 or reports >= _LEAST_REPORTING)
    return bool(reports + min(others, 3 * reports) >= _LEAST_REPORTING)


def category_of(reading: Reading, best_rows: np.ndarray) -> str:
    """One of the five categories if the model and the story's own words agree on it."""
    tokens = reading.table.tokens
    rows = np.concatenate([best_rows[:_LEADS], reading.seen_rows[: _LEADS // 2]])
    scores = domain().category_scores(tokens, rows)
    # The event is named in the best sentences, if it is named at all.
    weights = 1 / np.sqrt(1 + np.arange(len(rows)))
    events = _EVENTS.anywhere(tokens, rows)
    shares = {name: found @ weights / weights.sum() for name, found in events.items()}
    evidence = {name: scores[name] - scores[OTHER_NEWS] for name in shares}
    possible = [
        name
        for name, share in shares.items()
        if share >= _LEAST_EVENT_SHARE and share + evidence[name] / 2 >= _ENOUGH
    ]
    return max(possible, key=lambda name: shares[name] + evidence[name] / 2, default=OTHER_NEWS)
