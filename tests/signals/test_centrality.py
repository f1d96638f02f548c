import numpy as np

from quoth.document import Document
from quoth.readers import prepare
from quoth.signals.centrality import lexrank, tfidf
from quoth.text.table import Table


def test_lexrank_equals_the_walk_over_the_full_cosine_matrix():
    text = (
        "The storm closed the harbour. The storm cracked the ferry ramp. "
        "The ferry stayed in the harbour after the storm. The ramp needs steel. Steel is dear."
    )
    table = Table(prepare([Document(text=text)]))
    vectors = tfidf(table).toarray()
    cosines = vectors @ vectors.T
    np.fill_diagonal(cosines, 0)
    moves = (cosines / cosines.sum(1, keepdims=True)).T
    steady = np.linalg.solve(np.eye(5) - 0.85 * moves, np.full(5, 0.15))
    np.testing.assert_allclose(lexrank(table), steady, atol=1e-3)
