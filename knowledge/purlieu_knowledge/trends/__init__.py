"""Change over time: bursts in the text about each area, and year-on-year change in its indicators."""
