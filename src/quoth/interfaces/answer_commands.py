"""`quoth ask`, `summarize`, `headline` and `read`."""

from collections.abc import Iterable
from itertools import chain, islice
from typing import Annotated, Literal

import typer
from msgspec.structs import replace

import quoth
from quoth.answer import Answer
from quoth.interfaces import options
from quoth.interfaces.options import settings_of, sources_of
from quoth.interfaces.render import Format, render
from quoth.interfaces.render.harmless import harmless, one_line
from quoth.interfaces.streams import ANSWERED, UNANSWERED, write, write_json


def register(app: typer.Typer) -> None:
    for command in (ask, summarize, headline, read):
        app.command()(command)


def ask(
    question: Annotated[str, typer.Argument(metavar="QUESTION", help="In your own words.")],
    sources: options.Sources = None,
    library: options.LibraryPath = None,
    search: options.Search = None,
    within: options.Within = None,
    exclude: options.Exclude = None,
    background: options.Background = None,
    seen: options.Seen = None,
    since: options.Since = None,
    kind: options.KindName = None,
    method: options.Method = "auto",
    words: options.Words = None,
    sentences: options.Sentences = None,
    template: options.Template = None,
    model: options.Model = None,
    explain: options.Explain = False,
    output_format: options.FormatName = "text",
) -> int:
    """Answer a question in sentences quoted from the sources."""
    settings = settings_of(locals())
    answer = quoth.ask(question, sources_of(sources, settings), **settings)
    return _show(answer, output_format, question, explain)


def summarize(
    sources: options.Sources = None,
    library: options.LibraryPath = None,
    within: options.Within = None,
    exclude: options.Exclude = None,
    background: options.Background = None,
    seen: options.Seen = None,
    since: options.Since = None,
    kind: options.KindName = None,
    method: options.Method = "auto",
    words: options.Words = None,
    sentences: options.Sentences = None,
    template: options.Template = None,
    explain: options.Explain = False,
    output_format: options.FormatName = "text",
) -> int:
    """Give a thread's points, or a brief of articles and what is new in them."""
    settings = settings_of(locals())
    answer = quoth.summarize(sources_of(sources, settings), **settings)
    return _show(answer, output_format, "", explain)


def headline(
    sources: options.Sources = None,
    within: options.Within = None,
    exclude: options.Exclude = None,
    method: options.Method = "auto",
    words: options.Words = None,
    sentences: options.Sentences = None,
    model: options.Model = None,
    explain: options.Explain = False,
    output_format: options.FormatName = "text",
    workers: options.Workers = None,
) -> int:
    """Pick the sentence that a post is really asking: one for each question in the sources."""
    settings = settings_of(locals())
    answers = quoth.headlines(sources_of(sources, settings), workers=workers, **settings)
    first = list(islice(answers, 2))
    if len(first) == 1:
        if output_format == "text" and first[0] and not explain:
            write(one_line(first[0].text) + "\n")
            return ANSWERED
        return _show(first[0], output_format, "", explain)
    if output_format in ("markdown", "html") or (explain and output_format == "text"):
        return _show(_merged([*first, *answers]), output_format, "", explain)
    return _list(chain(first, answers), output_format)


def read(
    sources: options.Sources = None,
    within: options.Within = None,
    exclude: options.Exclude = None,
    output_format: Annotated[
        Literal["text", "json"], typer.Option("--format", help="json gives one document a line.")
    ] = "text",
) -> int:
    """Print the text as Quoth sees it. Quotes' offsets count in this text."""
    from quoth.api.shelves import stream

    settings = settings_of(locals())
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
