"""Thin layers over the API: the command line and the ways to show an answer."""
