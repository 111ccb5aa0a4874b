"""The privacy tagger, which finds text that identifies a private person or a home."""
