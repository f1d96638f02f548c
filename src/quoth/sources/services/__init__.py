"""Services that `--search` names. Each is a plug-in of the group `quoth.sources`."""

import re

from quoth.errors import RequestError
from quoth.plugins import plugins
from quoth.sources.protocol import Searchable

_NAME = re.compile(r"[\w-]{1,40}")


def open_service(spec: str) -> Searchable:
    """The source for NAME or NAME:ARGUMENT. Opening it sends nothing."""
    name, _, argument = spec.strip().partition(":")
    name, known = name.lower(), plugins("sources")
    if name in ("http", "https"):
        raise RequestError(
            "say which service this address runs, as in searxng:URL or mediawiki:URL"
        )
    if name not in known:
        # Anything but a plain word may be a mistyped address with a password in it.
        unknown = f"no service is called {name!r}" if _NAME.fullmatch(name) else "no such service"
        raise RequestError(f"{unknown}: choose from {', '.join(sorted(known))}")
    return known[name].load()(argument)
