"""Score a sentence's usefulness as a quote for someone who is choosing where to live."""

import datetime
import math
import re
from typing import Protocol

from purlieu_knowledge.quotes.usefulness import find_content_words
from purlieu_knowledge.quotes.vocabulary import load_word_list
from purlieu_knowledge.text import lemmatize_text
from purlieu_knowledge.values.documents import AuthorRole

# Residents have the most experience of an area, and hosts have a commercial interest in it.
_ROLE_BONUSES: dict[AuthorRole, float] = {"resident": 1.8, "guide": 1.0, "unknown": 0.8, "visitor": 0.3, "host": 0.0}
_INGESTED_SOURCE_BONUS = 2.0
# `build --live` ingests listings and travel guides, which are not an operator's own text.
_THIRD_PARTY_ROLES = ("host", "guide")
_RECENCY_WEIGHT = 1.6
_RECENCY_HALF_LIFE_YEARS = 6
_NAMED_AREA_BONUS = 0.5
_CONTENT_WORD_BONUS = 0.1
_MAX_REWARDED_CONTENT_WORDS = 8
_ADVERTISING_WORD_PENALTY = 0.25
_CONTEXT_DEPENDENCE_PENALTY = 0.5
_MIN_UNPENALIZED_CHARS = 35
_MAX_UNPENALIZED_CHARS = 181
_MISSING_CHARS_PER_POINT = 25
_EXCESS_CHARS_PER_POINT = 100

_CONTEXT_DEPENDENT_START = re.compile(
    r"\W*(and|but|so|also|plus|however|which|that|these|they|he|she|or|though|second\w*|third\w*|otherwise)\b",
    re.IGNORECASE,
)


class ScorableSentence(Protocol):
    """The attributes that `SentenceRecord` and `QuoteCandidate` share."""

    @property
    def text(self) -> str: ...
    @property
    def author_role(self) -> AuthorRole: ...
    @property
    def date(self) -> datetime.date | None: ...
    @property
    def named(self) -> bool: ...
    @property
    def is_ingested(self) -> bool: ...


def compute_quality_score(sentence: ScorableSentence) -> float:
    """Return a score that is highest for a resident's recent, specific sentence in the operator's own source."""
    text = sentence.text
    is_operators_text = sentence.is_ingested and sentence.author_role not in _THIRD_PARTY_ROLES
    return (
        _ROLE_BONUSES[sentence.author_role]
        + _INGESTED_SOURCE_BONUS * is_operators_text
        + _RECENCY_WEIGHT * _compute_recency(sentence.date)
        + _NAMED_AREA_BONUS * sentence.named
        + _CONTENT_WORD_BONUS * min(len(find_content_words(text)), _MAX_REWARDED_CONTENT_WORDS)
        - _ADVERTISING_WORD_PENALTY * len(load_word_list("advertising").intersection(lemmatize_text(text)))
        - _CONTEXT_DEPENDENCE_PENALTY * bool(_CONTEXT_DEPENDENT_START.match(text))
        - _compute_length_penalty(len(text))
    )


def _compute_recency(date: datetime.date | None) -> float:
    """Return a value in [0, 1] that decays exponentially with the age of `date`."""
    # Measure from the end of the year, so that scores computed on different days of it are comparable.
    year_end = datetime.date(datetime.date.today().year, 12, 31)
    age_years = (year_end - date).days / 365 if date else math.inf
    return 0.5 ** (max(age_years, 0) / _RECENCY_HALF_LIFE_YEARS)


def _compute_length_penalty(char_count: int) -> float:
    missing_chars = max(_MIN_UNPENALIZED_CHARS - char_count, 0)
    excess_chars = max(char_count - _MAX_UNPENALIZED_CHARS, 0)
    return missing_chars / _MISSING_CHARS_PER_POINT + excess_chars / _EXCESS_CHARS_PER_POINT
