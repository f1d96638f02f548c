"""Evidence about sentences: a module for each idea, each giving columns over a table."""
