"""The chat model: the intent of a message and the role of each of its words."""
