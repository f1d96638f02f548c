"""Reads an address as a thread if it is one's, and as a page otherwise."""

import logging
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

from httpx2 import URL

from quoth.document import Document
from quoth.errors import ReadError, RequestError, ServiceError
from quoth.sources.web import discourse, github, pages, stackexchange
from quoth.sources.web.addresses import parse, shown
from quoth.sources.web.client import Access, get

AT_ONCE = 8
_FORUMS = (stackexchange.read, github.read, discourse.read)
_ACCEPT = {"Accept": "text/html, application/xhtml+xml, */*;q=0.8"}
_log = logging.getLogger("quoth")


def read_url(address: str) -> list[Document]:
    """The documents at an address that the user named. It may be a private one."""
    url = parse(address)
    return _read(url, Access(url))


def read_urls(addresses: Sequence[str]) -> list[list[Document]]:
    """Like `read_url` for each, side by side."""
    with ThreadPoolExecutor(AT_ONCE) as pool:
        return list(pool.map(read_url, addresses))


def read_results(addresses: Sequence[str], service: str) -> dict[str, list[Document]]:
    """The documents at each address that `service` found, fetched side by side.

    None may be private. One that fails is passed over with a warning, unless all do.
    """
    with ThreadPoolExecutor(AT_ONCE) as pool:
        outcomes = dict(zip(addresses, pool.map(_attempt, addresses), strict=True))
    read = {address: found for address, found in outcomes.items() if isinstance(found, list)}
    faults = [fault for fault in outcomes.values() if isinstance(fault, str)]
    if faults and not read:
        raise ServiceError(f"{service}: none of its results could be read; the first: {faults[0]}")
    for fault in faults:
        _log.warning("passed over %s", fault)
    return read


def _attempt(address: str) -> list[Document] | str:
    try:
        url = parse(address)
    except RequestError:
        return "a result that is not a web address"
    try:
        return _read(url, Access())
    except (ReadError, RequestError, ServiceError) as error:
        return str(error) if str(error).startswith(shown(url)) else f"{shown(url)}: {error}"


def _read(url: URL, access: Access) -> list[Document]:
    if thread := _thread(url, access):
        return thread
    reply = get(url, access, headers=_ACCEPT)
    # A short link may end at a thread.
    is_elsewhere = (reply.url.netloc, reply.url.path) != (url.netloc, url.path)
    return (is_elsewhere and _thread(reply.url, access)) or pages.documents(reply.checked())


def _thread(url: URL, access: Access) -> list[Document]:
    return next((posts for read in _FORUMS if (posts := read(url, access))), [])
