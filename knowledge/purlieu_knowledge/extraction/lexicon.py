"""Load the word lists in `lexicons/`."""

import re
from functools import cache
from pathlib import Path

LEXICON_DIRECTORY = Path(__file__).with_name("lexicons")


@cache
def load_lexicon(name: str) -> frozenset[str]:
    """Return the whitespace-separated words of `lexicons/{name}.txt`, in which `#` starts a comment."""
    content = (LEXICON_DIRECTORY / f"{name}.txt").read_text(encoding="utf-8")
    return frozenset(re.sub(r"#.*", "", content).split())
