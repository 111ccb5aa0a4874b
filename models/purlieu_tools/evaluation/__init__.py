"""Evaluate the product's components: NLU, entity linking, imputation and trend detection."""
