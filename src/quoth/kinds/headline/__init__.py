"""Headlines: the one sentence that a question post is really asking."""
