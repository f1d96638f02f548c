"""The sort of answer that an English question wants: a reason, a way, an amount, a yes or no."""

import re
from collections.abc import Sequence

import numpy as np

from quoth.signals.cues import NEGATIONS

_LONGEST_READ = 300  # characters
# A question has the first form that fits.
_FORMS = {
    name: re.compile(pattern, re.VERBOSE)
    for name, pattern in {
        "comparison": r"\b(?:differ\w*|vs|versus|compar\w+|better\ than|same\ as)\b",
        "reason": r"\b(?:why|reasons?|cause[sd]?|purpose|point\ of|how\ come|what\ makes)\b",
        "time": r"\bhow\ (?:long|often|soon|fast|quickly)\b|^when\b",
        "amount": r"\bhow\ (?:much|many|big|far|hot|cold|high|large)\b",
        "way": r"""\b(?:how\ (?:to|(?:do|can|should|would|could)\ (?:i|you|we|one))
            |ways?\ to|tips|tricks?|methods?|techniques?)\b""",
        "workings": r"\bhow\b",
        "place": r"\bwhere\b",
        "person": r"\bwho\b",
        "meaning": r"^what(?:'s|\ is|\ are)(?:\ \S+){1,4}$|\b(?:meaning|mean|explain|definition)\b",
        "thing": r"\b(?:what|which)\b",
        "verdict": r"(?:^|[.,:?-]\ )(?:is|are|can|do|does|should|will|would|could|did|has|have)\b",
        "unclear": "",
    }.items()
}
_UNCLEAR = len(_FORMS) - 1
# These are easily put in one another's words; the others are not.
_LOOSE = [list(_FORMS).index(name) for name in ("thing", "verdict", "unclear")]
_DENIES = re.compile(rf"\b(?:{'|'.join(sorted(NEGATIONS))}|non|free)\b|n't\b")


def forms_beside(question: str, others: Sequence[str]) -> dict[str, np.ndarray]:
    """For each other question, how its form compares with this one's."""
    texts = [text[:_LONGEST_READ].lower().replace("’", "'") for text in (question, *others)]
    forms = np.array(list(map(_form, texts)))
    is_strict = ~np.isin(forms, _LOOSE)
    denies = np.array([_DENIES.search(text) is not None for text in texts])
    own, theirs = forms[:1], forms[1:]
    return {
        "same_form": (theirs == own) & (own != _UNCLEAR),
        "other_form": (theirs != own) * (is_strict[1:] + 2 * is_strict[0]),
        "form_unclear": theirs == _UNCLEAR,
        "other_denial": denies[1:] != denies[0],
    }


def _form(text: str) -> int:
    return next(number for number, form in enumerate(_FORMS.values()) if form.search(text))
