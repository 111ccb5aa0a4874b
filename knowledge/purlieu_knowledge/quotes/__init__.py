"""Quotes: decide which sentences are eligible, rank and index them during a build, and search them when serving."""
