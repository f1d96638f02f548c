"""What a sentence says of a term, told without a parser: its genus, its species, a cause."""

import re
from itertools import compress

from quoth.signals.defining import in_opening_phrase, word_uses
from quoth.signals.surroundings import Surroundings
from quoth.text.languages import ENGLISH, function_words

# "A kind of dog" has the genus "dog".
EMPTY_HEADS = frozenset(
    "type kind form sort variety species subspecies genus breed style category example".split()
)
# These say little alone, so the genus is all of "collection of files".
LIGHT_HEADS = frozenset(
    """act art branch case class collection combination family group layer list order part piece
    practice process range sequence series set state subset suite unit way""".split()
)

_CAUSAL = re.compile(
    r"""\ (?:caus(?:es?|ed|ing)|(?:leads?|led|leading|due|owing|gives?\ rise|gave\ rise)\ to
    |(?:results?|resulted|resulting|stems?|arises?)\ (?:in|from)|(?:result|effect|consequence)\ of
    |because|(?:triggered|induced|brought\ about|brought\ on)\ by)\b""",
    re.VERBOSE,
)
_LINK = re.compile(
    r"""(?:(?P<copula>is|are|was|were),?(?:\ (?:\w+ly|also|often|best))?
        (?:\ (?:defined|described)\ as|\ considered(?:\ to\ be)?)?
        |(?:(?:\w+ly|also|often|sometimes|now)\ )?refers?\ to|means|denotes)[ ]
    (?:(?:an?|the)\ (?:[\w-]+\ ){0,2}(?:term|name|word|phrase)
        \ (?:\w+\ ){0,3}?(?:for|describe|to)\ )?""",
    re.VERBOSE,
)
_APPOSITION = re.compile(r"(?:,| ?[—–:]| -) ?(?=an? |the )", re.IGNORECASE)
_NAMED = re.compile(
    r"""\b(?P<genus>an?(?:\ [\w-]+){1,3}?),?\ (?:(?:is|also|often)\ )*
    (?:called|known\ as|termed)\ (?:an?\ |the\ )?["“]?$""",
    re.IGNORECASE | re.VERBOSE,
)
_DETERMINER = re.compile(
    r"(?:(?:one|any) of (?:the |several |many |various |numerous )?|an? |the |any )", re.IGNORECASE
)
_FINITE_VERB = re.compile(r" (?:is|are|was|were|has|have|can|may|must|will|does)\b")
_PIECE = re.compile(r"[\w'’/+-]+|\S")
_LONGEST_GENUS, _READ = 8, 400  # words, characters
_MOSTLY, _SELDOM = 0.6, 0.2
_PREPOSITIONS = frozenset(
    """across along among around behind beneath beside beyond inside like near off out outside over
    per since throughout toward towards under unlike whereby""".split()
)
_NO_GENUS = frozenset("acronym abbreviation term name word same opposite following".split())


def named(*, nonspecific: bool, genus: bool, species: bool, cause_effect: bool) -> tuple[str, ...]:
    """A quote's `predicates`."""
    names = ("nonspecific", "genus", "species", "cause_effect")
    return tuple(compress(names, (nonspecific, genus, species, cause_effect)))


def tells_cause(text: str) -> bool:
    return _CAUSAL.search(" " + " ".join(text.lower().replace("(", " ").split())) is not None


