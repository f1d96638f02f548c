"""The tables of a data dump. Answers come long after their questions, so posts wait on disk."""

import re
import sqlite3
from collections.abc import Callable, Iterator
from itertools import groupby
from typing import IO

from quoth.document import Document
from quoth.errors import ReadError
from quoth.readers.file import Spread
from quoth.readers.spool import spool
from quoth.readers.stackexchange.site import COMMENT, Site
from quoth.readers.threads import markdown_html, thread
from quoth.readers.xml_stream import elements

# Recent dumps hold these two made-up posts on every site, to trace copies.
INVENTED = ("1000000001", "1000000010")

_SITE = re.compile(
    r"(?:^|[/\\])((?:[a-z0-9-]{1,40}\.){0,3}"
    r"(?:(?:stackexchange|stackoverflow|superuser|serverfault|askubuntu|stackapps)\.com"
    r"|mathoverflow\.net))"
)
_NUMBER = re.compile(r"-?[0-9]{1,18}")
_SCHEMA = """
CREATE TABLE posts (id INTEGER PRIMARY KEY, question INT, accepted INT, answers INT, title, tags,
                    body, user INT, author, date, score REAL);
CREATE TABLE comments (post INT, id INT, body, user INT, author, date, score REAL);
CREATE TABLE users (id INTEGER PRIMARY KEY, name);
"""
_INDEXES = "CREATE INDEX threads ON posts (question, id); CREATE INDEX remarks ON comments (post);"
_POSTS = """SELECT posts.*, name FROM posts LEFT JOIN users ON users.id = user
            ORDER BY question, posts.id"""
_COMMENTS = """SELECT comments.*, name FROM comments LEFT JOIN users ON users.id = user
               WHERE post = ? ORDER BY comments.rowid"""

Row = dict[str, str]


def threads(
    name: str, tables: dict[str, IO[bytes]], place: str, spread: Spread = map
) -> Iterator[Document]:
    """The threads in `tables`: "posts", and "comments" and "users" where present.

    A dump does not say which site it is of, so that is taken from `place`, the file's path.
    """
    hosts = _SITE.findall(place)
    site = Site(f"https://{hosts[-1]}" if hosts else "", name)
    with spool(name) as database:
        database.row_factory = sqlite3.Row
        _load(database, name, tables)
        for posts in spread(_read_thread, _unread_threads(database, site, name)):
            yield from posts


def _unread_threads(database: sqlite3.Connection, site: Site, name: str) -> Iterator[tuple]:
    for question, rows in groupby(database.execute(_POSTS), key=lambda row: row["question"]):
        posts = sorted(rows, key=lambda row: row["id"] != question)
        first = posts[0]
        found = [post for row in posts for post in _posts(database, row, first, site, name)]
        total = 1 + (first["answers"] or 0) + sum(post.comment for post in found)
        yield site.id("q", question), first["title"], found, total


def _read_thread(arguments: tuple) -> list[Document]:
    return thread(*arguments)


def _load(database: sqlite3.Connection, name: str, tables: dict[str, IO[bytes]]) -> None:
    database.executescript(_SCHEMA)
    for table, stream in tables.items():
        convert, width = _TABLES[table]
        where = name if table == "posts" else f"{name} ({table.title()}.xml)"
        rows = (
            convert(row.attrib) for _, row in elements(where, stream) if row.get("Id", "").strip()
        )
        statement = f"INSERT OR REPLACE INTO {table} VALUES ({', '.join('?' * width)})"
        database.executemany(statement, filter(None, rows))
    database.executescript(_INDEXES)


def _post_row(row: Row) -> tuple | None:
    kind = row.get("PostTypeId", "")
    asked = {"1": "Id", "2": "ParentId"}.get(kind, "")
    question = row.get(asked)
    if not question or "DeletionDate" in row or row["Id"] in INVENTED or question in INVENTED:
        return None
    return (
        *(_number(row, field) for field in ("Id", asked, "AcceptedAnswerId", "AnswerCount")),
        *(row.get("Title", ""), row.get("Tags", ""), row.get("Body", "")),
        *_byline(row, "Owner"),
    )


def _comment_row(row: Row) -> tuple:
    return _number(row, "PostId"), _number(row, "Id"), row.get("Text", ""), *_byline(row, "")


def _byline(row: Row, prefix: str) -> tuple:
    author = row.get(f"{prefix or 'User'}DisplayName", "")
    user, score = _number(row, f"{prefix}UserId"), _number(row, "Score")
    return user, author, row.get("CreationDate", ""), score


def _number(row: Row, field: str) -> int | None:
    value = row.get(field, "").strip()
    if value and not _NUMBER.fullmatch(value):
        raise ReadError(f"row {row['Id'][:20]}: {field} is {value[:20]!r}, and not a whole number")
    return int(value) if value else None


_TABLES: dict[str, tuple[Callable[[Row], tuple | None], int]] = {
    "posts": (_post_row, 11),
    "comments": (_comment_row, 7),
    "users": (lambda row: (_number(row, "Id"), row.get("DisplayName", "")), 2),
}


def _posts(
    database: sqlite3.Connection, row: sqlite3.Row, first: sqlite3.Row, site: Site, name: str
) -> Iterator[Document]:
    route = "q" if row["id"] == row["question"] else "a"
    post = site.id(route, row["id"])
    yield Document(
        html=row["body"],
        accepted=row["id"] == first["accepted"],
        tags=tuple(re.findall(r"[^<>|]+", row["tags"])),
        **_fields(row, site, route, name),
    )
    for comment in database.execute(_COMMENTS, (row["id"],)):
        body = markdown_html(comment["body"], inline=True)
        yield Document(
            html=body, reply_to=post, comment=True, **_fields(comment, site, COMMENT, name)
        )


def _fields(row: sqlite3.Row, site: Site, route: str, name: str) -> dict:
    user = row["user"]
    # The site's own automatic account is number -1.
    author = "Community[bot]" if user == -1 else row["name"] or row["author"]
    return {
        "id": site.id(route, row["id"]),
        "url": site.url(route, row["id"]),
        "path": name,
        "author": author or (f"user{user}" if user else ""),
        "date": row["date"] and row["date"].removesuffix("Z") + "Z",  # dumps are in UTC
        "score": row["score"],
    }
