"""Find the keywords that distinguish each place from the rest of the city."""

import math
from collections import Counter
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

import yaml

from purlieu_knowledge.geography.city import City
from purlieu_knowledge.geography.gazetteer import mask_places
from purlieu_knowledge.store.opinions import count_authors_by_source, load_area_sentences
from purlieu_knowledge.store.step_cache import StepCache
from purlieu_knowledge.store.store import Store
from purlieu_knowledge.text import KeywordMatcher

KEYWORDS_PATH = Path(__file__).with_name("keywords.yml")
_MAX_KEYWORDS = 5
_MIN_AUTHOR_COUNT = 4
_MIN_AUTHOR_SHARE = 0.03
_MIN_LIFT = 1.8
_MIN_Z_SCORE = 3.0
# The prior on a keyword's rate in a source: `_PRIOR_USE_COUNT` uses among `_PRIOR_AUTHOR_COUNT` authors.
_PRIOR_USE_COUNT = 0.5
_PRIOR_AUTHOR_COUNT = 20


@dataclass(frozen=True)
class _KeywordCounts:
    """Counts of distinct authors: in total by source, and by source and keyword."""

    authors: Counter[str] = field(default_factory=Counter)
    uses: Counter[tuple[str, str]] = field(default_factory=Counter)


def find_distinctive_keywords(city: City, store: Store, cache_version: str) -> dict[str, tuple[str, ...]]:
    """Return the keywords that each place's authors use significantly more than the same sources do elsewhere.

    Each place with text gets up to `_MAX_KEYWORDS`, in descending order of z-score. Counts that were cached under
    another `cache_version` are recomputed.
    """
    counts_by_place = _refresh_keyword_counts(city, store, cache_version)
    city_counts = _KeywordCounts()
    for area in city.areas:
        if area.name in counts_by_place:
            city_counts.authors.update(counts_by_place[area.name].authors)
            city_counts.uses.update(counts_by_place[area.name].uses)
    return {place: _rank_keywords(counts, city_counts) for place, counts in counts_by_place.items()}


def extract_keywords(city: City, text: str) -> set[str]:
    """Return the entries of keywords.yml that occur in `text`, outside place names and not negated."""
    matcher = _load_keyword_matcher()
    if not matcher.may_match(text):
        return set()
    return {keyword for keyword, sign in matcher.find_keywords(mask_places(city.gazetteer, text)) if sign > 0}


@cache
def _load_keyword_matcher() -> KeywordMatcher:
    keyword_lists = yaml.safe_load(KEYWORDS_PATH.read_bytes()).values()
    return KeywordMatcher(keyword.strip() for keyword_list in keyword_lists for keyword in keyword_list.split(","))


def _rank_keywords(counts: _KeywordCounts, city_counts: _KeywordCounts) -> tuple[str, ...]:
    z_scores = {}
    for keyword in {keyword for _, keyword in counts.uses}:
        observed = sum(counts.uses[source, keyword] for source in counts.authors)
        expected = _compute_expected_uses(keyword, counts, city_counts)
        z_score = (observed - expected) / math.sqrt(expected + 0.5)
        min_observed = max(_MIN_AUTHOR_COUNT, _MIN_AUTHOR_SHARE * counts.authors.total(), _MIN_LIFT * expected)
        if observed >= min_observed and z_score >= _MIN_Z_SCORE:
            z_scores[keyword] = z_score
    return tuple(sorted(z_scores, key=lambda keyword: (-z_scores[keyword], keyword))[:_MAX_KEYWORDS])


def _compute_expected_uses(keyword: str, counts: _KeywordCounts, city_counts: _KeywordCounts) -> float:
    """Return how many of a place's authors would use `keyword` at each source's rate in the rest of the city."""
    expected = 0.0
    for source, author_count in counts.authors.items():
        other_uses = max(0, city_counts.uses[source, keyword] - counts.uses[source, keyword])
        other_authors = max(0, city_counts.authors[source] - author_count)
        expected += author_count * (other_uses + _PRIOR_USE_COUNT) / (other_authors + _PRIOR_AUTHOR_COUNT)
    return expected


def _refresh_keyword_counts(city: City, store: Store, cache_version: str) -> dict[str, _KeywordCounts]:
    """Recount the places whose text changed, and return the counts of every place that has text."""
    # A borough counts each author once across its areas, so the first step caches authors instead of counts.
    author_cache = StepCache(city, store, "term users", cache_version)
    for place in author_cache.stale_places:
        place_uses = {
            (source, author, keyword)
            for source, author, text in load_area_sentences(store, place)
            for keyword in extract_keywords(city, text)
        }
        author_cache.save_result(place, sorted(place_uses))

    count_cache = StepCache(city, store, "term counts", cache_version)
    for place in count_cache.stale_places:
        members = count_cache.place_members[place]
        distinct_uses = {tuple(use) for uses in author_cache.load_results(members).values() for use in uses}
        use_counts = Counter((source, keyword) for source, _, keyword in distinct_uses)
        use_rows = sorted((source, keyword, count) for (source, keyword), count in use_counts.items())
        count_cache.save_result(place, {"heads": count_authors_by_source(store, members), "uses": use_rows})

    return {
        place: _KeywordCounts(
            authors=Counter(result["heads"]),
            uses=Counter({(source, keyword): count for source, keyword, count in result["uses"]}),
        )
        for place, result in count_cache.load_results().items()
    }
