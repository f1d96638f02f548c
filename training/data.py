"""Where the training and benchmark scripts find the public sets and the manuals."""

import argparse
import gzip
import json
from pathlib import Path
from typing import Any

import msgspec

from quoth.document import Document

# Each Debian manual's folder below usr/share.
MANUALS = {
    "python": "doc/python3.11/html",
    "postgresql": "doc/postgresql-doc-15/html",
    "libreoffice": "libreoffice/help/en-US",
    "git": "doc/git-doc",
    "debian": "doc/debian-handbook/html/en-US",
    "linux": "doc/linux-doc-6.1/html",
    "gimp": "gimp/2.0/help/en",
}
# These have training questions too, but are in no benchmark.
FURTHER_MANUALS = {
    "sqlite": "doc/sqlite3",
    "django": "doc/python-django-doc/html",
    "apache": "doc/apache2-doc/manual/en",
    "ffmpeg": "doc/ffmpeg/manual",
    "bash": "doc/bash",
    "gnucash": "doc/gnucash-docs/gnucash-guide-en",
    "kicad": "doc/kicad/help/en",
    "lilypond": "doc/lilypond/html/Documentation/learning",
    "installer": "doc/installation-guide-amd64/en",
    "denemo": "doc/denemo",
}
# The licences of these allow word-level knowledge from them to ship.
SHIPPABLE_MANUALS = ("python", "postgresql", "libreoffice")


def arguments(description: str | None) -> argparse.ArgumentParser:
    """The options that the scripts share."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--data", type=Path, default=Path("data"), help="NAME.PART.jsonl.gz sets")
    parser.add_argument("--share", type=Path, default=Path("/usr/share"), help="holds the manuals")
    parser.add_argument("--cache", type=Path, default=Path("build/cache"), help="for slow steps")
    return parser


def records(data: Path, name: str, part: str = "train") -> list[dict[str, Any]]:
    with gzip.open(data / f"{name}.{part}.jsonl.gz", "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def manual(name: str, options: argparse.Namespace) -> list[Document]:
    """A manual's pages, with ids relative to its folder. Empty the cache if a reader changes."""
    from quoth.sources.files import read_files

    path = options.cache / f"manual-{name}.msgpack"
    if not path.exists():
        folder = options.share / (MANUALS | FURTHER_MANUALS)[name]
        pages = [
            msgspec.structs.replace(page, id=Path(page.path).relative_to(folder).as_posix())
            for page in read_files([folder], within=["*.html"], on_skip=print)
        ]
        options.cache.mkdir(parents=True, exist_ok=True)
        path.write_bytes(msgspec.msgpack.encode(pages))
    return msgspec.msgpack.decode(path.read_bytes(), type=list[Document])
