"""Targeted aspect-based sentiment: one pass over a sentence, for all its places and aspects."""
