"""One question and many answers: what they say, and how many agree."""
