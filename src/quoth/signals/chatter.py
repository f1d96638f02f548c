"""Tells what a forum's sentence does when it gives no answer: thanks, "me too", a story."""

import re


def _any_of(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern.replace("'", "['’]"), re.IGNORECASE | re.VERBOSE)


_COURTESY = _any_of(
    r"""\b(?:thank\s?(?:s|you|u)\b(?!\sto\s(?:the|a|an|its|their|this)\b)|thx\b|cheers\b|kudos\b
        |hope\s(?:this|that|it)\s(?:\w+\s)?(?:helps?|answers?|makes\ssense|clears)|(?<!had\s)good\sluck
        |(?:much|greatly|really|i|we)\s(?:would\s|really\s)?appreciate|(?:best|kind)\sregards
        |(?:great|good|nice|excellent|interesting)\s(?:question|answer|post|point|thread)\b
        |my\s(?:two|2)\scents\W*$|let\s(?:me|us)\sknow|sorry\s(?:for|to\shear|about)|i'?m\s(?:so\s)?sorry
        |(?:my\s)?condolences|you're\swelcome|glad\s(?:it|that|to|you|i)\b)
    |^\W*(?:hi|hey|hello|dear|hope\syou|welcome\sto|lol|haha\w*|wow|congrat\w+|well\ssaid|sorry)\b
    |^\W*(?:(?:\+1|bump|ping|following|subscribed|subscribing)\s*(?:$|[.,!]|this\s(?:thread|issue))
        |\+1\b|cc\b|/cc\b)"""
)
_THANKS = _any_of(r"\W*(?:\S+\s+){0,2}(?:thanks?|thx)\b")
_GREETING = _any_of(r"\W*(?:hi|hey|hello|sorry(?=,))\b")
_SAME_TROUBLE = _any_of(
    r"""\bme\s(?:too|also|as\swell)\W*$|^\W*me\stoo\b|\bsame\shere\b|\bany\s(?:updates?|news|progress|eta)\b
    |^\W*(?:exact(?:ly\sthe)?\s|the\s)?same\s(?:issue|problem|error|bug|thing|for\sme)\b(?!\s(?:can|is|applies))
    |\b(?:i|we|i'm|i've|we're|am|also|still)\s(?:\w+\s){0,2}
        (?:ha(?:ve|d|ving)|s(?:ee|eeing|aw)|get(?:ting)?|got|hit(?:ting)?|fac(?:e|ed|ing)
            |experienc\w+|encounter\w*|r[au]n(?:ning)?\sinto)
        \s(?:exactly\s)?(?:the\s|this\s|a\s)?(?:exact\s|very\s)?
        (?:(?:same|similar)\s(?:issue|problem|error|bug|thing|behaviou?r|question|crash)
            |this(?:\s(?:issue|problem|error|bug|too|as\swell|on|with)\b|\W*$))
    |\bhappen(?:s|ing|ed)\s(?:to|for)\s(?:me|us)\b|\bstill\s(?:happening|an\sissue|broken)\b"""
)
_FIX = _any_of(
    r"""\b(?:(?:fix|solv|resolv)ed\s(?:\w+\s){0,3}(?:by|in|with|via|when|after)\b|turn(?:s|ed)\sout
        |(?:fix|solution|work-?around|trick|culprit|cause|problem|issue)\s(?:for\s\w+\s)?(?:is|was)\b
        |work-?around\b|work(?:ed)?\saround\b|for\snow\b|reason\swas\b
        |what\s(?:\w+\s)?(?:worked|fixed|solved)\b
        |(?<=ing\s)(?:\S+\s){1,8}?(?:fixe[sd]|solve[sd]|resolved|worked|did\sthe\strick)\b)"""
)
_REMEDY = _any_of(r"\b(?:(?:had|needed)\sto|ended\sup|because|you|try|should|instead)\b")
_SUCCESS = _any_of(
    r"""\b(?:(?:that|this|it|which|fix|solution|suggestion|work-?around|patch|tip)\s
        (?:\w+ly\s|also\s|has\s)?(?:worked|works(?=\s(?:for|now|great|perf|like|fine)|\W*$|,\sth)
            |(?:fixe[sd]|solve[sd]|resolved)\s(?:it|my|the|this|our)|did\s(?:it|the\strick)|was\sit)
        |work(?:s|ed)\s(?:like\sa\scharm|perfectly|for\s(?:me|us)\s(?:too|as\swell))
        |^\W*(?:thanks\W+)?work(?:ed|s\snow))"""
)
_FAILURE = _any_of(r"n't\b|\b(?:not|never|no|neither|none|nothing|if|before|until|used\sto|but)\b")
_SUGGESTION = _any_of(
    r"""^\W*(?:@\S+\s)?(?:(?:have|did|can|could)\syou\s(?:tried|try|considered|check(?:ed)?|looked|verified)
        |why\s(?:not|don't\syou)|(?:how|what)\sabout)\b"""
)
_FIRST_PERSON = _any_of(r"^\W*(?:\w+\W+){0,2}(?:i|my|mine|we|our)\b")
_NARRATIVE = _any_of(
    r"""\b(?:(?:years?|months?|weeks?|days?|while)\s(?:ago|back)|last\s(?:year|month|week|night|summer|time)
        |yesterday|back\sin\s(?:the\sday|college|school|\d)|when\si\swas|i\s(?:once|remember|recall)
        |reminds\sme|used\sto\b(?<!\sis\sused\sto)|funny\sstory|my\s(?:late\s|little\s|old\s|best\s)?
        (?:wife|husband|mom|mum|mother|dad|father|grand\w+|brother|sister|son|daughter|uncle|aunt
            |friends?|girlfriend|boyfriend|buddy|neighbou?r|roommate))\b"""
)
_ADVICE = _any_of(
    r"""\b(?:you|your|should|recommend\w*|suggest\w*|try|use[ds]?|using|prefer|need|must|instead
        |(?:is|are|'s|be)\s(?:the\s|much\s)?(?:best|better)|found|find|work(?:s|ed)?|fix\w*|solv\w+|solution|think|believe|guess|suspect
        |i\swould|i'd)\b"""
)
_ABOUT_THE_THREAD = _any_of(
    r"""\b(?:up-?vot|down-?vot|(?:is\san|this|very)\sold\s(?:thread|question|post)\b|late\sto\sthe\sparty|marked\sas\sstale
        |i\sam\sa\sbot|i'm\sa\sbot|performed\sautomatically|automatically\s(?:marked|closed|locked))"""
)
_SOURCE_ONLY = _any_of(
    r"""^\W*(?:(?:sources?|references?|see(?:\salso)?|links?|further\sreading)\W*(?:https?://\S+\W*)?$
        |(?:.{0,60}\s)?(?:look\sat|check\sout|see|read)\s(?:this|here)
            (?:\s(?:page|link|post|article|answer))?\W*$
        |https?://\S+$|for\s(?:more|further)\s(?:info|detail|reading))"""
)
_ASKS = re.compile(r"[?？؟][\W]{0,3}$")
_LOG = re.compile(
    r"^(?:Traceback \(most|\s+at [\w.$<]|\S*(?:Error|Exception)\b.*:|\W*(?:ERROR|FATAL|error|fatal)\b)",
    re.MULTILINE,
)
_LONG_SENTENCE = 130  # characters: a courtesy inside one is an aside
_LONGEST = 600  # characters of a sentence that are looked at


