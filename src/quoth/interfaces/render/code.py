"""Colours code. Documents seldom say its language, so its look decides among the usual ones."""

import re
from collections.abc import Iterator

from pygments.lexers import get_lexer_by_name
from pygments.token import Comment, Generic, Keyword, Name, Number, String, is_token_subtype

_LOOKS = {
    "pycon": r"^>>> ",
    "console": r"^\$ ",
    "sql": r"\A\s{0,8}(SELECT|CREATE|ALTER|INSERT|UPDATE|DELETE|DROP|GRANT|COPY|WITH|SET)\s",
    "c": r"^#include |[;{]$",
    "python": r"^ {0,8}(def|class|import|from|with|for|try|if) .{0,200}[:\w]$|^[\w. =]{1,60}\(",
    "bash": r"",
}
_CLASSES = {
    Comment: "comment",
    Generic.Prompt: "comment",
    Keyword: "keyword",
    Name.Builtin: "name",
    Name.Function: "name",
    Number: "number",
    String: "string",
}
_LONGEST = 5000  # characters: some lexers are slow on long, odd input


def coloured(code: str) -> Iterator[tuple[str, str]]:
    """The pieces of `code`, each with its class or an empty one. Together they are `code`."""
    language = next(name for name, look in _LOOKS.items() if re.search(look, code[:_LONGEST], re.M))
    lexer = get_lexer_by_name(language, stripnl=False)
    tokens = list(lexer.get_tokens(code + "\n")) if len(code) <= _LONGEST else []
    if "".join(text for _, text in tokens) != code + "\n":
        yield code, ""
        return
    tokens[-1] = (tokens[-1][0], tokens[-1][1][:-1])
    for token, text in tokens:
        yield (
            text,
            next((name for kind, name in _CLASSES.items() if is_token_subtype(token, kind)), ""),
        )
