"""The connection to one index, with one line for each way that it can fail."""

import os
from typing import Any
from urllib.parse import quote

from httpx2 import URL, create_ssl_context

from quoth.errors import RequestError, ServiceError, SetupError
from quoth.sources.web.addresses import port_of, shown
from quoth.sources.web.client import Access, connection_fault, scrubbed

SECONDS = 30
_ADVICE = {
    401: "the user or the password was refused",
    403: "this user may not search the index",
    404: "no such index",
    429: "the cluster is overloaded",
}


class Index:
    def __init__(self, url: URL) -> None:
        try:
            from opensearchpy import OpenSearch
        except ImportError:
            raise SetupError("OpenSearch needs an extra: pip install 'quoth[opensearch]'") from None

        prefix, _, self._index = url.path.rstrip("/").rpartition("/")
        if not self._index or self._index.startswith("_"):
            raise RequestError("name the index, as in opensearch:https://host:9200/INDEX")
        # The password goes only to an address that names its user.
        if url.username and not url.password:
            password = os.environ.get("QUOTH_OPENSEARCH_PASSWORD", "")
            user = url.userinfo.rstrip(b":")
            url = url.copy_with(userinfo=user + b":" + quote(password, safe="").encode())
        self.name, self._access = shown(url), Access(url)
        self._client = OpenSearch(
            [{"host": url.host, "port": port_of(url), "url_prefix": prefix}],
            use_ssl=url.scheme == "https",
            ssl_context=create_ssl_context() if url.scheme == "https" else None,  # it verifies
            headers=self._access.login(),
            timeout=SECONDS,
            max_retries=2,
            pool_maxsize=32,
        )

    def hits(self, **body: Any) -> list[Any]:
        """The hits of one search. A part of them, as when a shard is down, is an error."""
        from opensearchpy import exceptions

        try:
            reply = self._client.search(
                index=self._index,
                body=body | {"track_total_hits": False},
                params={"allow_no_indices": "false", "allow_partial_search_results": "false"},
            )
            return list(reply["hits"]["hits"])
        except exceptions.ConnectionTimeout:
            cause = f"no reply within {SECONDS} seconds"
        except exceptions.ConnectionError as error:
            cause = connection_fault(error.info if isinstance(error.info, Exception) else error)
        except exceptions.TransportError as error:
            status = int(error.status_code)
            cause = f"{status}: {_ADVICE.get(status) or _reason(error.info)}"
        except (exceptions.OpenSearchException, LookupError, TypeError):
            cause = "the reply is not that of OpenSearch"
        raise ServiceError(f"{self.name}: {scrubbed(cause, self._access.secrets())}")


def _reason(body: Any) -> str:
    try:
        return str((body["error"].get("root_cause") or [body["error"]])[0]["reason"])
    except (AttributeError, LookupError, TypeError):
        return "the search failed"
