"""The popularity score of each place, from 0 to 1."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from math import log1p

from purlieu_knowledge.geography.gazetteer import Gazetteer
from purlieu_knowledge.values.places import Place

# Most occurrences of a name that is also a common word do not refer to the place.
_COMMON_WORD_DIVISOR = 4
# The shop count at which the shop signal reaches 1.
_SATURATION_SHOP_COUNT = 200


def count_mentions(places: Sequence[Place], texts: Iterable[str]) -> Counter[str]:
    """Count the texts that name each place. Lower-case matches are ignored, and an ambiguous one counts for all."""
    gazetteer = Gazetteer(places)
    counts = Counter[str]()
    for text in texts:
        matches = [match for match in gazetteer.find_names(text) if not text[match.start : match.end].islower()]
        counts.update({place.name for match in matches for place in match.places})
    return counts


def compute_centrality_scores(places: Sequence[Place], shop_counts: Mapping[str, int]) -> dict[str, float]:
    """Score each area in `shop_counts` from 0 to 1 as a town centre.

    The score is the mean of three signals: a station has the area's name, a postcode district resolves to the area,
    and the log of its shop count.
    """
    areas_with_station = {
        place.area
        for place in places
        if place.kind == "station" and place.area and place.area.partition(" (")[0] in place.name
    }
    areas_with_postcode = {place.area for place in places if place.kind == "postcode"}
    scores = {}
    for name, shop_count in shop_counts.items():
        shop_signal = min(1, log1p(shop_count) / log1p(_SATURATION_SHOP_COUNT))
        scores[name] = ((name in areas_with_station) + (name in areas_with_postcode) + shop_signal) / 3
    return scores


def assign_popularity(
    places: Sequence[Place], mention_counts: Counter[str], centrality_scores: Mapping[str, float]
) -> list[Place]:
    """Set each place's popularity to its log mention count, relative to that of the most mentioned area.

    Mentions are biased towards the city centre, so a place in `centrality_scores` gets the mean of the two scores.
    """
    log_counts = {
        place.name: log1p(mention_counts[place.name] / (_COMMON_WORD_DIVISOR if place.is_common_word else 1))
        for place in places
    }
    max_log_count = max(log_counts[place.name] for place in places if place.kind == "area")
    scored_places = []
    for place in places:
        mention_score = min(1, log_counts[place.name] / max_log_count)
        popularity = (mention_score + centrality_scores.get(place.name, mention_score)) / 2
        scored_places.append(replace(place, popularity=round(popularity, 2)))
    return scored_places
