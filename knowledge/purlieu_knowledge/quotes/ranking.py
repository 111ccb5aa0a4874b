"""Precompute a ranked list of quotes for each place, aspect and polarity, so that serving reads only the top rows."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from rapidfuzz import fuzz, process
from rapidfuzz.utils import default_process

from purlieu_knowledge.geography.city import City
from purlieu_knowledge.quotes.eligibility import is_quote_eligible
from purlieu_knowledge.quotes.scoring import compute_quality_score
from purlieu_knowledge.store.ranked_quotes import (
    WHOLE_CITY,
    QuoteCandidate,
    RankedQuote,
    load_candidates,
    load_ranked_candidates,
    prune_ranked_quotes,
    replace_ranked_quotes,
)
from purlieu_knowledge.store.step_cache import StepCache
from purlieu_knowledge.store.store import Store
from purlieu_knowledge.text import mentions_night

_MAX_QUOTES_PER_SOURCE_ROLE = 60
_MIN_DUPLICATE_SIMILARITY = 85
"""On RapidFuzz's scale of 0 to 100."""
_DUPLICATE_WINDOW_SIZE = 12
_CONFIDENCE_WEIGHT = 4
# A sentence that lists five amenities is weaker evidence for each than a sentence on only one.
_EXTRA_OPINION_PENALTY = 0.15
# These two vary the aspects on a page that has no aspect filter.
_REPEATED_ASPECT_PENALTY = 0.3
_MAX_PENALIZED_INDEX = 3
# Indicators already describe transport, and say least about what living in an area is like.
_ASPECT_BONUSES = {"general": 0.2, "live": 0.3, "safety": 0.2, "transit-location": -0.5, "touristy": -0.5}


def rank_quotes(city: City, store: Store, version: str) -> None:
    """Rewrite the ranked quotes of each place whose text or `version` has changed, and those of the whole city.

    A borough's candidates are its own opinions and the ranked quotes of its areas. The city's are the ranked quotes
    of the boroughs and of the areas that have no borough.
    """
    cache = StepCache(city, store, "quotes", version)
    for place in cache.stale_places:
        _, *member_areas = cache.place_members[place]
        candidates = chain(load_candidates(store, place), load_ranked_candidates(store, member_areas))
        ranked_quotes = _rank_candidates(city, place, candidates)
        with cache.begin_save(place) as connection:
            replace_ranked_quotes(connection, place, ranked_quotes)

    areas_in_boroughs = {area for members in cache.place_members.values() for area in members[1:]}
    top_level_places = cache.place_members.keys() - areas_in_boroughs
    ranked_quotes = _rank_candidates(city, WHOLE_CITY, load_ranked_candidates(store, top_level_places))
    with store.begin_write() as connection:
        prune_ranked_quotes(connection, cache.place_members)
        replace_ranked_quotes(connection, WHOLE_CITY, ranked_quotes)


def _rank_candidates(city: City, place: str, candidates: Iterable[QuoteCandidate]) -> list[RankedQuote]:
    """Select from `candidates` separately for each aspect and polarity, and merge the lists by score."""
    groups = defaultdict(list)
    for candidate in candidates:
        groups[candidate.aspect, candidate.polarity].append(candidate)
    merged_candidates = sorted(
        (_REPEATED_ASPECT_PENALTY * min(index, _MAX_PENALIZED_INDEX) - _compute_score(candidate), index, key, candidate)
        for key, group in groups.items()
        for index, candidate in enumerate(_select_quotes(city, group))
    )
    return [
        RankedQuote(
            place=place,
            aspect=candidate.aspect,
            polarity=candidate.polarity,
            rank=rank,
            sentence_id=candidate.sentence_id,
            area=candidate.area,
            after_dark=mentions_night(candidate.text),
            author_role=candidate.author_role,
            date=candidate.date,
        )
        for rank, (*_, candidate) in enumerate(merged_candidates)
    ]


def _select_quotes(city: City, candidates: Sequence[QuoteCandidate]) -> Iterator[QuoteCandidate]:
    """Yield the eligible `candidates` by descending score, one per author, skipping near-duplicates of recent ones."""
    selected_texts: list[str] = []
    selected_authors: set[str] = set()
    source_role_counts: Counter[tuple[str, str]] = Counter()
    for candidate in sorted(candidates, key=_compute_sort_key):
        if candidate.author in selected_authors:
            continue
        source_role = (candidate.source, candidate.author_role)
        # Answers count the quotes that mention night-time, so those are exempt from the limit.
        if source_role_counts[source_role] >= _MAX_QUOTES_PER_SOURCE_ROLE and not mentions_night(candidate.text):
            continue
        if not is_quote_eligible(city, candidate):
            continue
        normalized_text = default_process(candidate.text)
        recent_texts = selected_texts[-_DUPLICATE_WINDOW_SIZE:]
        if process.extractOne(normalized_text, recent_texts, scorer=fuzz.ratio, score_cutoff=_MIN_DUPLICATE_SIMILARITY):
            continue
        selected_texts.append(normalized_text)
        selected_authors.add(candidate.author)
        source_role_counts[source_role] += 1
        yield candidate


def _compute_sort_key(candidate: QuoteCandidate) -> tuple[float, str, str, str, int]:
    """Order by descending score, and break ties by content so that ranks don't depend on the order of ingestion."""
    return -_compute_score(candidate), candidate.text, candidate.area, candidate.author, candidate.sentence_id


def _compute_score(candidate: QuoteCandidate) -> float:
    return (
        compute_quality_score(candidate)
        + _CONFIDENCE_WEIGHT * candidate.confidence
        + _ASPECT_BONUSES.get(candidate.aspect, 0)
        - _EXTRA_OPINION_PENALTY * (candidate.opinion_count - 1)
    )
