"""Train, export and score the sentiment model and the prefilter."""
