"""Fuzzes Quoth's parsers. docs/development.md says how to run it."""
