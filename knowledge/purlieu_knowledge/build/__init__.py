"""The write side of the store: the build, ingestion, deletion and publishing."""
