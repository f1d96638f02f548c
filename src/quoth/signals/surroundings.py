"""The patterns that stand before and after a term: "called X", "X, a", "X (...) refers to"."""

import re

# Nouns that only say what sort of thing a name names: "the pickle module".
SORTS = frozenset(
    """acronym algorithm argument attribute class clause column command concept constant constraint
    daemon decorator dialog directive directory driver effect error exception extension facility
    feature field file filter flag folder format framework function keyword library macro mechanism
    method mode model module object operation operator option package parameter process program
    property protocol script service setting standard statement subsystem symbol system tag target
    technique theory tool type utility variable""".split()
)
_READ_BEFORE, _READ_AFTER = 70, 400  # characters


def _one_of(**patterns: str) -> re.Pattern[str]:
    """The first pattern that matches is named by `lastgroup`. A space stands for itself."""
    source = "|".join(f"(?P<{name}>{pattern})" for name, pattern in patterns.items())
    return re.compile(re.sub(r"\n\s*", "", source))


def _backwards(phrases: str) -> str:
    """For matching reversed text, which needs no search: these phrases, divided by commas."""
    return f"(?:{'|'.join(' '.join(p.split())[::-1] for p in phrases.split(','))})\\b"


_ARTICLE = re.compile(r"[ \"“‘'`*«]*(?:(?P<a>n?a)\b|(?P<the>eht)\b)?[ \"“‘'`*]*")
_BEFORE = _one_of(
    nothing=r"$|[\W\d]{1,6}$",
    described=rf"{_backwards('named, defined, labeled, described')} "
    + _backwards("a, an, the, each, any, all, of, for, in, new, existing, user"),
    naming=_backwards(
        """called, known as, termed, named, dubbed, referred to as, call, calls, call this, call it,
        call them, refer to as, refer to this as, called simply, known simply as, labeled, coined,
        known collectively as, collectively as, to as, defined as, described as, aka, a.k.a."""
    ),
    term=_backwards(
        """term, terms, word, phrase, name, concept of, idea of, notion of, definition of,
        process of, principle of, theory of, meaning of, mean by, meant by"""
    ),
    define=_backwards("define, defines, defined, describe, describes, think of, considered"),
    comma_or=r"ro [,(]|ro\(",
    bracket=r"[(\[]",
    colon=r"[:—–|=]|- ",
    comma=r"[,;]",
    copula=_backwards("is, are, was, were, be, becomes, constitutes"),
    listing=_backwards("such as, including, include, includes, like, e.g., and, or"),
    clause=_backwards("that, while, whereas, but, because, when, if, where, so, as, although"),
    within=_backwards("in, with, under, during, through, by, using"),
    of=_backwards("of, for, to, on, from, about, at, between, into, than"),
    pointing=_backwards(
        "this, these, that, those, its, their, his, her, your, our, my, each, any, all, some, no"
    ),
    joined=r"[-._/]",
    owner=r"s['’]\w|['’]s\w",
)
_HEDGE = r"(?:(?:\w+ly|also|often|sometimes|just|best|now|thus|then|therefore|still) ){0,2}"
_BE = rf"(?:is|are|was|were) {_HEDGE}"
_NO_NOUN = r"(?! (?:is|are|was|refers?|means|can|may)\b)"  # as in "Job control refers to"
_PREDICATE = _one_of(
    denied=r"(?:is|are|was|were|does|do|did|can|will)(?: not|n['’]t| no| never|not)\b",
    means=rf"""{_HEDGE}(?:refers? to|means?|denotes?|stands? for|signifies|describes?|represents?
        |(?:is|are|was|(?:can|may) be) {_HEDGE}(?:defined|described|understood|thought of|seen
        |viewed|characteri[sz]ed|short for|known as|called)
        |consists? (?:of|in)|(?:is|are) (?:made|composed))\b""",
    is_judged=rf"""{_BE}(?:an? |the |one of the )?(?:very|more|most|less|good|bad|great|better|best
        |another|important|critical|fundamental|crucial|common|central|vital|useful|major|key|big
        |serious|same|only|example|essential|necessary|similar|too)\b""",
    is_a=rf"""{_BE}(?:an?|any|one)\b
        |(?:ist|sind) ein|est une?\b|es una?\b|[èé] u[nm]
        |is een\b|[—–-] это|(?:就?是|指|とは)""",
    is_the=rf"{_BE}(?:the|what|how|when|where|those|its|their|our|your|his|her|\w+['’]s)\b",
    is_used=rf"(?:{_BE}|can be )(?:used|designed|intended|meant|responsible|caused|formed|made)\b",
    is_done=rf"{_BE}(?:\w+ed|\w+en|set|built|run|shown|found|in|on|at|to|available|able)\b",
    is_other=r"(?:is|are|was|were)\b",
    happens=rf"{_HEDGE}(?:occurs?|happens?|arises?|exists?|results?|takes? place|develops?)\b",
    involves=rf"""{_HEDGE}(?:involves?|includes?|comprises?|encompass(?:es)?|entails?|contains?
        |holds?|states?|says|measures?|shows?|suggests?|proposes?|asserts?|focuses|studies|examines
        |indicates?|specif(?:y|ies)|defines?|determines?|controls?|tells|returns?|stores?|uses
        |works by)\b{_NO_NOUN}""",
    provides=r"(?:provides?|allows?|lets?|enables?|offers?|implements?|gives?|helps?|permits?)\b",
    modal=r"(?:can|could|may|might|will|would|should|must|has|have|had|does|do|did)\b",
)
_AFTER = _one_of(
    end=r"[.!?;:。]?$|\.\s",
    comma_article=r", (?:or )?(?:an?|the|any|one|its|their|our)\b",
    comma_which=r",? (?:which|who|that is|in which|where|when|whereby|meaning|i\.e\.|defined)\b",
    comma_or=r"(?:, or| ?\(or|,? ?\(?(?:also |sometimes |often )+(?:called|known|referred))\b",
    comma=r"[,;]",
    colon=r" ?[:|：=→]| ?[—–]| -+ ",
    bracket=r" ?[(\[]",
    joined=r"[-._/]\w|['’]s",
    as_a=r" as (?:an?|the)\b",
    conjunction=r" (?:and|or)\b",
    of=r" (?:of|for|in|on|to|with|by|from|at|between|that)\b",
)
_CLOSING = re.compile(r"(?:\(\)|[\"”’`*»)!]|'(?!s\b))*")
_ASIDE = re.compile(
    rf"""(?P<sort>\ (?:{"|".join(sorted(SORTS))})s?\b)?
    (?P<brackets>(?:\ ?\((?:[^()]|\([^()]*\))*\)|\ ?\[[^\]]*\]){{1,3}})?
    (?P<other_name>\ (?:or|and)\ [\w-]+(?:\ [\w-]+){{0,2}}?(?=\ (?:is|are|was|refers?)\b))?
    (?P<commas>(?:,[^;]{{2,160}}?,|,\ or(?:\ [\w-]+){{1,3}}?|,\ [\w ,-]{{2,60}}?\ or\ [\w-]+
        |\ ?—[^—]{{2,90}}—|,|\ (?:of|in|for)(?:\ [\w-]+){{1,4}}?)
        (?=\ (?:is|are|was|were|refers?|means|occurs|involves)\b))?\ ?""",
    re.VERBOSE,
)
# A person is asked for by a short name, and introduced by the full one, with dates.
_REST_OF_NAME = re.compile(r"(?:,? [A-Z][\w.]+){1,2}(?= \([^()]{0,80}\d{4})")
_PLACES = ("article_", "before_", "after_", "predicate_")
CHOICES = [
    *(f"before_{name}" for name in _BEFORE.groupindex),
    *(f"after_{name}" for name in _AFTER.groupindex),
    *(f"predicate_{name}" for name in _PREDICATE.groupindex),
    *(f"aside_{name}" for name in _ASIDE.groupindex),
    *(f"article_{name}" for name in _ARTICLE.groupindex),
]


