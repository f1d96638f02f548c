"""How well a sentence answers a question: by its own words, its neighbours' and its headings'."""

from itertools import pairwise

import numpy as np

from quoth.document import BlockKind
from quoth.signals.match import Match, shares
from quoth.signals.passages import PassageMatch
from quoth.text.change_logs import is_change_log
from quoth.text.table import Table
from quoth.text.tokens import spans

Columns = dict[str, np.ndarray | float]

_FEWEST_PASSAGES, _MOST_PASSAGES, _MOST_ROWS = 8, 60, 500


def candidates(passages: PassageMatch, table: Table) -> np.ndarray:
    """The quotable rows of the best passages, in reading order."""
    usable = table.derived(_may_answer)
    has_text = np.logical_or.reduceat(usable, table.passage_offsets[:-1])
    scores = np.where(has_text, passages.score, -np.inf)
    count = min(max(_FEWEST_PASSAGES, len(scores) // 4), _MOST_PASSAGES, len(scores))
    best = np.argpartition(-scores, count - 1)[:count]
    rows, _ = spans(table.passage_offsets, best[np.lexsort((best, -scores[best]))])
    return np.sort(rows[usable[rows]][:_MOST_ROWS])


def _may_answer(table: Table) -> np.ndarray:
    """A thread's opening post is a question, so it is quoted only if there is nothing else."""
    opens = np.array([document.opens_thread for document in table.documents])
    answers = table.quotable & ~opens[table.document]
    return answers if answers.any() else table.quotable


def relevance(match: Match, passages: PassageMatch, rows: np.ndarray) -> Columns:
    """Signals for these rows. Each is on one scale for all questions and sizes of table."""
    columns = _coverage(match, passages, rows) | _nearness(match, passages, rows)
    columns |= _names(match, rows) | _phrases(match, rows) | _page(match.table, passages, rows)
    for name in (
        "words",
        "meaning",
        "words_in_section",
        "passage_score",
        "heading_meaning",
        "closeness",
        "telling_like_words",
    ):
        columns[f"{name}_behind_best"] = np.max(columns[name]) - columns[name]
    columns["keywords"] = len(match.keywords)
    columns["is_english"] = match.is_english
    columns["passages"] = np.log10(match.occurrences[0])
    return columns


def _coverage(match: Match, passages: PassageMatch, rows: np.ndarray) -> Columns:
    """The share of the question that is found in each widening circle around a row."""
    table, closest = match.table, match.closest
    own, heading = closest[rows], closest[table.above[rows]]
    passage = table.passage[rows]
    in_section = np.maximum(own, passages.inherited[passage])
    after = np.minimum(rows + 1, len(table) - 1)
    previous = closest[np.where(table.section[rows - 1] == table.section[rows], rows - 1, -1)]
    following = closest[np.where(table.section[after] == table.section[rows], rows + 1, -1)]
    circles = {
        "": own,
        "_with_heading": np.maximum(own, heading),
        "_in_section": in_section,
        "_in_passage": passages.closest[passage],
        "_with_previous": np.maximum(in_section, previous),
        "_with_next": np.maximum(in_section, following),
        "_in_heading": heading,
        "_in_headings": passages.inherited[passage],
    }
    likeness = np.stack(list(circles.values()))
    columns: Columns = {}
    # A synonym should count for much, and a word that is merely related for little.
    columns |= zip(
        [f"like_words{name}" for name in circles], likeness**2 @ match.weights, strict=True
    )
    exact = (likeness[:4] == 1) @ match.weights
    columns |= zip([f"words{name}" for name in circles], exact, strict=False)
    # Among the candidates, the keywords that few of them have tell them apart.
    has = own >= 0.75
    local = shares(np.log((len(rows) + 1) / (has.sum(0) + 0.5)) * np.sqrt(match.rarity))
    columns["telling_words"] = has @ local
    columns["telling_like_words"] = own**2 @ local
    # What the headings already say, a sentence need not repeat.
    unsaid = (1 - circles["_in_headings"] ** 2) * match.weights
    columns["words_beyond_headings"] = (own**2 * unsaid).sum(1) / (unsaid.sum(1) + 0.05)
    columns["worst_missing"] = ((1 - in_section) * local).max(1)
    columns["loosely_like_words"] = in_section.mean(1)
    columns["worst_missing_in_passage"] = ((1 - circles["_in_passage"]) * match.weights).max(1)
    columns["repeated_words"] = (match.counts[rows] > 1) @ match.weights
    return columns


def _nearness(match: Match, passages: PassageMatch, rows: np.ndarray) -> Columns:
    table = match.table
    names, name_of_row = np.unique(table.above[rows], return_inverse=True)
    vectors = table.vectors_of(np.concatenate([rows, names.clip(0)]))
    vectors[len(rows) :][names < 0] = 0
    own, heading = vectors[: len(rows)], vectors[len(rows) :][name_of_row]
    meaning, heading_meaning = own @ match.vector, heading @ match.vector
    both = np.sqrt(np.maximum(1.36 + 1.2 * np.einsum("ij,ij->i", own, heading), 1e-6))
    together = (meaning + 0.6 * heading_meaning) / both
    passage = table.passage[rows]
    return {
        "meaning": meaning,
        "heading_meaning": heading_meaning,
        "meaning_with_heading": together,
        "passage_meaning": passages.cosine[passage],
        "passage_bm25": passages.bm25[passage],
        "passage_score": passages.score[passage],
        "closeness": together + match.closest[rows] @ match.weights + passages.score[passage],
    }


def _asked_share(match: Match, rows: np.ndarray) -> np.ndarray:
    """How much of each row's content the question mentions. Rows may be -1."""
    tokens = match.table.tokens
    positions, offsets = tokens.positions(rows.clip(0))
    terms = tokens.term_ids[positions]
    owners = np.repeat(np.arange(len(rows)), np.diff(offsets))
    # Section numbers say nothing of a heading's subject.
    weights = tokens.is_content[terms] * ~tokens.is_number[terms]
    asked = np.bincount(owners, weights * match.likeness.max(1)[terms] ** 2, len(rows))
    return asked / np.maximum(np.bincount(owners, weights, len(rows)), 1) * (rows >= 0)


def _names(match: Match, rows: np.ndarray) -> Columns:
    """Whether the row's heading, its page's title and its index entries name what is asked."""
    table = match.table
    heading = table.above[rows]
    first = table.document.searchsorted(table.document[rows])
    title = np.where(table.is_kind(BlockKind.TITLE)[first], first, -1)
    outer = np.where(heading >= 0, table.above[heading], -1)
    own, in_heading, in_outer, in_title = _asked_share(
        match, np.concatenate([rows, heading, outer, title])
    ).reshape(4, -1)
    columns: Columns = {
        "asked_share": own,
        "heading_asked_share": in_heading,
        "outer_heading_asked_share": in_outer,
        "title_asked_share": in_title,
        "heading_fit": in_heading * (match.closest[heading] ** 2 @ match.weights),
        "words_in_title": match.closest[title] ** 2 @ match.weights,
        "index_entry": 0.0,
        "index_entry_on_page": 0.0,
    }
    if len(entries := np.flatnonzero(table.is_kind(BlockKind.INDEX))):
        fit = match.closest[entries] ** 2 @ match.weights
        for name, group in (
            ("index_entry", table.section),
            ("index_entry_on_page", table.document),
        ):
            best = np.zeros(group[-1] + 1, np.float32)
            np.maximum.at(best, group[entries], fit)
            columns[name] = best[group[rows]]
    return columns


def _phrases(match: Match, rows: np.ndarray) -> Columns:
    """Whether the question's words stand together as they do in the question."""
    table, tokens = match.table, match.table.tokens
    asked = [[*match.terms_for(word), -1][0] for word in match.question.words[:64]]
    width = len(tokens.terms)
    pairs = {
        a * width + b
        for a, b in pairwise(asked)
        if a >= 0 and b >= 0 and (tokens.is_content[a] or tokens.is_content[b])
    }
    heading = table.above[rows]
    positions, offsets = tokens.positions(np.concatenate([rows, heading.clip(0)]))
    terms = tokens.term_ids[positions].astype(np.int64)
    owners = np.repeat(np.arange(2 * len(rows)), np.diff(offsets))
    is_pair = np.any(terms[:-1] * width + terms[1:] == np.fromiter(pairs, np.int64)[:, None], 0)
    found = np.bincount(owners[1:][is_pair & (owners[1:] == owners[:-1])], minlength=2 * len(rows))
    own, in_heading = np.minimum(found / max(len(match.keywords), 1), 1).reshape(2, -1)

    hits = np.flatnonzero(match.is_keyword[terms[: offsets[len(rows)]]].any(1))
    first_hit = np.full(len(rows), 40)
    np.minimum.at(first_hit, owners[hits], hits - offsets[owners[hits]])
    is_near = (np.diff(hits) <= 3) & (np.diff(owners[hits]) == 0) & (np.diff(terms[hits]) != 0)
    columns: Columns = {
        "word_pairs": own,
        "word_pairs_in_heading": in_heading * (heading >= 0),
        "words_close_together": np.bincount(owners[hits[1:][is_near]], minlength=len(rows))
        / max(len(match.keywords), 1),
        "first_keyword_at": first_hit,
    }
    literals = match.question.literals
    columns["literal_in_heading"] = (
        np.array([row >= 0 and _holds(table.texts[row], literals) for row in heading.tolist()])
        if literals
        else -1.0
    )
    return columns


def _holds(text: str, literals: list[str]) -> bool:
    text = text.lower()
    return any(literal in text for literal in literals)


def _page(table: Table, passages: PassageMatch, rows: np.ndarray) -> Columns:
    """What the other candidates of the row's document say of it, and what sort of page it is."""
    shortlist = np.unique(table.passage[rows])
    scores = passages.score[shortlist]
    pages, page_of = np.unique(
        table.document[table.passage_offsets[shortlist]], return_inverse=True
    )
    support = np.bincount(page_of, np.exp(4 * (scores - scores.max())))
    documents = [table.documents[page] for page in pages.tolist()]
    is_log = np.array([is_change_log(document) for document in documents])
    page = pages.searchsorted(table.document[rows])
    return {
        "page_support": (support / support.sum())[page],
        "change_log": is_log[page],
        "passage_rank": (-scores)
        .argsort(kind="stable")
        .argsort()[shortlist.searchsorted(table.passage[rows])],
    }
