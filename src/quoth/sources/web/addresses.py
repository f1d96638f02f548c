"""The rules about addresses: which are public, which are one site, and what in them is secret."""

import os
import re
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

from httpx2 import URL, InvalidURL

from quoth.errors import RequestError

ALLOW_SETTING = "QUOTH_ALLOW_HOSTS"

_PORTS = {"http": 80, "https": 443}
_GLOBAL_IPV6 = ip_network("2000::/3")
_NAT64 = ip_network("64:ff9b::/96")
# Python calls these global, or did in some release: protocol uses, and Azure's host service.
_NOT_PUBLIC = (ip_network("192.0.0.0/24"), ip_network("168.63.129.16/32"))
_SECRET_NAME = re.compile(
    r"(?:(?:access|private|auth|api|client|user_api)[_-]?)?(?:token|secret|password)"
    r"|(?:user_)?api[_-]?key|sig|signature|x-(?:amz|goog)-.*",
    re.IGNORECASE,
)


def is_public(address: str) -> bool:
    """Whether an IP address lies on the open internet, however it is wrapped."""
    ip = ip_address(address)
    if isinstance(ip, IPv6Address):
        inner = (
            IPv4Address(int(ip) & 0xFFFFFFFF) if ip in _NAT64 else ip.ipv4_mapped or ip.sixtofour
        )
        return is_public(str(inner)) if inner else ip in _GLOBAL_IPV6 and ip.is_global
    return ip.is_global and not ip.is_multicast and not any(ip in net for net in _NOT_PUBLIC)


def parse(address: str | URL) -> URL:
    """`address` if it is one that can be fetched. The error repeats nothing of it."""
    try:
        url = URL(address.strip() if isinstance(address, str) else address)
        if url.scheme in _PORTS and url.host and 0 < port_of(url) < 1 << 16:
            return url
    except (InvalidURL, ValueError):
        pass
    raise RequestError(
        "not a valid http or https address; in a password, write # / ? @ as %23 %2F %3F %40"
        if "@" in str(address)
        else "not a valid http or https address: it must look like https://example.org/page"
    )


def setting(name: str, default: str = "") -> URL | None:
    """The address in an environment variable."""
    address = os.environ.get(name) or default
    try:
        return parse(address) if address else None
    except RequestError as error:
        raise RequestError(f"{name}: {error}") from None


def port_of(url: URL) -> int:
    return _PORTS[url.scheme] if url.port is None else url.port


def below(base: URL, path: str) -> URL:
    """`base` with `path` added to its own."""
    return base.copy_with(path=f"{base.path.rstrip('/')}/{path}", query=None, fragment=None)


def is_same_site(home: URL, url: URL) -> bool:
    """Whether `url` has the scheme, host and port of `home`, or is its upgrade to https."""
    start, end = (home.scheme, port_of(home)), (url.scheme, port_of(url))
    return home.host == url.host and (start == end or (start, end) == (*_PORTS.items(),))


def is_allowed(url: URL) -> bool:
    """Whether the operator lets results and redirects reach this host, private or not."""
    host = f"[{url.host}]" if ":" in url.host else url.host
    listed = os.environ.get(ALLOW_SETTING, "").lower().replace(",", " ").split()
    return host in listed or f"{host}:{port_of(url)}" in listed


def secrets_in(url: URL) -> list[str]:
    values = [value for name, value in url.params.multi_items() if _SECRET_NAME.fullmatch(name)]
    return [value for value in (url.password or url.username, *values) if value]


def cited(url: URL) -> str:
    """`url` as answers and libraries hold it: with no login, token or fragment."""
    pairs = url.query.decode().split("&")
    query = "&".join(pair for pair in pairs if not _SECRET_NAME.fullmatch(pair.partition("=")[0]))
    return str(url.copy_with(userinfo=b"", query=query.encode() or None, fragment=None))


def shown(url: URL) -> str:
    """`url` as messages name it. Any parameter might be a key, so none is shown."""
    return str(url.copy_with(userinfo=b"", query=None, fragment=None))[:200]