def genus_and_species(text: str, span: tuple[int, int] | None) -> tuple[str, bool]:
    """The genus, or "", and whether more is said of it. With no span, `text` is a glossary's."""
    if span is None:
        text = " ".join(text[:_READ].split())
        genus, has_species = _genus(text, needs_determiner=True)
        is_subject = genus and _FINITE_VERB.match(text.partition(genus)[2])
        return ("", False) if is_subject else (genus, has_species)
    around = Surroundings(text, *span)
    after = around.after
    # In "The size of a page is a ..." and "In Linux, the ...", something else is spoken of.
    is_object = around.left is not None and around.left.lastgroup in ("within", "of")
    if not is_object and (link := _LINK.match(after, around.aside.end())):
        is_bare = link["copula"] in ("is", "was") and link[0].count(" ") < 3
        return _genus(after[link.end() :], needs_determiner=is_bare)
    link = _APPOSITION.match(after, max(around.closing.end(), around.aside.end("brackets")))
    if link and not in_opening_phrase(text[: span[0]]):
        return _genus(after[link.end() :], needs_determiner=True)
    if naming := _NAMED.search(around.before[::-1]):
        genus, has_species = _genus(naming["genus"], needs_determiner=True)
        return (genus, has_species) if naming["genus"].endswith(genus) else ("", False)
    return "", False


def _genus(text: str, *, needs_determiner: bool) -> tuple[str, bool]:
    determiner = _DETERMINER.match(text)
    pieces = _PIECE.findall(text, determiner.end() if determiner else 0)
    start, end = 0, _phrase_end(pieces, 0)
    if not end or (needs_determiner and not determiner):
        return "", False
    if not determiner and word_uses(pieces[end - 1].lower()).noun < _MOSTLY:
        return "", False  # "Files are stored", "Cats are small"
    while pieces[end : end + 1] == ["of"]:
        head = pieces[end - 1].lower()
        inner = end + 1 + ("".join(pieces[end + 1 : end + 2]) in ("a", "an", "the"))
        is_empty = not EMPTY_HEADS.isdisjoint((head, head[:-1]))
        if (
            not (is_empty or head in LIGHT_HEADS)
            or (inner_end := _phrase_end(pieces, inner)) == inner
        ):
            break
        start, end = inner if is_empty else start, inner_end
    if pieces[end - 1].lower() in _NO_GENUS or not word_uses(pieces[end - 1].lower()).noun:
        return "", False
    return " ".join(pieces[start:end]).replace(" ,", ","), end > 1 or len(pieces) > end + 1


def _phrase_end(pieces: list[str], start: int) -> int:
    """Where the noun phrase that opens at `start` ends: after its head noun."""
    end, has_noun = start, False
    for place in range(start, min(start + _LONGEST_GENUS, len(pieces))):
        word = pieces[place].lower()
        is_adverb = word.endswith("ly") and not word_uses(word).noun
        if not has_noun and (is_adverb or word in (",", "and", "or", "most", "more", "very")):
            continue  # among adjectives
        if word == "and" and _are_nouns(pieces[place + 1 : place + 3]):
            continue  # "a rhythm and blues song"
        if not word[0].isalnum() or word in function_words(ENGLISH) or word in _PREPOSITIONS:
            break
        uses = word_uses(word)
        is_participle = word.endswith(("ed", "ing")) and uses.noun < _MOSTLY
        is_modifier = is_participle or uses.adjective >= _MOSTLY
        if has_noun and (is_modifier or uses.noun < _SELDOM) and not _leads_on(pieces, place):
            break
        has_noun |= not is_modifier and pieces[place].islower() and "-" not in word
        end = place + 1
    return end


def _are_nouns(pieces: list[str]) -> bool:
    return len(pieces) > 1 and all(p.isalpha() and word_uses(p).noun >= _MOSTLY for p in pieces)


def _leads_on(pieces: list[str], place: int) -> bool:
    """Whether a doubtful word is in the phrase: "text editing tool", not "tool editing text"."""
    word, following = pieces[place].lower(), "".join(pieces[place + 1 : place + 2]).lower()
    if following in ("that", "which", "of") and not word.endswith(("ed", "ing")):
        return word_uses(word).noun > 0
    if word.endswith("ed") and place < 2 and word_uses(pieces[0].lower()).adjective:
        return word_uses(following).noun >= _MOSTLY  # "a lightweight compressed cache"
    is_singular = following.isalpha() and not following.endswith("s")
    return (
        is_singular
        and word_uses(word).adjective + word.endswith("ing") > 0
        and word_uses(following).noun > 0.8
    )
