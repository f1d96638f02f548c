"""Where a target's inputs start from: our own fixtures, and the words in its parser's source."""

import ast
import re
from pathlib import Path

ROOT = Path(__file__).parent.parent
# For each target, globs for its parser's modules and for the tests whose strings are inputs.
_SOURCES = {
    "plain": ("plain/*.py layout.py detect.py", "test_plain.py"),
    "markdown": ("markdown.py", "test_markdown.py"),
    "rst": ("rst/*.py", "test_rst.py"),
    "man": ("man.py", "test_man.py"),
    "html": ("html/*.py", "html/*.py"),
    "wikitext": ("mediawiki/wikitext.py mediawiki/templates.py", "test_mediawiki.py"),
    "docx": ("docx/*.py", ""),
    "epub": ("epub.py", ""),
    "pdf": ("", ""),
    "csv": ("csv.py cells.py", "test_csv.py"),
    "json": ("json*.py records.py discourse.py github.py reddit.py */api.py", ""),
    "xml": ("xml*.py feed.py */dump.py", "test_feed.py test_mediawiki.py test_stackexchange.py"),
    "request": ("records.py ../signals/intent.py ../kinds/define/term.py", ""),
}
_ATOM = re.compile(r"</?[\w:]+>?|[A-Za-z_-]{1,20}|\d+|([^\w\s])\1{0,2}|\s")
_ODD = "\0\t\n\r\x0b\x0c\x1c\x85\xa0\xad²½٣İßǅ\u0301\u200b\u2028\u3000。茶\ufeff😀"


def seeds(target: str) -> list[bytes]:
    files = sorted((ROOT / "fuzz" / "seeds").glob(f"{target}*"))
    tested = _strings(ROOT / "tests" / "readers", _SOURCES[target][1])
    return [path.read_bytes() for path in files] + [text for text in tested if len(text) > 20]


def atoms(target: str) -> list[bytes]:
    """The signs and words that may mean something to the parser, and characters that surprise."""
    texts = [*seeds(target), *_strings(ROOT / "src" / "quoth" / "readers", _SOURCES[target][0])]
    found = {atom[0] for text in texts for atom in _ATOM.finditer(text.decode())}
    return sorted(atom.encode() for atom in {*found, *_ODD, "9" * 20, "-1", "1e999"})


def _strings(folder: Path, globs: str) -> list[bytes]:
    found = []
    for path in sorted(path for glob in globs.split() for path in folder.glob(glob)):
        nodes = list(ast.walk(ast.parse(path.read_bytes())))
        docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
        found += [
            node.value.encode(errors="replace")
            for node in nodes
            if isinstance(node, ast.Constant) and type(node.value) is str and node not in docstrings
        ]
    return found
