"""The router, and each kind's methods."""
