"""Documents from the web: any page, and forums' threads through their APIs."""

from quoth.sources.web.reading import read_results, read_url, read_urls

__all__ = ["read_results", "read_url", "read_urls"]
