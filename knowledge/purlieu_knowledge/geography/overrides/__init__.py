"""Validate the files in a user's city directory, and convert them to the canonical format of the bundled files."""
