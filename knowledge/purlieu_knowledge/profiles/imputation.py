"""Predict the scores of areas that have neither indicators nor enough opinions. See docs/predictions.md.

Every array has a row for each of `city.areas`. This module imports scikit-learn, so serving code imports it lazily.
"""

from collections.abc import Collection, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np
from sklearn.cluster import KMeans
from sklearn.neighbors import KNeighborsRegressor

from purlieu_knowledge.aspects import load_aspects
from purlieu_knowledge.geography.city import City
from purlieu_knowledge.profiles.scale import Estimate, Predictions
from purlieu_knowledge.protected_groups import is_protected_group_indicator, mentions_protected_group
from purlieu_knowledge.store.embeddings import load_sentence_vectors
from purlieu_knowledge.store.opinions import MentionRecord, load_embedded_texts_by_aspect, load_mentions_by_area
from purlieu_knowledge.store.store import Store
from purlieu_knowledge.values.documents import Aspect
from purlieu_knowledge.values.profiles import Profile
from purlieu_models.cross_validation import ProbabilisticRegressor, cross_validate
from purlieu_models.encoder import EMBEDDING_DIMENSIONS
from purlieu_models.gaussian_process import predict_gaussian_process

MIN_TRAINING_AREAS = 30
_MIN_TRAINING_GROUPS = 3
# A city with fewer boroughs than this is split into this many clusters for cross-validation.
_MIN_GROUP_COUNT = 10
# An indicator is not a feature if more than this share of the areas to be predicted lack it.
_MAX_MISSING_SHARE = 0.15
_IMPUTATION_NEIGHBOR_COUNT = 3
# The number of sentences at which an area's mean embedding has a weight of 0.5.
_HALF_WEIGHT_SENTENCE_COUNT = 10
_KM_PER_DEGREE = 111.2
# A wrong prediction of safety is harmful in either direction. Opinions on overall feel come mostly from hotel
# districts, so a model of it passes cross-validation there and then rates every suburb negatively.
_EXCLUDED_ASPECTS = ("safety", "general")


class AreaEmbeddings(NamedTuple):
    """Each area's mean sentence embedding, and a weight that rises from 0 towards 1 with its sentence count."""

    means: np.ndarray
    weights: np.ndarray


