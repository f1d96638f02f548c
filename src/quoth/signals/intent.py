"""What an English question asks for, told from its form."""

import re
from typing import Literal

from quoth.signals.cues import INSTRUCTION_VERBS
from quoth.text import lexicon
from quoth.text.languages import ENGLISH, function_words

Intent = Literal["howto", "define", "brief", "general"]

_LONGEST_READ = 400  # characters from each end of a pasted post
_LONGEST_TERM = 4  # words


def _pattern(source: str) -> re.Pattern[str]:
    # A space in the source stands for itself; line breaks only lay the pattern out.
    return re.compile(re.sub(r"\n\s*", "", source), re.IGNORECASE)


_NAMED = r"(?:the (?:\w+ )?(?:term|word|name|phrase|acronym|abbreviation)s? )?"
_ASKS_MEANING = [
    _pattern(source)
    for source in (
        r"^(?:please )?(?:define|definition of|meaning of|how (?:do|can|would) you define)"
        rf" {_NAMED}(.+)",
        rf"^what(?: is|'s|s| are) (?:the|a) (?:\w+ )?(?:meaning|definition)s? of {_NAMED}(.+)",
        rf"^what(?: is|'s|s) meant by {_NAMED}(.+)",
        r"^what does it mean (?:to be|to|for|when|if|that|by)? ?(.+)",
        rf"^what (?:exactly )?(?:does|do) {_NAMED}(.+?) (?:mean|stand for|refer to|denote)\b",
        r"^how (?:is|are) (.+) defined$",
        r"^what do (?:people|you|they|we) mean by (.+)",
        r"^what does (\S+(?: \S+){0,3}) do$",
        r"^(\S+(?: \S+){0,3}) (?:meaning|definition)$",
    )
]
_ASKS_WHAT = _pattern(
    r"""^(?:(?:what|who)(?: exactly)?(?: is| are| was| were|'s|s)(?: exactly)?
    |explain|tell me about)[ ](?!(?:your|my|our|his|her|their|some|it|this|that|there|being|wrong
    |new|better|best|why|how|what|when|where|whether)\b)(.+)"""
)
_SETTING = _pattern(r" (?:in|on|according to|to an?) (?!an? |which |what ).*| (?:exactly|about)$")
_ARTICLE = _pattern(r"^(?:an?|the) ")
# "What is the X?" asks for a fact, not a meaning, if X ranks things or is a property of another.
_FACT = _pattern(
    r"""(?<![\w-])(?:best|worst|most|least|only|first|last|next|second|main|top|default|maximum|minimum|max
    |average|current|latest|oldest|newest|(?:bigg|larg|small|long|short|high|low|tall|fast|slow|easi
    |great|deep|earli|cheap|clos|near|strong|heavi|busi|saf|simpl|rich|hott|cold|young|quick)est
    |difference|differences|between|than|versus|vs|today)\b
    |\b(?:for|of|to|on|in|by|from|with|like|called|worth|used|made|named|known)$
    |\w's (?!(?:law|theorem|syndrome|disease|principle|rule|paradox|razor
    |algorithm|method|equation)\b)"""
)
_PROPERTY = _pattern(r"^(?:the )?[a-z][\w-]*(?: [a-z][\w-]*){0,2} (?:of|for) ")
_NAMING_NOUN = _pattern(
    r"^(?:the )?(?:theory|law|principle|concept|rule|point|rate|unit|state)s? of "
)
_CLAUSE = _pattern(
    r"\b(?:that|which|who|when|where|if|you|i|we|they|is|are|was|were|has|do|does)\b"
)

