"""Background knowledge: links text to Wikipedia's articles, and tells how related they are.

background = open_background(task.shelf.background)
mentions = link(background, sentences, context=question)
entities = list({m.entity: None for found in mentions for m in found})
relatedness(background, entities)
"""

from functools import lru_cache
from pathlib import Path

from quoth.background.entity import Background, Entity
from quoth.background.linking import Mention, link
from quoth.background.pack import Pack
from quoth.background.related import relatedness
from quoth.models import DATA

__all__ = ["Background", "Entity", "Mention", "link", "open_background", "relatedness"]


@lru_cache(maxsize=4)
def open_background(path: Path | None = None) -> Background:
    """A library or a ZIM of Wikipedia, or the shipped articles. Threads may share it."""
    if path is None:
        return Pack(DATA / "background.npz")
    from quoth.background.wiki import Wiki

    return Wiki(path)
