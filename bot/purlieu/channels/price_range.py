"""Draw a listing's asking amount on the range of comparable homes, for channels that have only text."""

from purlieu_knowledge.values.answers import ListingCheck

LEGEND = "● asking  ━ usual range"
# The interquartile range is the middle third of the scale.
_SEGMENT_WIDTH = 8


def draw_price_range(listing: ListingCheck) -> str:
    """Return a scale such as "────────━━━━━━━━──●─────". An amount beyond either end is drawn at that end."""
    fraction = (listing.asking - listing.lower_quartile) / max(listing.upper_quartile - listing.lower_quartile, 1)
    segment_start = ("below", "typical", "above").index(listing.position) * _SEGMENT_WIDTH
    # Clamping to the segment keeps the marker consistent with `position` at a quartile.
    index = min(max(int((1 + fraction) * _SEGMENT_WIDTH), segment_start), segment_start + _SEGMENT_WIDTH - 1)
    scale = "".join(character * _SEGMENT_WIDTH for character in "─━─")
    return f"{scale[:index]}●{scale[index + 1 :]}"
