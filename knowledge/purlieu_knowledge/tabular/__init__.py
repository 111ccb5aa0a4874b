"""Stream rows from tabular files in any supported format, and parse the dates and numbers in their cells."""
