"""Tells what a forum's sentence does when it gives no answer: thanks, "me too", a story."""

import re
from collections.abc import Iterator
from functools import lru_cache

_LONGEST = 600  # characters that are looked at
_LONG_SENTENCE = 130  # characters: a courtesy inside one is an aside
_SHORT_SENTENCE = 60
_BEFORE_A_WORD = re.compile(r"[\n\t(\"“*]")
_LEADING_MARKS = " .,;:!-–—[]_>#'"


@lru_cache(maxsize=256)
def _plain(text: str) -> str:
    """The text in lower case, with a space before every word."""
    text = _BEFORE_A_WORD.sub(" ", text[:_LONGEST].lower().replace("’", "'"))
    return f" {text.lstrip(_LEADING_MARKS)}"


class _Phrases:
    """Alternatives that start a word anywhere in a text, or that open it. `_` stands for a space.

    A search for a literal space skips from word to word, many times as fast as one for `\\b`.
    """

    def __init__(self, anywhere: str = "(?!)", opening: str = "(?!)") -> None:
        self._anywhere, self._opening = (
            re.compile(f"_(?:{pattern})".replace("_", r"\ "), re.VERBOSE)
            for pattern in (anywhere, opening)
        )

    def find(self, text: str) -> re.Match[str] | None:
        text = _plain(text)
        return self._opening.match(text) or self._anywhere.search(text)

    def affirmed(self, text: str) -> Iterator[re.Match[str]]:
        """The matches that no denial or condition stands in or just before."""
        text = _plain(text)
        for found in filter(None, (self._opening.match(text), *self._anywhere.finditer(text))):
            if not _DENIAL.search(text, max(found.start() - 20, 0), found.end() + 5):
                yield found


_DENIAL = re.compile(r"n't\b|\b(?:not|never|no|neither|none|nothing|if|before|until|used to)\b")
_COURTESY = _Phrases(
    r"""thank_?(?:s|you|u)\b(?!_to_(?:the|a|an|its|their|this)\b) | thx\b | cheers\b | kudos\b
    | hope_(?:this|that|it)_(?:\w+_)?(?:help|answer|makes_sense|clears) | good(?<!had_good)_luck
    | much_appreciate | greatly_appreciate | really_appreciate | i_(?:would_)?appreciate
    | best_regards | kind_regards | my_(?:two|2)_cents\W*$ | let_(?:me|us)_know | condolences
    | (?:great|good|nice|excellent|interesting)_(?:question|answer|post|point|thread)\b
    | love_this_question | sorry_(?:for|to_hear|about) | i'?m_(?:so_)?sorry | you're_welcome
    | glad_(?:it|that|to|you|i)\b""",
    r"""(?:hope_you|dear|welcome_to|lol|haha\w*|wow|congrat\w+|well_said|/?cc)\b | \+1\b
    | (?:bump|ping|following|subscribed|subscribing)_?(?:$|[.,!]|this_(?:thread|issue))
    | (?:hi|hey|hello|sorry)\b.{0,35}$""",  # a longer one goes on to answer
)
_THANKS = _Phrases(opening=r"(?:\S+_+){0,2}(?:thanks?|thx)\b")
_HAVING = r"""(?:'m|'ve|'re)?_(?:\w+_){0,2}
    (?:ha(?:ve|d|ving)|s(?:ee|eeing|aw)|get(?:ting)?|got|hit(?:ting)?|fac(?:e|ed|ing)
        |experienc\w+|encounter\w*|r[au]n(?:ning)?_into)
    _(?:exactly_)?(?:the_|this_|a_)?(?:exact_|very_)?
    (?:(?:same|similar)_(?:issue|problem|error|bug|thing|behaviou?r|question|crash)
        |this(?:_(?:issue|problem|error|bug|too|as_well|on|with)\b|\W*$))"""
