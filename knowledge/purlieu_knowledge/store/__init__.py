"""The database of one city: documents, extracted opinions, and the data derived from them."""
