"""Tells reports of events from other writing, and finds their category."""

import numpy as np

from quoth.document import BlockKind
from quoth.kinds.brief.aspects import EVENT_WORDS, OTHER_NEWS, Wording
from quoth.kinds.brief.domain import domain
from quoth.kinds.brief.newswire import DAYS
from quoth.kinds.brief.reading import Reading
from quoth.kinds.brief.sentences import Sentences
from quoth.signals.cues import Cues

_CUES = Cues(
    reports=f"""{DAYS} officials authorities police spokesman spokeswoman
        spokesperson announced minister prosecutors reuters cnn killed killing injured injuring
        wounded arrested toll sentenced jailed pleaded evacuated""",
    says="said told says",
    recounts="was were had struck hit began took left rose fell won lost",
    public="president senate senator congress lawmakers government administration court accused",
)
_MANY_HEADINGS, _ROWS_FOR_A_HEADING = 4, 25  # in one document: it has sections
_SHORT, _LONG = 12, 150  # sentences of a document
_LEAST_REPORTING, _SURE_REPORTING = 0.15, 0.4  # shares of the sentences
_MOST_SAMPLED = 2000  # sentences
_LEADS = 12  # the best sentences, which decide the category
_LEAST_EVENT_SHARE = 0.15  # of those sentences
_ENOUGH = 0.25  # that share, plus half the nats a term by which the category beats other news


def is_treatise(reading: Reading) -> bool:
    """Whether the documents have many sections, or are longer than any news article."""
    table, sentences = reading.table, reading.table.is_prose.sum()
    kinds, documents = np.bincount(table.kind, minlength=len(BlockKind)), len(table.documents)
    headings = kinds[BlockKind.HEADING] + kinds[BlockKind.TERM] + kinds[BlockKind.CODE]
    has_sections = headings >= max(_MANY_HEADINGS * documents, sentences / _ROWS_FOR_A_HEADING)
    return bool(has_sections or sentences > _LONG * documents)


def is_news(reading: Reading) -> bool:
    table, rows = reading.table, reading.table.is_prose.nonzero()[0]
    documents, is_long = len(table.documents), is_treatise(reading)
    dates = [document.date for document in table.documents if document.date]
    if not is_long and len(dates) > max(documents / 2, 1):
        return True
    if reading.is_mostly_list:  # minutes and agendas name weekdays too
        return False
    sample = rows[:: 1 + len(rows) // _MOST_SAMPLED]
    reports, *rest = (
        np.count_nonzero(found) / len(sample)
        for found in _CUES.anywhere(table.tokens, sample).values()
    )
    if is_long:
        return bool(reports >= _SURE_REPORTING)
    # Fiction says "said" and history "was" as often, so these count only beside the rest.
    others = sum(rest) / 2
    if len(rows) <= _SHORT * documents:
        return bool(reports + others >= _LEAST_REPORTING * 2 or reports >= _LEAST_REPORTING)
    return bool(reports + min(others, 3 * reports) >= _LEAST_REPORTING)


def category_of(sentences: Sentences, order: np.ndarray) -> str:
    """One of the five categories if the model and the story's own words agree on it.

    `order` has the places of the sentences, the best first.
    """
    best, rows = order[:_LEADS], sentences.rows[order[:_LEADS]]
    events = np.array([sentences.wording.cues[name] for name in EVENT_WORDS])[:, best]
    if sentences.seen:
        seen = sentences.reading.seen_rows[: _LEADS // 2]
        earlier = Wording(sentences.table.tokens, sentences.table.texts, seen).cues
        events = np.concatenate((events, [earlier[name] for name in EVENT_WORDS]), 1)
        rows = np.concatenate((rows, seen))
    # The event is named in the best sentences, if it is named at all.
    weights = np.arange(1, len(rows) + 1) ** -0.5
    shares = zip(EVENT_WORDS, (events @ weights / weights.sum()).tolist(), strict=True)
    if not (named := {name: share for name, share in shares if share >= _LEAST_EVENT_SHARE}):
        return OTHER_NEWS
    scores = domain().category_scores(sentences.table.tokens, rows)
    evidence = {n: share + (scores[n] - scores[OTHER_NEWS]) / 2 for n, share in named.items()}
    likeliest = max(evidence, key=evidence.__getitem__)
    return likeliest if evidence[likeliest] >= _ENOUGH else OTHER_NEWS
