"""Parse the words of a span that the chat model has tagged as a region, a list position or a rail line."""

import re
from collections.abc import Sequence

from purlieu_actions.references import OTHER_ONE
from purlieu_knowledge.geography.city import City

_COMPASS_WORDS = {
    **{word: word for word in ("north", "south", "east", "west")},
    **{f"{word}ern": word for word in ("north", "south", "east", "west")},
    **{f"{first}{second}": f"{first}-{second}" for first in ("north", "south") for second in ("east", "west")},
    "ne": "north-east",
    "nw": "north-west",
    "se": "south-east",
    "sw": "south-west",
    "sarf": "south",
    **dict.fromkeys(("central", "centrally", "centre", "center", "downtown"), "central"),
}
_INITIALS = {"n": "north", "s": "south", "e": "east", "w": "west"}
_REGION_FILLERS = frozenset(("[city]", "-", "the", "of", "in", "side", "river", "town", "city", "part", "bit", "end"))
_POSITIONS = {"first": 0, "top": 0, "former": 0, "second": 1, "middle": 1, "third": 2, "fourth": 3, "fifth": 4}
_POSITIONS |= dict.fromkeys(("last", "latter", "bottom", "final"), -1)
_COUNTS = {word: count for count, word in enumerate(("one", "two", "three", "four", "five"), 1)}
_COUNTS |= {str(count): count for count in range(1, 6)}


def parse_region(words: Sequence[str]) -> str | None:
    """Return the region that `words` name, such as "south-east", or None if they name anything more."""
    content = [word for word in words if word not in _REGION_FILLERS]
    if "of" in words and len(content) == 2 and content[0] in _COMPASS_WORDS and words[-2] == "the":
        content.pop()  # "South of the Thames".
    parts = [_COMPASS_WORDS.get(word) or _INITIALS.get(word) for word in content]
    if not parts or None in parts or len(parts) > 2:
        return None
    return "-".join(filter(None, parts))


def parse_ordinals(words: Sequence[str]) -> list[int]:
    """Return the list positions that `words` name, counted from 0, or back from -1."""
    counts = [_COUNTS[word] for word in words if word in _COUNTS]
    positions = [_POSITIONS[word] for word in words if word in _POSITIONS]
    if len(positions) == 1 and counts:
        [position] = positions
        return list(range(-counts[0], 0) if position < 0 else range(position, position + counts[0]))
    if "other" in words:
        return [OTHER_ONE]
    if words[-1] == "one" and (len(counts) > 1 or not {"number", "no", "option", "one"}.issuperset(words)):
        counts.pop()  # A pronoun, as in "the 2nd one" and "the little one".
    return positions or [count - 1 for count in counts]


def parse_lines(text: str, city: City) -> list[str]:
    """Return the city's rail lines that `text` names, with or without the word "line"."""
    remaining, lines = _normalize_line(text), []
    for line in sorted(city.line_names, key=len, reverse=True):
        if (name := _normalize_line(line)) in remaining:
            remaining = remaining.replace(name, " ")
            lines.append(line)
    return lines


def _normalize_line(text: str) -> str:
    words = re.findall(r"\w+", text.lower().replace("&", " and "))
    return f" {' '.join(word.removesuffix('s') for word in words if word not in ('line', 'lines'))} "
