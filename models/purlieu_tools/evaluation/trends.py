"""Evaluate trend detection where the truth is known: synthetic bursts, and real text with shuffled dates."""

import datetime
import random
from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np

from purlieu_knowledge.errors import PurlieuError
from purlieu_knowledge.geography.city import City
from purlieu_knowledge.store.opinions import SentenceRecord, stream_dated_sentences
from purlieu_knowledge.store.store import Store
from purlieu_knowledge.trends.monthly_counts import WINDOW_LENGTHS_MONTHS
from purlieu_knowledge.trends.opinion_trends import (
    count_named_mentions,
    detect_area_trends,
    detect_mention_trends,
    get_trend_key,
)
from purlieu_knowledge.workspace import Workspace
from purlieu_models.burst_detection import WARM_UP_PERIODS, find_bursts
from purlieu_tools.reporting import print_table

_SERIES_COUNT = 1000
_MONTH_COUNT = 48
_MEAN_MONTHLY_VOLUME = 200
# Pairs of a mean monthly count and a mean burst size.
_SIMULATION_SETTINGS = ((0.5, 12), (2, 16), (10, 35), (2, 8), (10, 15))
_SHUFFLE_COUNT = 3


class SimulationResult(NamedTuple):
    recall: float
    false_positive_rate: float


class FlaggedKeyCounts(NamedTuple):
    """The number of keys that were tested, that have a trend, and that have a significant one."""

    tested_count: int
    flagged_count: int
    significant_count: int


def print_trend_report(workspace: Workspace) -> None:
    """Print the results on synthetic series, and on the city's text with real and shuffled dates.

    Raises:
        PurlieuError: The city has too little dated text to test any key.
    """
    simulation_rows = []
    for mean_count, burst_size in _SIMULATION_SETTINGS:
        result = simulate_bursts(mean_count, burst_size)
        simulation_rows.append((mean_count, f"+{burst_size}", 100 * result.recall, 100 * result.false_positive_rate))
    columns = ("mean monthly count", "burst", "detected %", "false positive %")
    print_table("Bursts injected into synthetic series", columns, simulation_rows, decimals=1)

    city = City.open(workspace)
    sentences = list(stream_dated_sentences(Store.open(workspace)))
    runs = {"real": sentences}
    runs |= {f"shuffled, seed {seed}": shuffle_dates(sentences, seed) for seed in range(_SHUFFLE_COUNT)}
    text_rows = []
    for run_name, run_sentences in runs.items():
        tested_count, flagged_count, significant_count = count_flagged_keys(city, run_sentences)
        if not tested_count:
            raise PurlieuError(f"{city.name} has too little dated text to test. Run: purlieu build {city.key}")
        text_rows.append((run_name, tested_count, flagged_count, 100 * flagged_count / tested_count, significant_count))
    print_table("The stored text", ("dates", "keys tested", "with a trend", "%", "with a significant one"), text_rows)


def simulate_bursts(mean_count: float, burst_size: float) -> SimulationResult:
    """Run the detector on Poisson series, half of which get `burst_size` more occurrences on average in one month.

    `mean_count` is the mean monthly count. The source's volume has a linear drift and monthly noise.
    """
    rng = np.random.default_rng(0)
    activity = np.linspace(0.5, 1.5, _MONTH_COUNT) * rng.uniform(0.7, 1.3, _MONTH_COUNT)
    counts = rng.poisson(mean_count * activity, (2 * _SERIES_COUNT, _MONTH_COUNT)).astype(float)
    burst_months = rng.integers(WARM_UP_PERIODS, _MONTH_COUNT, _SERIES_COUNT)
    counts[np.arange(_SERIES_COUNT), burst_months] += rng.poisson(burst_size, _SERIES_COUNT)

    true_positives, false_positives = set(), set()
    for burst in find_bursts([(counts, _MEAN_MONTHLY_VOLUME * activity)], WINDOW_LENGTHS_MONTHS):
        if burst.feature_index >= _SERIES_COUNT:
            false_positives.add(burst.feature_index)
        elif burst.first_period <= burst_months[burst.feature_index] <= burst.last_period:
            true_positives.add(burst.feature_index)
    return SimulationResult(len(true_positives) / _SERIES_COUNT, len(false_positives) / _SERIES_COUNT)


def count_flagged_keys(city: City, sentences: Sequence[SentenceRecord]) -> FlaggedKeyCounts:
    """Run the product's detectors on `sentences`, which must be sorted by area, with no limit on the trends kept."""
    detections = []
    mention_counts = {}
    for area, group in groupby(sentences, key=lambda sentence: sentence.area):
        area_sentences = list(group)
        detections.append(detect_area_trends(city, area_sentences, has_news=False))
        mention_counts[area] = count_named_mentions(area_sentences)
    detections.append(detect_mention_trends(mention_counts, has_news=False))
    trends = [trend for detection in detections for trend in detection.trends]
    return FlaggedKeyCounts(
        tested_count=sum(detection.tested_key_count for detection in detections),
        flagged_count=len({get_trend_key(trend) for trend in trends}),
        significant_count=len({get_trend_key(trend) for trend in trends if trend.is_significant}),
    )


def shuffle_dates(sentences: Sequence[SentenceRecord], seed: int) -> list[SentenceRecord]:
    """Permute dates among the posts of each source, which keeps its monthly volume and removes every real trend."""
    posts_by_source: dict[str, list[tuple[str, datetime.date]]] = defaultdict(list)
    for source, author, date in dict.fromkeys(
        (sentence.source, sentence.author, sentence.date) for sentence in sentences
    ):
        posts_by_source[source].append((author, date))
    rng = random.Random(seed)
    new_dates = {}
    for source, posts in posts_by_source.items():
        for (author, date), (_, new_date) in zip(posts, rng.sample(posts, len(posts)), strict=True):
            new_dates[source, author, date] = new_date
    return [
        sentence._replace(date=new_dates[sentence.source, sentence.author, sentence.date]) for sentence in sentences
    ]
