"""Load the word lists in vocabulary.yml."""

from functools import cache
from pathlib import Path

import yaml

from purlieu_knowledge.text import lemmatize_word

VOCABULARY_PATH = Path(__file__).with_name("vocabulary.yml")


@cache
def load_word_list(*names: str) -> frozenset[str]:
    """Return the lemmas in the lists called `names`."""
    word_lists = yaml.safe_load(VOCABULARY_PATH.read_bytes())
    return frozenset(lemmatize_word(word) for name in names for word in word_lists[name].split())
