"""Teaching Quoth a forum's own way of asking."""

import os
from importlib.util import find_spec
from itertools import islice
from pathlib import Path
from uuid import uuid4

from quoth.api.shelves import Globs, Inputs, listed, stream
from quoth.errors import RequestError, SetupError
from quoth.kinds.headline.learning import Lesson, learn
from quoth.kinds.headline.posts import is_question_post

MOST_POSTS = 50_000  # more teach little, and would cost gigabytes


def train_headline(
    sources: Inputs, output: os.PathLike[str], *, exclude: Globs = (), within: Globs = ()
) -> Lesson:
    """Write a model for the setting `model`, learned from the question posts in `sources`.

    It needs no labels. An earlier file at `output` is replaced only by a whole model.
    """
    if not find_spec("sklearn"):
        raise SetupError("training needs an extra: pip install 'quoth[train]'")
    named, path = listed(sources), Path(output)
    if path.is_dir() or not path.parent.is_dir():
        raise RequestError(f"cannot write the model to {path}: name a file in an existing folder")
    if path.exists() and any(
        isinstance(source, os.PathLike) and Path(source).resolve() == path.resolve()
        for source in named
    ):
        raise RequestError(f"{path} is also a source: name another output")
    documents = stream(named, exclude=exclude, within=within)
    model, lesson = learn(list(islice(filter(is_question_post, documents), MOST_POSTS)))
    _replace(path, model.to_bytes())
    return lesson


def _replace(path: Path, data: bytes) -> None:
    if path.exists() and not path.is_file():  # a device or a pipe must stay what it is
        path.write_bytes(data)
        return
    path = path.resolve()
    draft = path.with_name(f".{uuid4().hex}.part")
    try:
        draft.write_bytes(data)
        draft.replace(path)
    except OSError as error:
        raise RequestError(f"cannot write the model to {path}: {error.strerror}") from error
    finally:
        draft.unlink(missing_ok=True)
