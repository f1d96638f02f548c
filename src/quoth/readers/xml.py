"""XML files, told apart by their root element."""

from collections.abc import Iterator
from importlib import import_module

from quoth.document import Document
from quoth.errors import ReadError
from quoth.readers.file import File
from quoth.readers.xml_stream import CHUNK, root_name

_READERS = {
    "posts": "stackexchange",
    "mediawiki": "mediawiki.dump",
    "rss": "feed",
    "feed": "feed",
    "RDF": "feed",
    "html": "html",
}
_OTHER_TABLES = ("comments", "users", "badges", "votes", "tags", "posthistory", "postlinks")


def read(file: File) -> Iterator[Document]:
    root = root_name(file.name, file.stream.read(CHUNK))
    file.stream.seek(0)
    if root in _OTHER_TABLES:
        raise ReadError(
            f"{file.name}: this table of a Stack Exchange dump has no posts: give Posts.xml"
        )
    if root not in _READERS:
        raise ReadError(
            f"{file.name}: XML with the root <{root[:40]}>; Quoth reads RSS, Atom,"
            " MediaWiki dumps and Stack Exchange's Posts.xml"
        )
    return import_module(f"quoth.readers.{_READERS[root]}").read(file)
