"""Area profiles: a verdict on each aspect, from indicators, opinions and predictions. See docs/verdicts.md."""
