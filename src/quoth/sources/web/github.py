"""A GitHub issue or pull request with all its comments, through the REST API."""

import re
from typing import Any

from httpx2 import URL, Response

from quoth.document import Document
from quoth.readers import github
from quoth.sources.web.addresses import below, is_same_site, parse, setting
from quoth.sources.web.client import Access, Reply, get, header_setting, understood

MAX_PAGES = 50  # of 100 comments; an answer says how many posts were left unread

_SITE, _API = URL("https://github.com"), URL("https://api.github.com")
_ISSUE = re.compile(r"/(\w[\w.-]*/(?!\.\.?/)[\w.-]+)/(?:issues|pull)/(\d+)/?", re.ASCII)
_HEADERS = {"Accept": "application/vnd.github+json", "X-GitHub-Api-Version": "2022-11-28"}


def read(url: URL, access: Access) -> list[Document]:
    """The thread at `url`, or nothing if that is not an issue's address."""
    route = _ISSUE.fullmatch(url.path)
    if not route or not (found := api_for(url)):
        return []
    api, token = found
    # Only what the user named is read in the user's name: a result may point at a private issue.
    is_named = access.home is not None and is_same_site(access.home, url)
    access = Access(api, {"Authorization": f"Bearer {token}"} if token and is_named else {})
    with understood(api, "GitHub's API"):
        reply = _get(below(api, f"repos/{route[1]}/issues/{route[2]}"), access)
        issue = reply.json()
        # The final address, since the issue may have been moved.
        page: URL | None = below(reply.url, "comments").copy_set_param("per_page", 100)
        posts: list[Any] = [issue]
        for _ in range(MAX_PAGES if issue["comments"] else 0):
            if page is None:
                break
            reply = _get(page, access)
            posts += reply.json()
            following = Response(reply.status, headers=reply.headers).links.get("next")
            page = parse(following["url"]) if following else None
        return list(github.documents(posts))


def api_for(url: URL) -> tuple[URL, str] | None:
    """The API behind the site of `url`, and the token that is meant for that API."""
    own, token = setting("QUOTH_GITHUB_URL"), header_setting("QUOTH_GITHUB_TOKEN")
    api = setting("QUOTH_GITHUB_API")
    if own and is_same_site(own, url) and own.host != _SITE.host:
        return api or below(own, "api/v3"), token
    if url.host.removeprefix("www.") != _SITE.host:
        return None
    if own and own.host != _SITE.host:  # the API and the token that are set are that site's
        api, token = None, ""
    if api and not is_same_site(_API, api):
        return api, token
    return _API, token or header_setting("GH_TOKEN") or header_setting("GITHUB_TOKEN")


def _get(url: URL, access: Access) -> Reply:
    reply = get(url, access, headers=_HEADERS)
    if reply.status == 200:
        return reply
    body = reply.json()
    needs_token = reply.status in (403, 404, 429) and not access.headers
    return reply.checked(
        body.get("message") if isinstance(body, dict) else "",
        "a token in QUOTH_GITHUB_TOKEN opens private issues and raises the limit" * needs_token,
    )
