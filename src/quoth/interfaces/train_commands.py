"""`quoth train headline`."""

from pathlib import Path
from typing import Annotated

import typer

import quoth
from quoth.interfaces import options
from quoth.interfaces.streams import warn


def register(app: typer.Typer) -> None:
    group = typer.Typer(help="Learn from your own documents, with no labels.")
    group.command()(headline)
    app.add_typer(group, name="train")


def headline(
    output: Annotated[Path, typer.Option("--output", metavar="MODEL", help="The file to write.")],
    sources: options.Sources = None,
    within: options.Within = None,
    exclude: options.Exclude = None,
) -> None:
    """Learn how a forum words its questions. Use the result with --model."""
    settings = options.settings_of(locals())
    lesson = quoth.train_headline(options.sources_of(sources, settings), output, **settings)
    warn(
        f"wrote {output}, learned from {lesson.posts:,} posts: {lesson.one_sentence_posts:,} of "
        f"one sentence, and {lesson.echoed_titles:,} with a sentence that repeats the title"
    )
