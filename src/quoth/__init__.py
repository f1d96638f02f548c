"""Answers in sentences quoted from your own documents, each cited to its exact place."""
