"""Build the profile of every area and borough, and keep the stored profiles up to date."""

import datetime
from collections.abc import Mapping
from functools import lru_cache
from weakref import WeakKeyDictionary

from sqlalchemy import select
from sqlalchemy.engine import Connection

from purlieu_knowledge.aspects import AspectDefinition, load_aspects
from purlieu_knowledge.digests import compute_digest
from purlieu_knowledge.geography.city import City
from purlieu_knowledge.profiles.custom_aspects import extract_custom_aspect_opinions
from purlieu_knowledge.profiles.indicator_scores import compute_indicator_scores
from purlieu_knowledge.profiles.keywords import KEYWORDS_PATH, find_distinctive_keywords
from purlieu_knowledge.profiles.opinion_scores import OpinionSummary, summarize_votes
from purlieu_knowledge.profiles.scale import Estimate, Predictions
from purlieu_knowledge.profiles.school_scores import compute_school_scores
from purlieu_knowledge.profiles.verdicts import build_verdict
from purlieu_knowledge.profiles.votes import AreaVotes, count_votes
from purlieu_knowledge.store import schema
from purlieu_knowledge.store.metadata import IMPUTATION_INPUTS, PROFILE_INPUTS
from purlieu_knowledge.store.opinions import compute_text_checksum, stream_opinions
from purlieu_knowledge.store.profiles import load_stored_profiles, replace_rows, write_indicator_values, write_profiles
from purlieu_knowledge.store.step_cache import StepCache
from purlieu_knowledge.store.store import Store
from purlieu_knowledge.values.profiles import Profile

PROFILE_VERSION = 3
"""Increment this after a code change that alters stored profiles, so that existing stores rebuild them.

That covers this package, and the keyword matcher, place masking and protected-group terms that it uses.
"""

type _KeywordsByPlace = Mapping[str, tuple[str, ...]]

# The city that each store's profiles were last validated against in this process.
_validated_cities: WeakKeyDictionary[Store, City] = WeakKeyDictionary()


def load_current_profiles(city: City, store: Store) -> dict[str, Profile]:
    """Load the stored profiles. On the first call for `city` and `store`, rebuild them if they are missing or stale."""
    # A mismatch on a later call means that a build has read newer files than this process, so it is not reverted.
    is_validated = _validated_cities.get(store) is city
    if not is_validated and store.get_metadata(PROFILE_INPUTS) != _compute_profile_version(city):
        refresh_profiles(city, store)
    _validated_cities[store] = city
    with store.engine.connect() as connection:
        return load_stored_profiles(connection, city.indicator_values, load_aspects(city))


def refresh_profiles(city: City, store: Store, predict: bool = False) -> None:
    """Rewrite every stored profile from the store's opinions and the city's indicators, in one transaction.

    Args:
        city: The source of the places, indicators and aspects.
        store: The store to read opinions from and write profiles to.
        predict: Whether to recompute predictions and keywords, which is slow, if any input has changed. Otherwise the
            stored ones are kept, unless some of the text that they were computed from has been removed.
    """
    extract_custom_aspect_opinions(city, store)
    profile_version = _compute_profile_version(city)
    current_inputs = [profile_version, compute_text_checksum(store)]
    votes_by_place = refresh_votes(city, store)

    imputation_inputs = store.get_metadata(IMPUTATION_INPUTS)
    keywords: _KeywordsByPlace
    if predict and imputation_inputs != current_inputs:
        from purlieu_knowledge.profiles.imputation import predict_missing_scores  # Imports scikit-learn.

        predictions = predict_missing_scores(city, store, build_profiles(city, votes_by_place))
        keywords = find_distinctive_keywords(city, store, _compute_cache_version(city))
        imputation_inputs = current_inputs
    elif imputation_inputs and _is_text_intact(store, checksum=imputation_inputs[1]):
        predictions, keywords = _load_predictions_and_keywords(store)
    else:
        predictions, keywords, imputation_inputs = {}, {}, []

    profiles = build_profiles(city, votes_by_place, predictions, keywords)
    with store.begin_write() as connection:
        if store.get_metadata(PROFILE_INPUTS, connection) != profile_version:
            write_indicator_values(connection, city.indicator_values)
        write_profiles(connection, profiles.values())
        _write_predictions(connection, predictions)
        store.set_metadata(PROFILE_INPUTS, profile_version, connection)
        store.set_metadata(IMPUTATION_INPUTS, imputation_inputs, connection)
        store.increment_revision(connection)


