"""Count authors by source, month and topic, and test the counts for bursts."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import batched
from typing import NamedTuple, Self

import numpy as np

from purlieu_knowledge.store.opinions import SentenceRecord
from purlieu_knowledge.values.documents import Aspect, Polarity
from purlieu_models.burst_detection import COUNT_THRESHOLD, Burst, find_bursts

WINDOW_LENGTHS_MONTHS = (1, 3)
"""Text about one area is sparse, so some changes are significant only over a quarter."""
# Limits peak memory: the test allocates about a dozen arrays of keys by months for each source.
_KEY_BATCH_SIZE = 128


class TrendKey(NamedTuple):
    """What is counted: a term, an aspect with a polarity, or, with neither, mentions of the area's name."""

    area: str
    term: str | None = None
    aspect: Aspect | None = None
    polarity: Polarity | None = None


class SourceMonth(NamedTuple):
    """One source in one month. The step cache stores the fields by position."""

    source: str
    is_news: bool
    month_index: int


@dataclass
class MonthlyCounts:
    """Distinct authors in each source and month: `total_author_counts` overall, and `counts` for each key."""

    total_author_counts: Counter[SourceMonth]
    counts: Mapping[TrendKey, Counter[SourceMonth]]

    @classmethod
    def from_sentences(cls, keyed_sentences: Iterable[tuple[SentenceRecord, Iterable[TrendKey]]]) -> Self:
        """Count each author once in each source and month, so that one author cannot cause a trend."""
        keys_by_author: dict[SourceMonth, dict[str, list[TrendKey]]] = defaultdict(lambda: defaultdict(list))
        for sentence, keys in keyed_sentences:
            source_month = SourceMonth(sentence.source, sentence.news, encode_month(sentence.date))
            keys_by_author[source_month][sentence.author] += keys

        total_author_counts = Counter[SourceMonth]()
        counts: dict[TrendKey, Counter[SourceMonth]] = defaultdict(Counter)
        for source_month, authors in keys_by_author.items():
            total_author_counts[source_month] = len(authors)
            key_counts = Counter(key for author_keys in authors.values() for key in set(author_keys))
            for key, author_count in key_counts.items():
                counts[key][source_month] = author_count
        return cls(total_author_counts, counts)

    def list_testable_keys(self) -> list[TrendKey]:
        """Return the keys whose total count is high enough for a burst to be possible."""
        return [key for key, counts in self.counts.items() if counts.total() > COUNT_THRESHOLD]

    def detect_bursts(self, *, is_news: bool) -> Iterator[tuple[TrendKey, Burst]]:
        """Yield the bursts in the news sources, or in the other sources. Their periods are month indexes."""
        sources = sorted(
            {source_month.source for source_month in self.total_author_counts if source_month.is_news == is_news}
        )
        if not sources:
            return
        for keys in batched(self.list_testable_keys(), _KEY_BATCH_SIZE, strict=False):
            yield from self._detect_batch_bursts(sources, keys)

    def _detect_batch_bursts(
        self, sources: Sequence[str], keys: Sequence[TrendKey]
    ) -> Iterator[tuple[TrendKey, Burst]]:
        month_indexes = [source_month.month_index for source_month in self.total_author_counts]
        first_month = min(month_indexes)
        month_count = max(month_indexes) - first_month + 1

        totals_by_source = {source: np.zeros(month_count) for source in sources}
        for (source, _, month_index), author_count in self.total_author_counts.items():
            if source in totals_by_source:
                totals_by_source[source][month_index - first_month] = author_count
        matrices = {source: np.zeros((len(keys), month_count)) for source in sources}
        for row, key in enumerate(keys):
            for (source, _, month_index), author_count in self.counts[key].items():
                if source in matrices:
                    matrices[source][row, month_index - first_month] = author_count

        for burst in find_bursts(
            [(matrices[source], totals_by_source[source]) for source in sources], WINDOW_LENGTHS_MONTHS
        ):
            shifted_burst = burst._replace(
                first_period=burst.first_period + first_month, last_period=burst.last_period + first_month
            )
            yield keys[burst.feature_index], shifted_burst


def encode_month(date: datetime.date) -> int:
    """Return the month index of `date`: the number of months since January of year 0."""
    return date.year * 12 + date.month - 1


def decode_month(month_index: int) -> datetime.date:
    """Return the first day of the month that `encode_month` maps to `month_index`."""
    year, month_offset = divmod(month_index, 12)
    return datetime.date(year, month_offset + 1, 1)
