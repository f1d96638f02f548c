"""How well a sentence answers a question: by its own words, its neighbours' and its headings'."""

from itertools import pairwise

import numpy as np

from quoth.document import BlockKind
from quoth.models.ranker import Columns
from quoth.signals.match import SAME_WORD, Match
from quoth.signals.passages import PassageMatch, change_logs
from quoth.signals.shortlist import Shortlist
from quoth.text.passages import Names
from quoth.text.table import Table
from quoth.text.vectors import shares

_CIRCLES = (
    "",
    "_with_heading",
    "_in_section",
    "_in_passage",
    "_with_previous",
    "_with_next",
    "_in_heading",
    "_in_headings",
    "_in_title",
)
_LIKE_WORDS = [f"like_words{circle}" for circle in _CIRCLES]
_WORDS = [f"words{circle}" for circle in _CIRCLES[:4]]
_COMPARED = """words meaning words_in_section passage_score heading_meaning closeness
    telling_like_words""".split()
_BEHIND_BEST = [f"{name}_behind_best" for name in _COMPARED]
_MOST_WORDS = 64  # of a question, in order
_LATE = 40  # words into a sentence


def relevance(match: Match, passages: PassageMatch, shortlist: Shortlist) -> Columns:
    """The shortlist's signals. Each is on one scale for all questions and sizes of table."""
    title = match.table.derived(_titles)[shortlist.document]
    columns = {
        **_coverage(match, passages, shortlist, title),
        **_nearness(match, passages, shortlist),
        **_names(match, shortlist, title),
        **_phrases(match, shortlist),
        **_page(passages, shortlist),
        "keywords": len(match.keywords),
        "is_english": match.is_english,
        "passages": np.log10(match.occurrences[0]),
    }
    columns["heading_fit"] = columns["heading_asked_share"] * columns["like_words_in_heading"]
    compared = np.array([columns[name] for name in _COMPARED])
    columns.update(zip(_BEHIND_BEST, compared.max(1, keepdims=True) - compared, strict=True))
    return columns


def _titles(table: Table) -> np.ndarray:
    """The row of each document's title, or -1."""
    titles = np.full(len(table.documents), -1)
    rows = table.is_kind(BlockKind.TITLE).nonzero()[0]
    titles[table.document[rows]] = rows
    return titles


def _neighbours(table: Table) -> np.ndarray:
    """The row before and the row after each, within its section, or -1."""
    neighbours = np.full((2, len(table)), -1, np.int32)
    later = (table.section[1:] == table.section[:-1]).nonzero()[0] + 1
    neighbours[0, later], neighbours[1, later - 1] = later - 1, later
    return neighbours


def _coverage(
    match: Match, passages: PassageMatch, shortlist: Shortlist, title: np.ndarray
) -> Columns:
    """The share of the question that is found in each widening circle around a row."""
    rows, weights = shortlist.rows, match.weights
    beside = match.table.derived(_neighbours).take(rows, 1)
    near = match.closest.take([rows, shortlist.heading, *beside, title], 0)
    own, heading, previous, following, in_title = near
    in_passage = passages.closest.take(shortlist.passage, 0)
    in_headings = passages.inherited.take(shortlist.passage, 0)
    in_section = np.maximum(own, in_headings)
    circles = [own, np.maximum(own, heading), in_section, in_passage]
    circles += [np.maximum(in_section, previous), np.maximum(in_section, following)]
    likeness = np.array([*circles, heading, in_headings, in_title])
    # A synonym should count for much, and a word that is merely related for little.
    strong = likeness * likeness
    # Among the candidates, the keywords that few of them have tell them apart.
    has = own >= SAME_WORD
    local = shares(np.log((len(rows) + 1) / (has.sum(0) + 0.5)) * np.sqrt(match.rarity))
    # What the headings already say, a sentence need not repeat.
    unsaid = 1 - strong[_CIRCLES.index("_in_headings")]
    return {
        **dict(zip(_LIKE_WORDS, strong @ weights, strict=True)),
        **dict(zip(_WORDS, (likeness[: len(_WORDS)] == 1) @ weights, strict=True)),
        "telling_words": has @ local,
        "telling_like_words": strong[0] @ local,
        "words_beyond_headings": (strong[0] * unsaid) @ weights / (unsaid @ weights + 0.05),
        "worst_missing": ((1 - in_section) * local).max(1),
        "loosely_like_words": in_section.sum(1) / len(weights),
        "worst_missing_in_passage": ((1 - in_passage) * weights).max(1),
        "repeated_words": (match.counts.take(rows, 0) > 1) @ weights,
    }