_SAME_TROUBLE = _Phrases(
    rf"""i{_HAVING} | we{_HAVING} | also{_HAVING} | still{_HAVING} | same_here\b
    | me_(?:too|also|as_well)\W*$ | any_(?:updates?|news|progress|eta)\b
    | happen(?:s|ing|ed)_(?:to|for)_(?:me|us)\b | still_(?:happening|an_issue|broken)\b""",
    r"""me_too\b | (?:(?:having|seeing|getting|facing|got)_)?(?:the_)?(?:exact(?:ly_the)?_)?
    same_(?:issue|problem|error|bug|thing|for_me)\b(?!_(?:can|is|applies))""",
)
_REMEDY = _Phrases(r"(?:had_to|needed_to|ended_up|because|you|try|should|instead)\b")
_FIX = _Phrases(
    r"""(?:fix|solv|resolv)ed_(?:\w+_){0,3}(?:by|in|with|via|when|after)\b | turn(?:s|ed)_out
    | (?:fix|solution|trick|culprit)_(?:for_\w+_)?(?:is|was)\b
    | (?:cause|problem|issue|reason)_was\b
    | work-?around\b(?!_(?:worked|works|from|above)) | work(?:ed)?_around\b | for_now\b
    | what_(?:\w+_)?(?:worked|fixed|solved)\b | worked_for_me:""",
    r"""(?:\S+_){0,3}?\w+ing_(?:\S+_){1,12}?(?:fixe[sd]|solve[sd]|resolved|worked|did_the_trick)\b""",
)
_WORKED = r"""_(?:\w+ly_|also_|has_)?(?:worked|works(?=_(?:for|now|great|perf|like|fine)|\W*$|,_th)
    |(?:fixe[sd]|solve[sd]|resolved)_(?:it|my|the|this|our)|did_(?:it|the_trick)|was_it)"""
_SUCCESS = _Phrases(
    rf"""th(?:at|is){_WORKED} | it{_WORKED} | fix{_WORKED} | s(?:olution|uggestion){_WORKED}
    | work-?around{_WORKED} | patch{_WORKED}
    | work(?:s|ed)_(?:like_a_charm|perfectly|for_(?:me|us)_(?:too|as_well))""",
    r"(?:thanks\W+)?work(?:ed|s_now)",
)
_SUGGESTION = _Phrases(
    opening=r"""(?:@\S+_)?(?:why_(?:not|don't_you) | (?:how|what)_about | maybe | perhaps | try
    | you_(?:can|could|may|might|should)
    | (?:have|did|can|could)_you_(?:tried|try|considered|check(?:ed)?|looked|verified))\b"""
)
_FIRST_PERSON = _Phrases(opening=r"(?:\w+\W+){0,2}(?:i|my|mine|we|our)\b")
_ONESELF, _MUCH_OF_ONESELF = re.compile(r" (?:i|my|me)\b(?![./])"), 3
_LESSON = _Phrases(r"(?:should|recommend|suggest|try|us(?:e|ing)|prefer|instead|work|fix|solv)")
_NARRATIVE = _Phrases(
    r"""ago\b | while_back | last_(?:year|month|week|night|summer|time) | yesterday | when_i_was
    | back_in_(?:the_day|college|school|\d) | i_(?:once|remember|recall|used_to)\b | reminds_me
    | my_(?:late_|little_|old_|best_)?(?:wife|husband|mom|mum|mother|dad|father|grand\w+|brother
        |sister|son|daughter|uncle|aunt|friend|girlfriend|boyfriend|buddy|neighbou?r|roommate)s?\b"""
)
_ADVICE = _Phrases(
    r"""(?:you|your|should|recommend\w*|suggest\w*|try|use[ds]?|using|prefer|need|must|instead
    |(?:found|find)_(?:that|it|this)|work(?:s|ed)?|fix\w*|solv\w+|solution|think|believe|guess|suspect|i_would|i'd(?!_been)
    |(?:is|are|it's|be)_(?:the_|much_)?(?:best|better))\b"""
)
_ABOUT_THE_THREAD = _Phrases(
    r"""up-?vot | down-?vot | old_(?:thread|question|post)\b | late_to_the_party | marked_as_stale
    | i_am_a_bot | i'm_a_bot | performed_automatically | automatically_(?:marked|closed|locked)"""
)
_POINTER = _Phrases(
    r"(?:look_at|check_out|see|read)_(?:this|here)(?:_(?:page|link|post|article|answer))?\W*$",
    r"""(?:sources?|references?|see(?:_also)?|links?|further_reading)\W*(?:https?://\S+)?$
    | https?://\S+$ | for_(?:more|further)_(?:info|detail|reading)""",
)
_BESIDE_THE_POINT = _Phrases(
    r"""(?:check_out|see|read|look_at)_(?:this|the|my)_(?:\w+_){0,4}
    (?:article|post|blog|video|link|answer|page)\b""",
    r"""(?:\w+\W+){0,2}(?:i_(?:do_not|don't|can't|cannot)_(?:know|say|speak|tell) | not_sure
    | if_yes\b
    | (?:i'm|i_am)_(?:not_(?:\w+ly_)?(?:sure|an?|familiar)|no)\b | i_(?:read|heard)_somewhere
    | as_(?:\w+_){0,2}(?:stated|said|mentioned|noted)\b
    | (?:it|this|that)_(?:\w+_)?depends\b.{0,30}$
    | there_are_(?:\w+_){1,3}(?:ways|options|reasons|things|factors)\b.{0,30}\.$)""",
)
_ASKS = re.compile(r"[?？؟]\W{0,3}$")
_LOG = re.compile(
    r"^(?:Traceback \(most| +at [\w.$<]|\tat |[\w.]{0,80}(?:Error|Exception):"
    r"|\W{0,4}(?:ERROR|FATAL|error:|fatal:))",
    re.MULTILINE,
)