class ScorePredictor:
    """A Gaussian process on each area's position, other indicators and mean sentence embedding."""

    def __init__(
        self,
        city: City,
        mentions_by_area: Mapping[str, Sequence[MentionRecord]],
        sentence_vectors: Mapping[tuple[str, int], np.ndarray],
        opinion_texts: Mapping[Aspect, Collection[str]],
    ) -> None:
        """Index the embedded sentences, except those that mention a protected group.

        Args:
            city: The city whose areas are the rows.
            mentions_by_area: The sentences about each area.
            sentence_vectors: Embeddings, by area name and sentence id.
            opinion_texts: The texts of the sentences that express an opinion on each aspect.
        """
        self._city = city
        self._opinion_texts = opinion_texts
        self._embedded_sentences = [
            [
                (mention.text, sentence_vectors[area.name, mention.sentence_id])
                for mention in mentions_by_area.get(area.name, ())
                if (area.name, mention.sentence_id) in sentence_vectors and not mentions_protected_group(mention.text)
            ]
            for area in city.areas
        ]

    @classmethod
    def from_store(cls, city: City, store: Store) -> Self:
        return cls(
            city,
            mentions_by_area=load_mentions_by_area(store, embedded=True),
            sentence_vectors=load_sentence_vectors(store),
            opinion_texts=load_embedded_texts_by_aspect(store),
        )

    @cached_property
    def groups(self) -> np.ndarray:
        """The cross-validation group of each area."""
        return assign_spatial_groups(self._city)

    def select_indicators(self, aspect: Aspect) -> set[str]:
        """Return the ids of the indicators that may be features for `aspect`: those not linked to it directly."""
        candidates = list_feature_indicators(self._city) - load_aspects(self._city)[aspect].indicator_weights.keys()
        return {
            indicator_id for indicator_id in candidates if aspect not in self._city.indicators[indicator_id].aspects
        }

    def build_regressor(self, aspect: Aspect, target: np.ndarray) -> ProbabilisticRegressor:
        """Build the regressor for `target`, which holds each area's score on `aspect`, or NaN."""
        # The areas to be predicted have no opinions on the aspect, so such sentences would leak the target.
        excluded_texts = self._opinion_texts.get(aspect, ())
        embeddings = compute_area_embeddings(
            [
                [vector for text, vector in sentences if text not in excluded_texts]
                for sentences in self._embedded_sentences
            ]
        )
        indicator_ranks = build_rank_matrix(self._city, self._select_available_indicators(aspect, target))
        positions_km = project_area_positions(self._city)

        def predict_rows(train_rows: np.ndarray, test_rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
            blocks = [indicator_ranks] if indicator_ranks.size else []
            blocks += build_embedding_blocks(embeddings, train_rows)
            return predict_gaussian_process(positions_km, blocks, target, train_rows, test_rows, "matern")

        return predict_rows

    def predict_scores(self, aspect: Aspect, target: np.ndarray) -> dict[str, Estimate]:
        """Return an estimate for each area whose `target` is NaN, or none unless cross-validation is good enough."""
        train_rows = np.flatnonzero(np.isfinite(target))
        test_rows = np.flatnonzero(np.isnan(target))
        if (
            len(train_rows) < MIN_TRAINING_AREAS
            or len(set(self.groups[train_rows])) < _MIN_TRAINING_GROUPS
            or not target[train_rows].std()
        ):
            return {}
        regressor = self.build_regressor(aspect, target)
        validation = cross_validate(regressor, target, train_rows, self.groups)
        if not validation.meets_threshold:
            return {}
        means, standard_deviations = regressor(train_rows, test_rows)
        half_widths = validation.interval_scale * standard_deviations
        estimates = np.column_stack([means, means - half_widths, means + half_widths]).clip(-1, 1).tolist()
        return {
            self._city.areas[row].name: Estimate(score, low, high)
            for row, (score, low, high) in zip(test_rows, estimates, strict=True)
        }

    def _select_available_indicators(self, aspect: Aspect, target: np.ndarray) -> set[str]:
        """Return the feature indicators that most of the areas to be predicted have.

        An indicator that is missing wherever `target` is would inflate the cross-validation result.
        """
        test_areas = [self._city.areas[row] for row in np.flatnonzero(np.isnan(target))]
        test_values = [self._city.indicator_values[area.name] for area in test_areas]
        max_missing_count = _MAX_MISSING_SHARE * len(test_areas)
        return {
            indicator_id
            for indicator_id in self.select_indicators(aspect)
            if sum(indicator_id not in values for values in test_values) <= max_missing_count
        }


def predict_missing_scores(city: City, store: Store, profiles: Mapping[str, Profile]) -> Predictions:
    """Predict the unknown verdicts in `profiles`, on each aspect whose model passes cross-validation."""
    predictor = ScorePredictor.from_store(city, store)
    return {
        (area, aspect): estimate
        for aspect, target in build_targets(city, profiles).items()
        for area, estimate in predictor.predict_scores(aspect, target).items()
    }


def build_targets(city: City, profiles: Mapping[str, Profile]) -> dict[Aspect, np.ndarray]:
    """Return each area's score, or NaN, for each aspect that has missing scores and enough known ones to train on."""
    targets = {}
    for aspect in load_aspects(city):
        if aspect in _EXCLUDED_ASPECTS:
            continue
        verdicts = [profiles[area.name].verdicts[aspect] for area in city.areas]
        target = np.array([np.nan if verdict.basis == "none" else verdict.score for verdict in verdicts])
        if MIN_TRAINING_AREAS <= np.isfinite(target).sum() < len(target):
            targets[aspect] = target
    return targets


def project_area_positions(city: City) -> np.ndarray:
    """Return each area's distance north and east of the mean position, in kilometres."""
    center = city.positions.mean(axis=0)
    return (city.positions - center) * _KM_PER_DEGREE * (1, np.cos(np.radians(center[0])))


def assign_spatial_groups(city: City) -> np.ndarray:
    """Return each area's borough, or its k-means cluster if the city has fewer than `_MIN_GROUP_COUNT` boroughs."""
    boroughs = np.array([area.borough or "" for area in city.areas])
    if len(set(boroughs)) >= _MIN_GROUP_COUNT:
        return boroughs
    return KMeans(_MIN_GROUP_COUNT, n_init=3, random_state=0).fit_predict(project_area_positions(city))


def list_feature_indicators(city: City) -> set[str]:
    """Return the ids of the city's indicators that some aspect uses, except those about protected groups."""
    weighted_ids = {indicator_id for aspect in load_aspects(city).values() for indicator_id in aspect.indicator_weights}
    available_ids = weighted_ids & city.indicators.keys()
    return {indicator_id for indicator_id in available_ids if not is_protected_group_indicator(indicator_id)}


def build_rank_matrix(city: City, indicator_ids: Collection[str]) -> np.ndarray:
    """Return each area's percentile rank on each indicator, with missing ranks imputed from the nearest areas."""
    positions_km = project_area_positions(city)
    sorted_ids = sorted(indicator_ids)
    area_values = [city.indicator_values[area.name] for area in city.areas]
    ranks = np.array(
        [
            [values[indicator_id].rank if indicator_id in values else np.nan for indicator_id in sorted_ids]
            for values in area_values
        ]
    )
    for column in ranks.T:
        is_missing = np.isnan(column)
        if is_missing.all():
            column[:] = 0.5
        elif is_missing.any():
            neighbors = KNeighborsRegressor(min(_IMPUTATION_NEIGHBOR_COUNT, (~is_missing).sum()))
            neighbors.fit(positions_km[~is_missing], column[~is_missing])
            column[is_missing] = neighbors.predict(positions_km[is_missing])
    return ranks


def compute_area_embeddings(vectors_by_area: Sequence[Sequence[np.ndarray]]) -> AreaEmbeddings:
    """Average each area's sentence vectors. An area with none gets a zero vector and a weight of 0."""
    means = [np.mean(vectors, axis=0) if vectors else np.zeros(EMBEDDING_DIMENSIONS) for vectors in vectors_by_area]
    weights = [len(vectors) / (len(vectors) + _HALF_WEIGHT_SENTENCE_COUNT) for vectors in vectors_by_area]
    return AreaEmbeddings(means=np.array(means, float), weights=np.array(weights))


def build_embedding_blocks(embeddings: AreaEmbeddings, train_rows: np.ndarray) -> list[np.ndarray]:
    """Return one feature block of embeddings, centred on `train_rows` and scaled by their weights.

    The list is empty if no training area has text.
    """
    train_weights = embeddings.weights[train_rows]
    if not train_weights.any():
        return []
    train_mean = np.average(embeddings.means[train_rows], axis=0, weights=train_weights)
    return [embeddings.weights[:, None] * (embeddings.means - train_mean)]
