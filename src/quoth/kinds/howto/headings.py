"""What a heading, or the sentence before a list, says of the text that follows."""

import re

_NUMBER = r"\W*(?:\d[\d.]*\W+)?"


def _opening(source: str) -> re.Pattern[str]:
    return re.compile(_NUMBER + re.sub(r"\n\s*", "", f"(?:{source})"), re.IGNORECASE)


INGREDIENTS = re.compile(r"ingr[eé]di[eë]nt|zutaten|ингредиенты|材料", re.IGNORECASE)
EQUIPMENT = _opening(
    r"""(?:special |required |necessary )?(?:tools|equipment|supplies|materials|parts)
    (?: (?:and|&) \w+)?(?: needed| required| list| used)?\W*$"""
)
NEEDS = _opening(
    r"""(?:\w+ )?ingredients\W*$|(?:\w+) (?:you|we)(?:.ll| will)? need\b
    |you(?:.ll| will)? need\W*$
    |(?:prerequisites|requirements|shopping list)\W*$"""
)
ANNOUNCES_NEEDS = re.compile(
    r"""\b(?:(?:you|we)(?:.ll|\swill)?(?:\salso)?\s(?:need|require)|gather|have\sready)
    (?:\s(?:the\sfollowing|these)(?:\s\w+){0,3})?\W*$""",
    re.IGNORECASE | re.VERBOSE,
)
STEPS = re.compile(
    r"""\b(?:instructions?|directions?|method|preparation|steps|procedure|how\sto|as\sfollows
    |do\sthe\sfollowing|zubereitung|préparation|preparación)\b|^to\s""",
    re.IGNORECASE | re.VERBOSE,
)
ONLY_STEPS = _opening(r"(?:instructions|directions|method|steps|procedure)\W*$|how to ")
CHOICES = re.compile(
    r"""\b(?:(?:one|any|either)\sof|alternatives|tips
    |(?:several|different|various|two|three|number\sof|following)\s(?:ways|methods|things|options)
    )\b""",
    re.IGNORECASE | re.VERBOSE,
)
# One of several ways to the same end.
ALTERNATIVE = _opening(
    r"""(?:method|option|way|approach|solution|fix|technique|variant) ?#?
    (?:\d|[a-d]\b|one|two|three)
    |alternativ|(?:using|use|with|without|via|by|from|on|in|or)\b|.*\w (?:method|way)\W*$"""
)
ASIDE = _opening(
    r"""(?:\w+[ -])?(?:tips?|notes?|faqs?|nutrition\w*|variations?
    |substitutions?|storage|comments?)\b
    |frequently|troubleshoot|see also|related|further|references|next steps
    |why\b|what\b|about\b
    |introduction|overview|conclusion|summary|warnings?\b|more\b"""
)
TASK = re.compile(r"[\d. ]*(?:\w{2,}ing\b|how |to )", re.IGNORECASE)
OVERVIEW = re.compile(r"description|overview|usage|example|synopsis|name$", re.IGNORECASE)
FIRST_STAGE = _opening(r"prepar|before you|getting ready")
# How a command that a page describes is called up.
ACCESS = _opening(
    r"(?:to )?(?:access|activat|invok|start)\w* (?:th\w+|a) (?:command|tool|filter|dialog)"
)
# A sentence or a heading that sets a goal of its own.
OWN_GOAL = re.compile(r"(?:to|if you (?:want|wish|need)) (?!do (?:so|this|that))", re.IGNORECASE)


def is_command(name: str) -> bool:
    """Whether a heading or term is an option, a call or a keyword."""
    return name.startswith("-") or "(" in name or name.isupper()
