"""Find what people say about a feature that no aspect covers, such as "a lido" or "a Sunday market"."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

from purlieu_knowledge.geography.city import City
from purlieu_knowledge.geography.gazetteer import mask_places
from purlieu_knowledge.knowledge_base import KnowledgeBase
from purlieu_knowledge.protected_groups import mentions_protected_group
from purlieu_knowledge.quotes.eligibility import TRANSIT_JOURNEY
from purlieu_knowledge.quotes.vocabulary import load_word_list
from purlieu_knowledge.store.quote_search import search_by_word_groups
from purlieu_knowledge.store.search_index import build_word_tokens
from purlieu_knowledge.text import compile_phrases, is_negated, lemmatize_text
from purlieu_knowledge.values.documents import Quote

_MAX_PASSAGES = 600
_MAX_FEATURE_WORDS = 4
_MAX_INTERVENING_WORDS = 4
_CLAUSE_BOUNDARY = re.compile(r"[;:!?]|\bbut\b")
_HEDGE = compile_phrases(r"wish|if only|used to|closed down|shut down|further|farther|afield|miles")
_PUBLIC_GARDEN = compile_phrases(r"(?:beer|pub|community|botanic\w*) gardens?")
# A character that writers describe with a noun and one of `_CHARACTER_NOUNS`: "villagey" is "a village feel".
_CHARACTER_REQUEST = re.compile(r"\b(\w{4,})(?:(?<=e)y|-y|-?like|-?ish| (?:feel|vibe|atmosphere))\b", re.IGNORECASE)
_CHARACTER_NOUNS = ("feel", "feeling", "vibe", "atmosphere", "charm", "like", "character")

type _WordGroups = list[tuple[str, ...]]
"""A sentence matches if it has one word from each group, all close together."""


class FeatureEvidence(NamedTuple):
    """The number of authors who associate a feature with one area, and a quote from each, best first."""

    author_count: int
    quotes: list[Quote]


def find_feature_evidence(
    knowledge_base: KnowledgeBase, feature: str, place: str | None = None
) -> dict[str, FeatureEvidence]:
    """Return the evidence for `feature` in each area of `place`, or of the city, that has any."""
    quotes_by_area: dict[str, dict[str, Quote]] = defaultdict(dict)
    for word_groups in _build_searches(feature):
        for author, quote in search_by_word_groups(knowledge_base.store, word_groups, place, _MAX_PASSAGES):
            if _is_evidence(knowledge_base.city, quote.text, word_groups):
                quotes_by_area[quote.area].setdefault(author, quote)
    evidence_by_area = {}
    for area, quotes_by_author in quotes_by_area.items():
        distinct_quotes = list({quote.text: quote for quote in quotes_by_author.values()}.values())
        evidence_by_area[area] = FeatureEvidence(len(distinct_quotes), distinct_quotes)
    return evidence_by_area


def _build_searches(feature: str) -> list[_WordGroups]:
    """Return the alternative searches for `feature`, or none if text about areas can't be evidence for it."""
    # Only the search for a user's own community may rank areas by who lives there.
    if mentions_protected_group(feature):
        return []
    words = [word for word in build_word_tokens(feature) if word not in load_word_list("function", "wish")]
    if not 0 < len(words) <= _MAX_FEATURE_WORDS:
        return []
    if not load_word_list("home_features").isdisjoint(words) and not _PUBLIC_GARDEN.search(feature):
        return []
    if match := _CHARACTER_REQUEST.search(feature):
        [noun, *_] = build_word_tokens(match[1])
        adjectives = tuple(word for word in words if word != noun and word.startswith(noun))
        return [[(noun,), _CHARACTER_NOUNS], [adjectives or (f"{noun}y",)]]
    return [[(word,) for word in words]]


def _is_evidence(city: City, text: str, word_groups: _WordGroups) -> bool:
    """Return whether `text` asserts that the words of `word_groups`, as a phrase, apply to its own area."""
    if TRANSIT_JOURNEY.search(text) or _HEDGE.search(text):
        return False
    # A place called "Forest Hill" is no evidence of a forest.
    clauses = _CLAUSE_BOUNDARY.split(mask_places(city.gazetteer, text))
    return any(_has_phrase(lemmatize_text(clause), word_groups) for clause in clauses)


def _has_phrase(lemmas: Sequence[str], word_groups: _WordGroups) -> bool:
    indices_by_group = [[index for index, lemma in enumerate(lemmas) if lemma in group] for group in word_groups]
    return any(
        max(indices) - min(indices) < len(indices) + _MAX_INTERVENING_WORDS and not is_negated(lemmas, min(indices))
        for indices in product(*indices_by_group)
    )
