"""From documents to a table of sentences, their terms and their vectors."""
