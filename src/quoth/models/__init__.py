"""Loading, running and fitting learned models."""
