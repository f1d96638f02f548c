"""One headline for each question post in sources of any size."""

from collections.abc import Iterator
from typing import Unpack

from quoth.answer import Answer
from quoth.api.batches import Job
from quoth.api.collection import Settings
from quoth.api.shelves import Inputs, stream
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
    requests = (
        Request(id=post.id, documents=(post,))
        for post in documents
        if post.opens_thread or not (post.thread or post.reply_to)
    )
    answers = ordered_map(job.answer, requests, workers=workers)
    first = next(answers, None)
    yield job.answer(Request()) if first is None else first
    yield from answers