def asks(text: str) -> bool:
    """Whether it is a question, and no advice in the form of one."""
    return _ASKS.search(text[-4:]) is not None and not _SUGGESTION.find(text)


def tells_fix(text: str) -> bool:
    """Whether it says what mended the trouble."""
    return any(_FIX.affirmed(text))


def tells_success(text: str) -> bool:
    """Whether it says that something worked."""
    return any(_SUCCESS.affirmed(text))


def only_shares_trouble(text: str) -> bool:
    """Whether it says "me too", and goes on to no cause or cure."""
    return bool(_SAME_TROUBLE.find(text)) and not (_REMEDY.find(text) or tells_fix(text))


def opens_with_thanks(text: str) -> bool:
    return bool(_THANKS.find(text))


def advises(text: str) -> bool:
    return bool(_ADVICE.find(text))


def is_personal(text: str) -> bool:
    """Whether the writer speaks of themselves, and draws no lesson from it."""
    if len(_ONESELF.findall(_plain(text))) >= _MUCH_OF_ONESELF or _NARRATIVE.find(text):
        return _ONESELF.search(_plain(text)) is not None and not _LESSON.find(text)
    return bool(_FIRST_PERSON.find(text)) and not advises(text)


def is_story(text: str) -> bool:
    return bool(_FIRST_PERSON.find(text) and _NARRATIVE.find(text))


def is_beside_the_point(text: str) -> bool:
    """Whether it only hedges, clears its throat or sends the reader elsewhere."""
    return bool(_BESIDE_THE_POINT.find(text))


def is_log(code: str) -> bool:
    """Whether a block of code is a program's complaint."""
    return _LOG.search(code) is not None


@lru_cache(maxsize=64)  # a sentence is asked about as a point, as context and as agreeing
def is_chatter(text: str) -> bool:
    """Whether a sentence is no part of an answer. A statement that tells a fix always is."""
    if asks(text):
        return True
    courtesy, is_short = _COURTESY.find(text), len(text) < _LONG_SENTENCE
    is_idle = (
        (courtesy and (is_short or courtesy.start() == 0))
        or _ABOUT_THE_THREAD.find(text)
        or (is_short and _POINTER.find(text))
        or (is_story(text) and not advises(text))
        or (len(text) < _SHORT_SENTENCE and not text.endswith(":") and tells_success(text))
    )
    return (bool(is_idle) and not tells_fix(text)) or only_shares_trouble(text)
