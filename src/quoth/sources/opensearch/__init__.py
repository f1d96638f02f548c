"""An OpenSearch index that the user already has. It is only ever searched."""

from quoth.sources.opensearch.source import OpenSearchSource

__all__ = ["OpenSearchSource"]
