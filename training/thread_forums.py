"""Libraries of real forums' opening posts, in which model-written questions are looked up."""

from argparse import Namespace
from collections import defaultdict
from functools import cache
from pathlib import Path
from typing import Any

import quoth
from training.data import records


def openers(forum: str, data: Path) -> list[quoth.Document]:
    """`forum` is a site of `question_titles`. With "/10" after it, every tenth of its threads."""
    site, _, step = forum.partition("/")
    return [
        quoth.Document(
            id=record["id"],
            thread=record["id"],
            title=record["references"][0],
            **{key: record["documents"][0].get(key, "") for key in ("text", "html")},
        )
        for record in _by_site(data)[site][:: int(step or 1)]
    ]


def library(forum: str, options: Namespace) -> quoth.Library:
    path = options.cache / "forums" / forum.replace("/", "-")
    is_new = not path.exists()
    made = quoth.Library(path)
    if is_new:
        made.add(openers(forum, options.data))
    return made


@cache
def _by_site(data: Path) -> dict[str, list[dict[str, Any]]]:
    found = defaultdict(list)
    for record in records(data, "question_titles"):
        found[record["site"]].append(record)
    return found
