"""From bytes to documents made of blocks: a module for each format."""
