"""From scores to quotes: budgets, repeats, context and citations."""