class Surroundings:
    """How the text around `text[start:end]` reads.

    `before` runs backwards from the term and `after` forwards, with single spaces. The matches of
    `article` and `left` count in the first, and the other matches in the second.
    """

    def __init__(self, text: str, start: int, end: int) -> None:
        if text[start : start + 1].isupper() and (rest := _REST_OF_NAME.match(text, end)):
            end = rest.end()
        self.before = _spaced(text[max(start - _READ_BEFORE, 0) : start])[::-1]
        self.after = _spaced(text[end : end + _READ_AFTER]).rstrip()
        before, after = self.before.lower(), self.after.replace("İ", "i").lower()
        self.article, self.closing = always(_ARTICLE, before), always(_CLOSING, after)
        self.aside = always(_ASIDE, after, self.closing.end())
        self.left = _BEFORE.match(before, self.article.end())
        self.right = _AFTER.match(after, max(self.aside.end("sort"), self.closing.end()))
        self.predicate = _PREDICATE.match(after, self.aside.end())

    def choices(self) -> list[str]:
        """Which of CHOICES hold."""
        found = zip(_PLACES, (self.article, self.left, self.right, self.predicate), strict=True)
        chosen = [place + match.lastgroup for place, match in found if match and match.lastgroup]
        return chosen + [f"aside_{name}" for name, part in self.aside.groupdict().items() if part]


def always(pattern: re.Pattern[str], text: str, start: int = 0) -> re.Match[str]:
    """The match of a pattern that also matches nothing."""
    match = pattern.match(text, start)
    assert match is not None
    return match


def _spaced(text: str) -> str:
    if text.isprintable() and "  " not in text:  # as most are
        return text
    return " ".join(f"<{text}>".split())[1:-1]