_ASKS_HOW = _pattern(
    r"""\bhow(?:/where)? (?:to|2|i|(?:do|can|could|should|would|will|shall|might|may|does)
    [ ](?:i|we|you|u|one|a person|someone|anyone|people)
    (?! (?:rate|describe|feel|think|like|compare)\b))\b
    |^how (?:do|can|should)\b(?!.*\b(?:work|differ|compare|rate|describe)\b)
    |\b(?:best|easiest|fastest|quickest|simplest|safest|right|proper|correct|recommended|good
    |is there an?y?|are there|different) (?:ways?|methods?)(?: or \w+)? (?:to|of|for)\b
    |\bgo about \w+ing\b|\bif so,? how$|^how (?:is|are) .+ to be \w+$
    |\b(?:steps|instructions|procedure|tips|recipe) (?:to|for|on)\b
    |\bwhat (?:can|should|do) (?:i|we|you) do\b|\bwhat to do\b
    |^i (?:want|need|would like) to (?!know)
    |^(?:what|which) (?:command|option|flag|function|shortcut)s? (?:to|do i|can i|should i)\b
    |怎么(?!样)|怎样|如何|^(?:wie (?:kann|mache) (?:ich|man)|wie \w+ (?:ich|man)
    |comment \w+(?:er|ir|re)|¿?cómo (?:puedo|se|\w+[aei]r)|como (?:posso|\w+[aei]r)
    |come (?:posso|si|\w+re)|как \w+ть(?:ся)?)\b"""
)
_ASKS_NEWS = _pattern(
    r"""^what(?: has| is|'s|s)? (?:happened|happening|going on)\b(?! (?:if|when|to my)\b)
    |^what(?: is|'s|s) (?:the (?:latest|news)(?: news)?(?: on| about| from| with|$))
    |^(?:the )?(?:latest )?news (?:on|about|from)\b|^brief me\b|^what(?: is|'s|s) new\b
    |^(?:please )?(?:summari[sz]e|sum up|tl;?dr|give me (?:an?|the) (?:summary|overview|gist))\b
    |^what are the (?:main|key) points\b"""
)
_COMPARING = frozenset({"vs", "vs.", "versus", "difference"})
_AFTER_A_NOUN = frozenset({"of", "is", "are", "was", "does", "has", "or", "not"})
_ORDERS_AN_ANSWER = _pattern(
    r"""(?:explain|describe|discuss|name|tell me
    |give (?:me )?(?:a|the|some) (?:reason|example)s?)\b"""
)
_REVERSING = re.compile("un(?:do|stage|install|hide|freeze|zip|mount|set|merge|group|track)")
_ASKS_TERM_IN_CHINESE = re.compile(r"^什么是(.+)|^(.+?)是什么(?:意思)?$")


def _tidied(question: str) -> str:
    if len(question) > 2 * _LONGEST_READ:
        question = f"{question[:_LONGEST_READ]} {question[-_LONGEST_READ:]}"
    return " ".join(question.replace("’", "'").split()).rstrip("?？.!。 ")


def asked_term(question: str) -> str | None:
    """The term whose meaning is asked for, as typed; None if the question is of another kind."""
    question = _tidied(question)
    if found := _ASKS_TERM_IN_CHINESE.match(question):
        return found[1] or found[2]
    for pattern in _ASKS_MEANING:
        if found := pattern.match(question):
            return _bare(found[1])
    if found := _ASKS_WHAT.match(question):
        return _bare(found[1]) if _is_term(found[1]) else None
    return _bare(question) if is_bare_term(question) else None


def is_bare_term(question: str) -> bool:
    """Whether the question is only a few words that name something."""
    words = _tidied(question).lower().split()
    return (
        0 < len(words) <= 3
        and all(word.isascii() for word in words)
        and function_words(ENGLISH).isdisjoint(
            words[1:] if words[0] in ("a", "an", "the") else words
        )
        and _COMPARING.isdisjoint(words)
        and not _is_command(words)
    )


def _is_command(words: list[str]) -> bool:
    """Whether a question is typed as an order, such as "undo last commit"."""
    if len(words) < 2 or words[0] in function_words(ENGLISH) or not _COMPARING.isdisjoint(words):
        return False
    if _ORDERS_AN_ANSWER.match(" ".join(words[:4])):
        return False
    if words[0] in INSTRUCTION_VERBS or _REVERSING.fullmatch(words[0]):
        return True
    uses = lexicon.tag_counts(words[0])
    # "diesel generator" names a thing, but no name runs on with "a", "the" or "my".
    is_phrase = not function_words(ENGLISH).isdisjoint(words[1:3]) or len(words) > 3
    is_plainly_verb = "NOUN" not in uses or uses.get("VERB", 0) > 10 * (uses["NOUN"] + 1)
    return "VERB" in uses and words[1] not in _AFTER_A_NOUN and (is_phrase or is_plainly_verb)


def _is_term(phrase: str) -> bool:
    if phrase[0] in "\"“'`" or _NAMING_NOUN.match(phrase):
        return True
    core = _SETTING.sub("", phrase)
    is_indefinite = phrase.lower().startswith(("a ", "an "))
    if _FACT.search(phrase if is_indefinite or not phrase.endswith(" about") else core):
        return core.istitle() and not core.endswith("'s") and " " in core and core == phrase
    is_property = _PROPERTY.match(core) and not is_indefinite and not _bare(core)[0].isupper()
    return not (is_property or _CLAUSE.search(phrase)) and len(_bare(core).split()) <= _LONGEST_TERM


def _bare(phrase: str) -> str:
    """The term without its article, its quotation marks or its setting ("... in Python")."""
    if quoted := re.search(r"""["“`](.+?)["”`]""", phrase):
        return quoted[1].strip(" ?.,") or phrase
    return _ARTICLE.sub("", _SETTING.sub("", phrase)).strip("' ") or phrase


def intent_of(question: str) -> Intent:
    question = _tidied(question)
    if _ASKS_NEWS.search(question):
        return "brief"
    if _ASKS_HOW.search(question) and not _ASKS_MEANING[0].match(question):
        return "howto"
    if asked_term(question):
        return "define"
    return "howto" if _is_command(question.lower().split()) else "general"
