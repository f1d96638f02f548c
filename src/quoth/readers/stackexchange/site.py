"""How a Stack Exchange site addresses its posts."""

COMMENT = "posts/comments"


class Site:
    """Names posts by their short links, or after the file if the site's address is unknown."""

    def __init__(self, address: str, name: str) -> None:
        self._address, self._name = address, name

    def url(self, route: str, number: int) -> str:
        """`route` is "q", "a" or "posts/comments"."""
        return f"{self._address}/{route}/{number}" if self._address else ""

    def id(self, route: str, number: int) -> str:
        prefix = "comment" if route == COMMENT else ""
        return self.url(route, number) or f"{self._name}#{prefix}{number}"
