"""Tells the sentences that must not stand for a post: greetings, "Any ideas?", logs and code."""

import re

from quoth.kinds.headline.posts import is_interrogative
from quoth.signals.chatter import is_chatter, is_log, is_story

# Words about asking, which name no subject.
FILLER = frozenset(
    """
    hi hello hey greetings dear howdy morning afternoon evening everyone everybody guys folks sir
    madam community forum sub subreddit reddit thanks thank thx tia cheers regards sincerely kindly
    advance please pls appreciate appreciated grateful greatly really lot lots much many welcome
    sorry apologies apologize english long time first lurker poster post posting posted newbie noob
    beginner new hope well good great day question questions ask asking asked answer answers quick
    stupid dumb silly title says edit update reading idea ideas suggestion suggestions thought
    thoughts advice help helpful tip tips hint hints pointer pointers clue clues insight insights
    input feedback recommendations anyone anybody someone somebody know knows explain tell think
    wrong missing going happening happen happens possible normal right correct true fix solve
    problem issue something anything else way ways need make sense experience experienced seen
    solution solutions workaround cause causing reason mean truth lost stuck
    love amazing awesome wonderful happy glad site member joined patience
    hallo zusammen danke vielen dank voraus bonjour salut merci avance hola gracias antemano saludos
    ciao grazie olá obrigado obrigada привет здравствуйте спасибо заранее
    """.split()
)
_LONGEST_READ = 400  # characters
_LOG_LINE = re.compile(
    r"""^\W{0,3}(?: (?:\d{4}[-/]\d\d[-/]\d\d[T ]|[A-Z][a-z]{2}\ +\d+\ )?\d\d:\d\d:\d\d
        | \d{4}[-/]\d\d[-/]\d\d[T ]\d\d:\d\d | \ *\d+\.\d+\]
        | (?:WARN(?:ING)?|INFO|DEBUG|TRACE|CRITICAL)\b | (?:[Ee]rror|[Ww]arning|panic|[EW]):\ \S
        | File\ "[^"]+",\ line | at\ [\w.$<>]+\ ?\( | Exception\ in\ thread | Caused\ by:
        | npm\ ERR | [\w./-]+:\d+(?::\d+)?:\s | (?:ba|z)?sh:\s)""",
    re.VERBOSE,
)
_CODE_LINE = re.compile(
    r"""\$\ [a-z.] | >>>\s | sudo\ [a-z] | \#include | (?:def|function)\ \w+\( | \}
    | import\ [\w.]+(?:\ as\ \w+)?$ | from\ [\w.]+\ import\s | SELECT\ .*\ FROM\s
    | </?\w+[ >].*>$ | [\w.]+\(.*\);?$ | .*[)\ ]\{$
    | (?:\w+\ ){0,2}[\w.\[\]]+\ ?=\ ?[\w.]*+(?:[(\["'{].*[)\]"'};]|;)?$
    | https?://\S+$ | (?:@[\w-]++[ ,.:]*+)++$""",
    re.VERBOSE,
)


def machine_lines(text: str) -> list[bool]:
    """For each line of a sentence, whether it is a log's or code, or only a link or user names."""
    return [
        is_log(line)
        or bool(_LOG_LINE.match(line) or (_CODE_LINE.match(line) and not line.endswith("?")))
        for line in map(str.strip, text[:_LONGEST_READ].split("\n"))
    ]


def is_courtesy(text: str) -> bool:
    """Whether it greets, thanks or apologizes, and asks nothing."""
    return not is_interrogative(text) and is_chatter(text) and not is_story(text)
