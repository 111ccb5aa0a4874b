"""Aggregated results for an area: verdicts, profiles and trends."""

import datetime
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from purlieu_knowledge.values.documents import DESCRIPTIVE_ASPECTS, Aspect, AuthorRole, Polarity
from purlieu_knowledge.values.indicators import IndicatorValue

Judgement = Literal["positive", "negative", "mixed", "unknown"]
Basis = Literal["opinions", "figures", "both", "predicted", "none"]
Origin = Literal["social", "news"]

# What the positive and the negative authors say. "For" and "against" would read backwards beside "expensive".
_SIDES_BY_ASPECT = {
    "general": ("like it", "don't"),
    "safety": ("reassuring", "worried"),
    "price": ("say good value", "say dear"),
    "quiet": ("say quiet", "say noisy"),
    **dict.fromkeys(DESCRIPTIVE_ASPECTS, ("say it is", "say it isn't")),
}
_DEFAULT_SIDES = ("praise it", "criticise it")
_SINGULAR_VERBS = {"say": "says", "like": "likes", "don't": "doesn't", "praise": "praises", "criticise": "criticises"}

# A trend is significant with `_MIN_SIGNIFICANT_AUTHORS` authors, or with fewer if its z-score is extreme.
_MIN_SIGNIFICANT_AUTHORS = 12
_MIN_EXTREME_AUTHORS = 8
_MIN_EXTREME_Z_SCORE = 7


@dataclass(frozen=True)
class Verdict:
    """The assessment of one area on one aspect."""

    area: str
    aspect: Aspect
    verdict: Judgement = "unknown"
    basis: Basis = "none"
    score: float = 0.0
    """From -1 (the city's worst) to 1 (its best)."""
    low: float = -1.0
    """The lower bound of the 80% interval of `score`. `high` is the upper bound."""
    high: float = 1.0
    positive_count: int = 0
    """The number of distinct authors with a positive opinion. `negative_count` is counted likewise."""
    negative_count: int = 0
    author_counts_by_role: dict[AuthorRole, int] = field(default_factory=dict)
    """The values sum to `author_count`."""
    years: tuple[int, int] | None = None
    """The earliest and latest years of the opinions."""
    indicators: tuple[IndicatorValue, ...] = ()
    """The contributing indicator values, with the primary one first."""
    opinion_divergence: Literal["better", "worse"] | None = None
    """How the opinions compare with the indicators, if enough authors disagree with them."""
    missing_indicator: str | None = None
    """The name of the primary indicator, if the area has no value for it."""

    @property
    def author_count(self) -> int:
        return self.positive_count + self.negative_count

    @property
    def count_labels(self) -> tuple[str, str]:
        """The positive and negative counts, each with words that name its side: "5 say good value", "1 says dear"."""
        positive_side, negative_side = get_opinion_sides(self.aspect)
        return _format_author_count(self.positive_count, positive_side), _format_author_count(
            self.negative_count, negative_side
        )

    def to_dict(self) -> dict[str, Any]:
        """Serialise to the JSON object that docs/api.md describes."""
        return {
            "area": self.area,
            "aspect": self.aspect,
            "verdict": self.verdict,
            "basis": self.basis,
            "score": self.score,
            "low": self.low,
            "high": self.high,
            "positive": self.positive_count,
            "negative": self.negative_count,
            "speakers": dict(self.author_counts_by_role),
            "years": list(self.years) if self.years else None,
            "figures": [indicator.to_dict() for indicator in self.indicators],
            "felt": self.opinion_divergence,
            "missing": self.missing_indicator,
        }

    def to_summary_dict(self) -> dict[str, Any]:
        """Serialise only the fields that a client needs to render the verdict."""
        return {
            "aspect": self.aspect,
            "verdict": self.verdict,
            "basis": self.basis,
            "positive": self.positive_count,
            "negative": self.negative_count,
            "count_labels": list(self.count_labels),
        }


@dataclass(frozen=True)
class Profile:
    """The verdicts, indicator values and keywords of one area or borough."""

    area: str
    verdicts: Mapping[Aspect, Verdict]
    indicators: Mapping[str, IndicatorValue]
    author_count: int = 0
    """The number of distinct authors with an opinion on any aspect."""
    terms: tuple[str, ...] = ()
    """Terms that distinguish the area from the rest of the city."""


@dataclass(frozen=True)
class Trend:
    """A period in which the number of authors on a topic was far above or below its expected value.

    The topic is `term` if that is set, else `aspect` with `polarity` if those are set, else any mention of `area`.
    """

    area: str
    term: str | None
    aspect: Aspect | None
    polarity: Polarity | None
    first_month: datetime.date
    """The first day of the first month. `last_month` is also the first day of its month."""
    last_month: datetime.date
    author_count: int
    expected_count: float
    z_score: float
    """Negative for a decrease."""
    origin: Origin | None
    """The type of source in which an increase began. None unless a news source is loaded."""
    sentence_id: int | None
    """The id of a quotable example sentence."""

    @property
    def is_rising(self) -> bool:
        return self.z_score > 0

    @property
    def is_significant(self) -> bool:
        """Whether the trend is large enough to be unlikely by chance, given that thousands of topics are tested."""
        peak_count = max(self.author_count, self.expected_count)
        if peak_count >= _MIN_SIGNIFICANT_AUTHORS:
            return True
        return peak_count >= _MIN_EXTREME_AUTHORS and abs(self.z_score) >= _MIN_EXTREME_Z_SCORE


def get_opinion_sides(aspect: Aspect) -> tuple[str, str]:
    """Return the words that follow a count of positive authors, and those that follow a count of negative ones."""
    return _SIDES_BY_ASPECT.get(aspect, _DEFAULT_SIDES)


def _format_author_count(count: int, phrase: str) -> str:
    """Prefix `phrase` with `count`, and make its leading verb agree: "1 says quiet"."""
    if count == 1:
        verb, separator, complement = phrase.partition(" ")
        phrase = _SINGULAR_VERBS.get(verb, verb) + separator + complement
    return f"{count:,} {phrase}"