def refresh_votes(city: City, store: Store) -> dict[str, AreaVotes]:
    """Recount the places whose text changed, and return the votes of every area and borough.

    A borough's votes include the opinions on its areas.
    """
    cache = StepCache(city, store, "votes", _compute_cache_version(city))
    for place in cache.stale_places:
        votes = count_votes(stream_opinions(store, cache.place_members[place]))
        cache.save_result(place, votes.to_json())
    cached_votes = {place: AreaVotes.from_json(result) for place, result in cache.load_results().items()}
    return dict.fromkeys(cache.place_members, count_votes(())) | cached_votes


def build_profiles(
    city: City,
    votes_by_place: Mapping[str, AreaVotes],
    predictions: Predictions | None = None,
    keywords: _KeywordsByPlace | None = None,
) -> dict[str, Profile]:
    """Build the profile of every area and borough in memory, from the result of `refresh_votes`."""
    predictions = predictions or {}
    keywords = keywords or {}
    aspects = load_aspects(city)
    opinion_summaries = summarize_votes(city, votes_by_place, datetime.date.today().year)
    indicator_scores = {aspect.id: compute_indicator_scores(city, aspect) for aspect in aspects.values()}
    indicator_scores["schools"] = compute_school_scores(city, aspects["schools"])
    primary_indicator_names = {aspect.id: _get_primary_indicator_name(city, aspect) for aspect in aspects.values()}
    profiles = {}
    for place, indicator_values in city.indicator_values.items():
        verdicts = {
            aspect: build_verdict(
                place,
                aspect,
                indicator_score=indicator_scores[aspect].get(place),
                opinions=opinion_summaries.get((place, aspect)) or OpinionSummary(),
                prediction=predictions.get((place, aspect)),
                primary_indicator_name=primary_indicator_names[aspect],
            )
            for aspect in aspects
        }
        profiles[place] = Profile(
            area=place,
            verdicts=verdicts,
            indicators=indicator_values,
            author_count=votes_by_place[place].total_author_count,
            terms=keywords.get(place, ()),
        )
    return profiles


def _get_primary_indicator_name(city: City, aspect: AspectDefinition) -> str | None:
    """Return the display name of the first of the aspect's primary indicators that `city` has, if any."""
    for indicator_id in aspect.primary_indicators:
        if indicator_id in city.indicators:
            return city.indicators[indicator_id].name
    return None


def _is_text_intact(store: Store, checksum: list[int]) -> bool:
    """Return whether the sentences and opinions that `checksum` covered are unchanged. Later additions are ignored."""
    last_sentence_id = checksum[0]
    return compute_text_checksum(store, last_sentence_id) == checksum


def _load_predictions_and_keywords(store: Store) -> tuple[Predictions, _KeywordsByPlace]:
    with store.engine.connect() as connection:
        prediction_rows = connection.execute(select(schema.predictions)).all()
        profile_rows = connection.execute(select(schema.profiles)).all()
    predictions = {(row.area, row.aspect): Estimate(row.score, row.low, row.high) for row in prediction_rows}
    return predictions, {row.area: tuple(row.terms) for row in profile_rows}


def _write_predictions(connection: Connection, predictions: Predictions) -> None:
    rows = (
        {"area": area, "aspect": aspect, "score": estimate.score, "low": estimate.low, "high": estimate.high}
        for (area, aspect), estimate in predictions.items()
    )
    replace_rows(connection, schema.predictions, rows)


@lru_cache(maxsize=8)
def _compute_cache_version(city: City) -> str:
    """Return a digest of what the cached vote and keyword counts depend on, besides the text."""
    return compute_digest([PROFILE_VERSION, list(city.gazetteer), load_aspects(city)], [KEYWORDS_PATH])


@lru_cache(maxsize=8)
def _compute_profile_version(city: City) -> str:
    """Return a digest of what profiles depend on, besides the text. It includes the year, because votes decay."""
    inputs = [_compute_cache_version(city), city.indicator_rows, city.indicators, datetime.date.today().year]
    return compute_digest(inputs)
