"""Briefs: what happened, aspect by aspect, and what is new."""
