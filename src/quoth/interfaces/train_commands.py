"""`quoth train headline`."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

import quoth
from quoth.interfaces import options
from quoth.interfaces.streams import warn

_OUTPUT = options.option("--output", "MODEL", "The file to write.", type=Path, required=True)


@click.group()
def train() -> None:
    """Learn from your own documents, with no labels."""


@train.command(params=[_OUTPUT, *options.READING])
def headline(sources: Sequence[str], output: Path, **given: Any) -> None:
    """Learn how a forum words its questions. Use the result with --model."""
    settings = options.settings_of(given)
    lesson = quoth.train_headline(options.sources_of(sources, settings), output, **settings)
    warn(
        f"wrote {output}, learned from {lesson.posts:,} posts: {lesson.one_sentence_posts:,} of "
        f"one sentence, and {lesson.echoed_titles:,} with a sentence that repeats the title"
    )
