"""A temporary database, in which a dump's records wait until all of them are known."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager

from quoth.errors import ReadError


@contextmanager
def spool(name: str) -> Iterator[sqlite3.Connection]:
    # With no name, the database is a file that goes away however the process ends.
    with closing(sqlite3.connect("", check_same_thread=False)) as database:
        try:
            yield database
        except sqlite3.OperationalError as error:
            raise ReadError(f"{name}: no room to sort this dump; set TMPDIR: {error}") from error