def _nearness(match: Match, passages: PassageMatch, shortlist: Shortlist) -> Columns:
    table, passage = match.table, shortlist.passage
    own = table.term_vectors.pooled(shortlist.offsets, shortlist.positions)
    heading = table.derived(Names).vectors(shortlist.heading)
    meaning, heading_meaning = own @ match.vector, heading @ match.vector
    together = (meaning + 0.6 * heading_meaning) / np.sqrt(1.36 + 1.2 * np.vecdot(own, heading))
    score = passages.score[passage]
    return {
        "meaning": meaning,
        "heading_meaning": heading_meaning,
        "meaning_with_heading": together,
        "passage_meaning": passages.cosine[passage],
        "passage_bm25": passages.bm25[passage],
        "passage_score": score,
        "closeness": together + match.closest.take(shortlist.rows, 0) @ match.weights + score,
    }


def _names(match: Match, shortlist: Shortlist, title: np.ndarray) -> Columns:
    """Whether the row's heading, its page's title and its index entries name what is asked."""
    table, rows, heading, asked = match.table, shortlist.rows, shortlist.heading, match.asked_share
    literals = match.question.literals
    columns = {
        "asked_share": asked[rows],
        "heading_asked_share": asked[heading],
        "outer_heading_asked_share": asked[table.above[heading]] * (heading >= 0),
        "title_asked_share": asked[title],
        "index_entry": 0.0,
        "index_entry_on_page": 0.0,
        "literal_in_heading": _holds(table, heading, literals) if literals else -1.0,
    }
    if BlockKind.INDEX in table.kinds:
        entries = table.is_kind(BlockKind.INDEX).nonzero()[0]
        fit = match.closest[entries] ** 2 @ match.weights
        for name, group in (
            ("index_entry", table.section),
            ("index_entry_on_page", table.document),
        ):
            best = np.zeros(group[-1] + 1, np.float32)
            np.maximum.at(best, group[entries], fit)
            columns[name] = best[group[rows]]
    return columns


def _holds(table: Table, rows: np.ndarray, literals: list[str]) -> np.ndarray:
    texts = [table.texts[row].lower() if row >= 0 else "" for row in rows.tolist()]
    return np.array([any(literal in text for literal in literals) for text in texts])


def _phrases(match: Match, shortlist: Shortlist) -> Columns:
    """Whether the question's words stand together and are spelled as in it, and how early."""
    tokens, terms, starts = match.table.tokens, shortlist.terms, shortlist.offsets[:-1]
    words = match.question.words[:_MOST_WORDS]
    term_of = {word: [*tokens.terms_for(word), -1][0] for word in words}
    weight_of = dict(zip(match.keywords, match.weights.tolist(), strict=True))
    ends_pair, compounds = np.zeros(len(terms), bool), [0.0, 0.0]
    for first, second in dict.fromkeys(pairwise(words)):
        if min(term_of[first], term_of[second]) >= 0 and weight_of.keys() & {first, second}:
            found = (terms[:-1] == term_of[first]) & (terms[1:] == term_of[second])
            ends_pair[1:] |= found
            if (first, second) in match.question.compounds and weight_of.keys() >= {first, second}:
                is_met = bool(np.count_nonzero(found))
                compounds[is_met] = max(compounds[is_met], weight_of[first] + weight_of[second])
    ends_pair[starts] = False
    is_keyword = match.is_keyword.any(1).take(terms)
    places = np.where(is_keyword, np.arange(len(terms)), len(terms) + _LATE)
    as_typed = np.zeros(len(tokens.term_of_word), np.float32)
    for word, weight in weight_of.items():
        if word in tokens.english_words:
            as_typed[tokens.english_words[word]] = weight
    spelled = as_typed.take(tokens.word_ids.take(shortlist.positions))
    return {
        "word_pairs": np.minimum(shortlist.total(ends_pair) / max(len(match.keywords), 1), 1),
        "first_keyword_at": np.minimum(np.minimum.reduceat(places, starts) - starts, _LATE),
        "word_as_typed": np.maximum.reduceat(spelled, starts) / max(weight_of.values(), default=1),
        "compound_missing": compounds[False],
        "compound_found": compounds[True],
    }


def _page(passages: PassageMatch, shortlist: Shortlist) -> Columns:
    """Where the row's passage ranks, and how many of the best are of the row's document."""
    table, best = shortlist.table, shortlist.best
    scores = passages.score[best]
    support = np.bincount(
        table.document[table.passage_offsets[best]], np.exp(4 * (scores - scores[0]))
    )
    ranks = np.empty(len(passages.score), np.int32)
    ranks[best] = np.arange(len(best))
    return {
        "page_support": support[shortlist.document] / support.sum(),
        "change_log": table.derived(change_logs)[shortlist.document],
        "passage_rank": ranks[shortlist.passage],
    }
