"""One headline for each question post in sources of any size."""

from collections.abc import Iterator
from typing import Unpack

from quoth.answer import Answer
from quoth.api.batches import Job, groups
from quoth.api.collection import Settings
from quoth.api.shelves import Inputs, stream
from quoth.kinds.headline.posts import is_question_post
from quoth.request import Request
from quoth.sources.parallel import ordered_map


def headlines(
    sources: Inputs, *, workers: int | None = None, **settings: Unpack[Settings]
) -> Iterator[Answer]:
    """Yield a headline for each thread's opener and each document that is in no thread.

    An answer's `id` is its post's. If there is no such post, the one answer says so.
    """
    documents = stream(
        sources, exclude=settings.pop("exclude", ()), within=settings.pop("within", ())
    )
    settings["kind"] = "headline"
    job = Job(**settings)
    requests = (Request(id=d.id, documents=(d,)) for d in documents if is_question_post(d))
    grouped = ordered_map(job.answers, groups(requests, job.is_light), workers=workers)
    answers = (answer for group in grouped for answer in group)
    first = next(answers, None)
    yield job.answer(Request()) if first is None else first
    yield from answers
