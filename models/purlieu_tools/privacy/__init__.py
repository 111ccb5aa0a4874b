"""Train and score the privacy tagger."""
