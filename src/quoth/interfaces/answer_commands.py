"""`quoth ask`, `summarize`, `headline` and `read`."""

from collections.abc import Iterable, Sequence
from itertools import chain, islice
from typing import Any

import click
from msgspec.structs import replace

import quoth
from quoth.answer import Answer
from quoth.errors import RequestError
from quoth.interfaces import options
from quoth.interfaces.options import settings_of, sources_of
from quoth.interfaces.render import Format, render
from quoth.interfaces.render.harmless import harmless, one_line
from quoth.interfaces.streams import ANSWERED, UNANSWERED, write, write_json

_QUESTION = click.Argument(["question"], help="In your own words, in quotation marks.")
_OF_A_SUMMARY = (
    options.BACKGROUND,
    options.SEEN,
    options.SINCE,
    options.TEMPLATE,
    options.KIND,
    *options.ANSWERING,
    options.FORMAT,
)


@click.command(
    params=[
        _QUESTION,
        *options.READING,
        options.LIBRARY,
        options.SEARCH,
        *_OF_A_SUMMARY,
        options.MODEL,
    ]
)
def ask(question: str, sources: Sequence[str], output_format: Format, **given: Any) -> int:
    """Answer a question in sentences quoted from the sources."""
    _check_order(question, sources)
    settings = settings_of(given)
    answer = quoth.ask(question, sources_of(sources, settings), **settings)
    return _show(answer, output_format, question, settings["explain"])


@click.command(params=[*options.READING, options.LIBRARY, *_OF_A_SUMMARY])
def summarize(sources: Sequence[str], output_format: Format, **given: Any) -> int:
    """Give a thread's points, or a brief of the news in articles."""
    settings = settings_of(given)
    answer = quoth.summarize(sources_of(sources, settings), **settings)
    return _show(answer, output_format, "", settings["explain"])


@click.command(
    params=[*options.READING, *options.ANSWERING, options.MODEL, options.FORMAT, options.WORKERS]
)
def headline(sources: Sequence[str], output_format: Format, **given: Any) -> int:
    """Pick the sentence that each question post is really asking."""
    settings, explain = settings_of(given), given["explain"]
    answers = quoth.headlines(sources_of(sources, settings), **settings)
    first = list(islice(answers, 2))
    if len(first) == 1:
        if output_format == "text" and first[0] and not explain:
            write(one_line(first[0].text) + "\n")
            return ANSWERED
        return _show(first[0], output_format, "", explain)
    if output_format in ("markdown", "html") or (explain and output_format == "text"):
        return _show(_merged([*first, *answers]), output_format, "", explain)
    return _list(chain(first, answers), output_format)


@click.command(params=[*options.READING, options.TEXT_OR_JSON])
def read(sources: Sequence[str], output_format: str, **given: Any) -> int:
    """Print the text as Quoth sees it. Quotes' offsets count in this text."""
    from quoth.api.shelves import stream

    settings = settings_of(given)
    documents = stream(sources_of(sources, settings), **settings)
    first = list(islice(documents, 2))
    for document in chain(first, documents):
        if output_format == "json":
            write_json(document)
        elif len(first) == 1:
            write(harmless(document.text).removesuffix("\n") + "\n")
        else:
            write(f"==> {one_line(document.id)} <==\n{harmless(document.text).rstrip()}\n\n")
    return ANSWERED if first else UNANSWERED


def _check_order(question: str, sources: Sequence[str]) -> None:
    """A question without quotation marks, or after its sources, looks like missing files."""
    missing = [] if " " in question else list(filter(options.is_missing, sources))
    if " " in (words := " ".join(missing)):
        raise RequestError(
            f"{words}: no such file or directory; the question comes first, in quotation marks:"
            ' quoth ask "How do I ...?" SOURCE'
        )


def _show(answer: Answer, output_format: Format, question: str, explain: bool) -> int:
    if output_format == "json":
        write_json(answer)
    else:
        write(render(answer, output_format, question=question, explain=explain))
    return ANSWERED if answer else UNANSWERED


def _list(answers: Iterable[Answer], output_format: Format) -> int:
    """Write each headline as it comes, after its post's id and a tab."""
    status = UNANSWERED
    for answer in answers:
        if output_format == "json":
            write_json(answer)
        else:
            write(f"{one_line(str(answer.id))}\t{one_line(answer.text)}\n")
        status = ANSWERED if answer else status
    return status


def _merged(answers: list[Answer]) -> Answer:
    quotes = tuple(quote for answer in answers for quote in answer.quotes)
    sources = tuple(source for answer in answers for source in answer.sources)
    first = next(filter(None, answers), answers[0])
    return replace(first, id=None, quotes=quotes, sources=sources, details={})
