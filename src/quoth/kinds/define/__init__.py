"""What is X? The sentence that defines a term, then details about it."""
