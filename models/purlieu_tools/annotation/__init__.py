"""Export a city's sentences for annotation in BRAT, and import the labels (section 5.3 of Saeidi's thesis)."""
