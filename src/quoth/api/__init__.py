"""The functions that every interface calls."""