def asks(text: str) -> bool:
    return _ASKS.search(text[-4:]) is not None and not _SUGGESTION.match(text)


def tells_fix(text: str) -> bool:
    """Whether it says what mended the trouble."""
    return any(
        not _FAILURE.search(text, max(found.start() - 20, 0), found.end())
        for found in _FIX.finditer(text, 0, _LONGEST)
    )


def tells_success(text: str) -> bool:
    """Whether it says that something worked."""
    found = _SUCCESS.search(text, 0, _LONGEST)
    return bool(found and not _FAILURE.search(text, max(found.start() - 20, 0), found.end() + 8))


def has_same_trouble(text: str) -> bool:
    return _SAME_TROUBLE.search(text, 0, _LONGEST) is not None


def hints_at_remedy(text: str) -> bool:
    """Whether words about a shared trouble go on to its cause or cure."""
    return _REMEDY.search(text, 0, _LONGEST) is not None


def advises(text: str) -> bool:
    return _ADVICE.search(text, 0, _LONGEST) is not None


def is_personal(text: str) -> bool:
    """Whether the writer speaks of themselves, and draws no lesson from it."""
    return _FIRST_PERSON.match(text) is not None and not advises(text)


def is_story(text: str) -> bool:
    return _NARRATIVE.search(text, 0, _LONGEST) is not None and bool(_FIRST_PERSON.search(text))


def is_log(code: str) -> bool:
    """Whether a block of code is a program's complaint."""
    return _LOG.search(code) is not None


def opens_with_thanks(text: str) -> bool:
    return _THANKS.match(text) is not None


def _is_courtesy(text: str) -> bool:
    found = _COURTESY.search(text)
    if found is None or (len(text) > _LONG_SENTENCE and found.start() > 0):
        return False
    # "Hi, you need to ..." and "Sorry, that cannot be done" go on to answer.
    return not (
        _GREETING.match(text) and len(text) > 40 and not _COURTESY.search(text, found.end())
    )


def is_chatter(text: str) -> bool:
    """Whether a sentence is no part of an answer. One that tells a fix always is."""
    text = text[:_LONGEST]
    is_idle = (
        asks(text)
        or _is_courtesy(text)
        or (has_same_trouble(text) and not hints_at_remedy(text))
        or _ABOUT_THE_THREAD.search(text)
        or _SOURCE_ONLY.match(text)
        or (is_story(text) and not advises(text))
        or (len(text) < 60 and not text.endswith(":") and tells_success(text))
    )
    return bool(is_idle) and (asks(text) or not tells_fix(text))
