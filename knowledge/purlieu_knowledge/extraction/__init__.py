"""Opinion extraction: from a document to its sentences, place mentions and opinions. See `pipeline`."""
