"""Derivation of the bundled cities' data files from pinned public datasets. docs/data.md describes the method."""
