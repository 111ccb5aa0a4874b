"""The word lists in lexicons/, and spelling correction towards them. The chat model sees matches as features."""

from collections.abc import Mapping
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import yaml
from rapidfuzz import process
from rapidfuzz.distance import OSA

from purlieu_knowledge.protected_groups import load_group_terms
from purlieu_knowledge.text import PhraseMatcher
from purlieu_knowledge.values.documents import OVERALL_ASPECTS
from purlieu_models.chat.model import get_word_encoder
from purlieu_models.sentiment.labels import ASPECTS

SPECIFIC_ASPECTS = frozenset(ASPECTS).difference(OVERALL_ASPECTS)
LEXICON_DIRECTORY = Path(__file__).with_name("lexicons")
_SUFFIXES = ("s", "es", "ed", "d", "ing", "er", "r", "est", "st", "ly", "ish", "y", "ness")
_MIN_STEM_LENGTH = 4
_MIN_TWO_TYPO_LENGTH = 9
_APOSTROPHES = str.maketrans("", "", "'’`")


@cache
def load_lexicon(name: str) -> dict[str, Any]:
    """Load lexicons/`name`.yml."""
    return yaml.load((LEXICON_DIRECTORY / f"{name}.yml").read_bytes(), yaml.CBaseLoader)


def split_phrases(comma_separated: str) -> list[str]:
    return [phrase for part in comma_separated.split(",") if (phrase := part.strip())]


def normalize_word(word: str) -> str:
    """Return `word` in lower case and without apostrophes."""
    return word.lower().translate(_APOSTROPHES)


def build_matcher(phrases_by_label: Mapping[str, list[str]]) -> PhraseMatcher[str]:
    """Build a matcher that reports the label of each phrase, and of its plural. A later label takes precedence."""
    labels = {tuple(phrase.split()): label for label, phrases in phrases_by_label.items() for phrase in phrases}
    plurals = {(*words[:-1], f"{words[-1]}s"): label for words, label in labels.items()}
    return PhraseMatcher(plurals | labels)


@cache
def get_matcher(lexicon_name: str) -> PhraseMatcher[str]:
    """Return the matcher for a lexicon that maps each label to comma-separated phrases."""
    return build_matcher({label: split_phrases(phrases) for label, phrases in load_lexicon(lexicon_name).items()})


@cache
def get_feature_matcher() -> PhraseMatcher[str]:
    """Return the matcher whose labels are the chat model's `FEATURES`."""
    return build_matcher(_load_feature_phrases())


@lru_cache(maxsize=8192)
def is_dictionary_word(word: str) -> bool:
    """Return whether `word` is punctuation, is in a lexicon or the model's vocabulary, or is a regular form of such."""
    if not word.isalpha():
        return True
    stems = [word.removesuffix(suffix) for suffix in _SUFFIXES if len(word) - len(suffix) >= _MIN_STEM_LENGTH]
    return any(stem in _get_known_words() or get_word_encoder().is_in_vocabulary(stem) for stem in (word, *stems))


@lru_cache(maxsize=8192)
def correct_spelling(word: str) -> str:
    """Return the lexicon word that `word` is a typo or shorthand for, or else `word`. A dictionary word is kept."""
    shorthand = load_lexicon("words")["shorthand"]
    if word in shorthand or len(word) < _MIN_STEM_LENGTH or is_dictionary_word(word):
        return shorthand.get(word, word)
    max_typos = 2 if len(word) >= _MIN_TWO_TYPO_LENGTH else 1
    targets = _get_spelling_targets().get(word[0], [])
    best = process.extractOne(word, targets, scorer=OSA.distance, score_cutoff=max_typos)
    return best[0] if best else word


@cache
def _load_feature_phrases() -> dict[str, list[str]]:
    lexicons = load_lexicon("aspects") | load_lexicon("features")
    return {feature: split_phrases(phrases) for feature, phrases in lexicons.items()} | load_group_terms()


@cache
def _get_spelling_targets() -> dict[str, list[str]]:
    """Return the words that a typo may be corrected to, by first letter."""
    phrases = split_phrases(load_lexicon("words")["keywords"])
    phrases += [phrase for category in load_lexicon("categories").values() for phrase in split_phrases(category)]
    for feature, feature_phrases in _load_feature_phrases().items():
        # A typo must never turn an innocent word into a hostile one.
        if feature not in ("external_place", "hostile", "outsider"):
            phrases += feature_phrases
    targets: dict[str, list[str]] = {}
    for word in dict.fromkeys(word for phrase in phrases for word in phrase.split()):
        targets.setdefault(word[0], []).append(word)
    return targets


@cache
def _get_known_words() -> frozenset[str]:
    words = load_lexicon("words")
    listed = [word for phrases in _load_feature_phrases().values() for phrase in phrases for word in phrase.split()]
    return frozenset((*listed, *split_phrases(words["dictionary"]), *split_phrases(words["keywords"])))
