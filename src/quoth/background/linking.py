"""Entity linking: n-grams propose articles, and BM25 ranks them against the words around."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice

from quoth.background.entity import Background, Entity
from quoth.background.phrases import longest_first, phrases, singulars
from quoth.text.languages import ENGLISH, function_words, stemmer
from quoth.text.vectors import vocabulary
from quoth.text.words import split_words

_SATURATION, _LENGTH_SHARE, _USUAL_WORDS = 1.2, 0.75, 60  # BM25's k1, b and mean length
# In nats of rarity. Words such as "time" and "way" have articles, but seldom mean them.
_EVERYDAY, _RARE = 4.0, 6.0
# Head starts in BM25, where one shared rare word is worth about 5.
_USUAL_SENSE, _OTHER_SENSE, _OTHER_NAME = 5.0, -2.0, -7.0
_MEANING, _CHANCE_COSINE = 40.0, 0.08
_CAPITALIZED_BEFORE = re.compile(r"[\w,] [A-Z][a-z]+ $")
_CAPITALIZED_AFTER = re.compile(r" [A-Z][a-z]")
_LONGEST_WORD = 20
_MOST_TRIES = 40  # phrases looked up for each that may be linked


@dataclass(frozen=True)
class Mention:
    """`text[start:end]` names the entity. `score` is its article's BM25 against the context."""

    start: int
    end: int
    entity: Entity
    score: float


def link(background: Background, texts: Sequence[str], context: str = "") -> list[list[Mention]]:
    """Each text's mentions, in order. `context`, such as a question, helps to choose senses.

    Only the most telling phrases of all the texts are linked: the frequent and the rare-worded.
    """
    spans = [list(phrases(text)) for text in texts]
    written = Counter(
        text[start:end] for text, found in zip(texts, spans, strict=True) for start, end in found
    )
    senses = _propose(background, written)
    shared = _terms(context)
    mentions = []
    for text, found in zip(texts, spans, strict=True):
        named = longest_first([(start, end) for start, end in found if text[start:end] in senses])
        query = shared | _terms(text) if named else shared
        chosen = (_choose(text, start, end, senses[text[start:end]], query) for start, end in named)
        mentions.append([mention for mention in chosen if mention])
    return mentions


def _propose(background: Background, written: Counter[str]) -> dict[str, list[Entity]]:
    weights = {phrase: sum(map(_rarity, _terms(phrase))) for phrase in written}
    telling = [p for p in written if weights[p] >= _EVERYDAY - (not p.islower())]
    telling.sort(key=lambda phrase: -written[phrase] * min(weights[phrase], 2 * _RARE))
    tried = telling[: _MOST_TRIES * background.most_phrases]
    found = ((phrase, _senses(background, phrase, weights[phrase])) for phrase in tried)
    return dict(islice((pair for pair in found if pair[1]), background.most_phrases))


def _senses(background: Background, phrase: str, rarity: float) -> list[Entity]:
    senses = [sense for form in (*singulars(phrase), phrase) for sense in background.senses(form)]
    # People write "linux", but "cars" in lower case is no film.
    may_be_name = not phrase.islower() or (rarity >= _RARE and " " not in phrase)
    senses = [
        sense
        for sense in senses
        if (may_be_name or not sense.is_name)
        and (phrase.isupper() or not _is_acronym(phrase, sense))
    ]
    return sorted(senses, key=lambda sense: sense.is_qualified)


def _is_acronym(phrase: str, entity: Entity) -> bool:
    return phrase.upper() in entity.text and phrase[:3].lower() != entity.title[:3].lower()


def _choose(
    text: str, start: int, end: int, senses: list[Entity], query: dict[str, None]
) -> Mention | None:
    phrase = text[start:end]
    if _is_part_of_name(text, start, end):
        return None
    own = _terms(phrase)
    around = [term for term in query if term not in own]
    # A sentence's first word has a capital whatever it means.
    may_be_name = start > 0 or not phrase[1:].islower() or sum(map(_rarity, own)) >= _RARE
    # Short openings share few words with anything, so meaning helps to tell namesakes apart.
    meaning = vocabulary().meaning(vocabulary().rows(around)) if senses[1:] else None
    best, most = None, 0.0
    for place, entity in enumerate(senses):
        is_plain = len(senses) == 1 or phrase.isupper() or _terms(entity.title) == own
        if place == 0 and is_plain and not entity.is_qualified:
            head_start = _USUAL_SENSE if may_be_name or not entity.is_name else _OTHER_NAME
        else:
            head_start = _OTHER_NAME if entity.is_name else _OTHER_SENSE
        support = head_start + _bm25(entity, around)
        if meaning is not None:
            support += _MEANING * (float(entity.vector @ meaning) - _CHANCE_COSINE)
        if support > most:
            best, most = entity, support
    return Mention(start, end, best, _bm25(best, list(query))) if best else None


def _is_part_of_name(text: str, start: int, end: int) -> bool:
    """Whether the phrase is one capitalized word beside another, like "Red" in "Red Cross"."""
    if not text[start:end].istitle() or " " in text[start:end]:
        return False
    before = _CAPITALIZED_BEFORE.search(text, max(start - _LONGEST_WORD, 0), start)
    return bool(before or _CAPITALIZED_AFTER.match(text, end))


def _bm25(entity: Entity, query: list[str]) -> float:
    counts = entity.terms
    norm = _SATURATION * (1 - _LENGTH_SHARE + _LENGTH_SHARE * counts.total() / _USUAL_WORDS)
    return sum(
        _rarity(term) * (_SATURATION + 1) * counts[term] / (counts[term] + norm)
        for term in query
        if term in counts
    )


def _terms(text: str) -> dict[str, None]:
    """The distinct content terms, in order, so that sums over them always come out the same."""
    ignored = function_words(ENGLISH)
    return dict.fromkeys(
        stemmer(ENGLISH)(word) for word in split_words(text) if word not in ignored
    )


@lru_cache(maxsize=1 << 16)
def _rarity(term: str) -> float:
    """The inverse document frequency, among texts of the usual length in general English."""
    per_million = float(vocabulary().per_million[vocabulary().rows([term])[0]])
    return -math.log(min(max(per_million, 1.0) * _USUAL_WORDS / 1e6, 0.9))
