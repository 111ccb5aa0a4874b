"""Derive the lexicon of common words, which distinguishes them from proper nouns by their usual capitalisation."""

import re
import textwrap
from collections import Counter
from collections.abc import Iterable
from itertools import pairwise

from purlieu_knowledge.extraction.lexicon import LEXICON_DIRECTORY, load_lexicon
from purlieu_knowledge.text import tokenize_lowercase

MIN_LOWERCASE_COUNT = 6
MAX_CAPITALIZED_RATIO = 1.5
"""The maximum number of capitalised occurrences of a common word for each lowercase one."""

_ALWAYS_CAPITALIZED = {"i", "i'm", "i've", "i'd", "i'll"}
_ELONGATION_PATTERN = re.compile(r"(.)\1\1")
_LEXICON_HEADER = "# Words that are mostly written without a capital. `purlieu lab train-gate` writes this file."


def find_common_words(texts: Iterable[str]) -> list[str]:
    """Return, sorted, the words that are usually lowercase in those `texts` that use capitals."""
    spelling_counts: Counter[str] = Counter()
    for text in texts:
        if not text.islower():
            # Skip the first word of each sentence, whose capital is uninformative.
            spelling_counts.update(word for previous, word in pairwise(text.split()) if previous[-1] not in ".!?:")

    lowercase_counts: Counter[str] = Counter()
    capitalized_counts: Counter[str] = Counter()
    for spelling, count in spelling_counts.items():
        tokens = tokenize_lowercase(spelling)
        if len(tokens) == 1 and not spelling.isupper():
            counts = lowercase_counts if spelling.islower() else capitalized_counts
            counts[tokens[0]] += count

    common_words = {
        word
        for word, count in lowercase_counts.items()
        if count >= max(MIN_LOWERCASE_COUNT, capitalized_counts[word] / MAX_CAPITALIZED_RATIO)
        and not _ELONGATION_PATTERN.search(word)
    }
    return sorted(common_words | _ALWAYS_CAPITALIZED)


def save_common_words(words: Iterable[str]) -> None:
    """Overwrite the bundled lexicon, and clear this process's cached copy."""
    body = textwrap.fill(" ".join(words), width=120)
    (LEXICON_DIRECTORY / "ordinary.txt").write_text(f"{_LEXICON_HEADER}\n{body}\n", encoding="utf-8")
    load_lexicon.cache_clear()
