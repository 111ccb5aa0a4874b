"""Detect and store trends in the terms, opinions and mentions of each area."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache

from purlieu_knowledge.geography.city import City
from purlieu_knowledge.geography.gazetteer import mask_places
from purlieu_knowledge.protected_groups import mentions_protected_group
from purlieu_knowledge.quotes.scoring import compute_quality_score
from purlieu_knowledge.quotes.usefulness import LODGING_TERMS, is_informative
from purlieu_knowledge.store.opinions import SentenceRecord, stream_dated_sentences
from purlieu_knowledge.store.step_cache import StepCache
from purlieu_knowledge.store.store import Store
from purlieu_knowledge.store.trends import list_news_sources, replace_area_trends, replace_city_trends
from purlieu_knowledge.text import lemmatize_text
from purlieu_knowledge.trends.monthly_counts import MonthlyCounts, SourceMonth, TrendKey, decode_month
from purlieu_knowledge.values.profiles import Origin, Trend
from purlieu_models.burst_detection import WARM_UP_PERIODS, Burst

# An area with much text has thousands of trends over the years, and an answer shows only the latest few.
_MAX_STORED_TRENDS_PER_CATEGORY = 15
_MIN_TERM_LENGTH = 3
# Frequent in any text about places, so never a topic.
_DOMAIN_STOP_WORDS = """
area neighbourhood neighborhood place location street walk minute min close near nearby good great nice lovely bad best
just really quite like lot thing time day week month year new big little people way easy right away going got get come
love feel think know say want need make live living local city town
"""

type _KeyedSentence = tuple[SentenceRecord, list[TrendKey]]

# Saves memory by sharing one object among all occurrences of a key.
_intern_key = lru_cache(maxsize=20_000)(TrendKey)


@dataclass(frozen=True)
class DetectionResult:
    trends: list[Trend]
    tested_key_count: int


def refresh_trends(city: City, store: Store, version: str) -> None:
    """Rewrite the term and opinion trends of each area whose text or `version` changed, and all mention trends."""
    news_sources = list_news_sources(store)
    has_news = bool(news_sources)
    step_cache = StepCache(city, store, "trends", f"{version} {news_sources}")
    for area in step_cache.stale_places:
        sentences = list(stream_dated_sentences(store, area))
        detection = detect_area_trends(
            city, sentences, has_news=has_news, max_per_category=_MAX_STORED_TRENDS_PER_CATEGORY
        )
        result = {
            "latest": max((sentence.date.isoformat() for sentence in sentences), default=None),
            "naming": list(count_named_mentions(sentences).items()),
        }
        with step_cache.begin_save(area, result) as connection:
            replace_area_trends(connection, area, detection.trends)

    latest_dates = {}
    mention_counts = {}
    for area, cached_result in step_cache.load_results().items():
        if cached_result["latest"]:
            latest_dates[area] = cached_result["latest"]
            mention_counts[area] = Counter({SourceMonth(*key): count for key, count in cached_result["naming"]})
    mention_trends = detect_mention_trends(mention_counts, has_news=has_news).trends
    replace_city_trends(store, list(latest_dates), mention_trends, latest_dates)


def detect_area_trends(
    city: City, sentences: Sequence[SentenceRecord], *, has_news: bool, max_per_category: int | None = None
) -> DetectionResult:
    """Detect trends in one area's terms and opinions, relative to all of its text.

    Args:
        city: The city whose place names are excluded from terms.
        sentences: The dated sentences about the area.
        has_news: Whether the store has a news source. Without one, a trend has no origin.
        max_per_category: The number of most recent trends to keep in each category, or None to keep all.
    """
    keyed_sentences = [(sentence, _extract_trend_keys(city, sentence)) for sentence in sentences]
    detection = _detect_trends(MonthlyCounts.from_sentences(keyed_sentences), has_news=has_news)
    trends = _select_recent_trends(detection.trends, max_per_category)
    return replace(detection, trends=_attach_examples(city, trends, keyed_sentences))


def count_named_mentions(sentences: Iterable[SentenceRecord]) -> Counter[SourceMonth]:
    """Count the authors in each source and month who refer to the area by name."""
    return MonthlyCounts.from_sentences((sentence, ()) for sentence in sentences if sentence.named).total_author_counts


def detect_mention_trends(counts_by_area: Mapping[str, Counter[SourceMonth]], *, has_news: bool) -> DetectionResult:
    """Detect trends in each area's share of all mentions, from the results of `count_named_mentions`."""
    volume = Counter[SourceMonth]()
    for counts in counts_by_area.values():
        volume.update(counts)
    counts_by_key = {TrendKey(area): counts for area, counts in counts_by_area.items()}
    return _detect_trends(MonthlyCounts(volume, counts_by_key), has_news=has_news)


def get_trend_key(trend: Trend) -> TrendKey:
    return TrendKey(trend.area, trend.term, trend.aspect, trend.polarity)


def _extract_trend_keys(city: City, sentence: SentenceRecord) -> list[TrendKey]:
    terms = _extract_terms(city, sentence.text) if sentence.quotable else ()
    term_keys = [_intern_key(sentence.area, term) for term in terms]
    opinion_keys = [_intern_key(sentence.area, None, aspect, polarity) for aspect, polarity in sentence.opinions]
    return term_keys + opinion_keys


def _extract_terms(city: City, text: str) -> set[str]:
    """Return the lemmas of the content words in `text`, or none if it mentions a protected group."""
    if mentions_protected_group(text):
        return set()
    masked_text = LODGING_TERMS.sub(" ", mask_places(city.gazetteer, text))
    lemmas = set(lemmatize_text(masked_text)) - _load_stop_words()
    # The suffixes are a cheap filter for adverbs and participles.
    return {
        lemma
        for lemma in lemmas
        if len(lemma) >= _MIN_TERM_LENGTH and lemma.isalpha() and not lemma.endswith(("ly", "ed"))
    }


@cache
def _load_stop_words() -> frozenset[str]:
    from spacy.lang.en.stop_words import STOP_WORDS

    return frozenset(lemmatize_text(" ".join((*STOP_WORDS, _DOMAIN_STOP_WORDS))))


def _detect_trends(counts: MonthlyCounts, *, has_news: bool) -> DetectionResult:
    """Convert bursts to trends. A rise in the news is merged with a burst in social text that follows it."""
    social_bursts = list(counts.detect_bursts(is_news=False))
    news_bursts = list(counts.detect_bursts(is_news=True))
    trends = []
    for key, burst in social_bursts:
        origin: Origin | None = None
        if has_news and burst.z_score > 0:
            follows_news = any(key == news_key and _is_preceding_rise(news, burst) for news_key, news in news_bursts)
            origin = "news" if follows_news else "social"
        trends.append(_build_trend(key, burst, origin))
    for key, burst in news_bursts:
        is_merged = any(key == social_key and _is_preceding_rise(burst, social) for social_key, social in social_bursts)
        if burst.z_score > 0 and not is_merged:
            trends.append(_build_trend(key, burst, "news"))
    return DetectionResult(trends, tested_key_count=len(counts.list_testable_keys()))


def _is_preceding_rise(earlier: Burst, later: Burst) -> bool:
    """Return whether `earlier` is a rise that starts no later than `later`, and ends at most a warm-up before it."""
    gap_months = later.first_period - earlier.last_period
    return earlier.z_score > 0 and earlier.first_period <= later.first_period and gap_months <= WARM_UP_PERIODS


def _build_trend(key: TrendKey, burst: Burst, origin: Origin | None) -> Trend:
    return Trend(
        area=key.area,
        term=key.term,
        aspect=key.aspect,
        polarity=key.polarity,
        first_month=decode_month(burst.first_period),
        last_month=decode_month(burst.last_period),
        author_count=burst.observed_count,
        expected_count=round(burst.expected_count, 1),
        z_score=round(burst.z_score, 1),
        origin=origin,
        sentence_id=None,
    )


def _select_recent_trends(trends: Iterable[Trend], max_per_category: int | None) -> list[Trend]:
    """Keep the most recent trends in each category: term or opinion, and significant or not.

    Separate limits prevent the frequent categories from displacing the rare ones.
    """
    # The repr breaks ties deterministically.
    newest_first = sorted(trends, key=lambda trend: (trend.last_month, abs(trend.z_score), repr(trend)), reverse=True)
    trends_by_category = defaultdict(list)
    for trend in newest_first:
        trends_by_category[bool(trend.term), trend.is_significant].append(trend)
    return [trend for category in trends_by_category.values() for trend in category[:max_per_category]]


def _attach_examples(city: City, trends: Sequence[Trend], keyed_sentences: Iterable[_KeyedSentence]) -> list[Trend]:
    """Set `sentence_id` on each rising trend that has a quotable sentence."""
    if not trends:
        return []
    candidates: dict[TrendKey, list[SentenceRecord]] = {get_trend_key(trend): [] for trend in trends}
    for sentence, keys in keyed_sentences:
        trend_keys = candidates.keys() & keys
        if trend_keys and sentence.quotable and is_informative(city, sentence.text, sentence.author_role):
            for key in trend_keys:
                candidates[key].append(sentence)
    return [replace(trend, sentence_id=_select_example(trend, candidates[get_trend_key(trend)])) for trend in trends]


def _select_example(trend: Trend, candidates: Iterable[SentenceRecord]) -> int | None:
    """Return the id of the highest-quality candidate dated within `trend`, or None if there is none or it is a fall."""
    if not trend.is_rising:
        return None
    best = max(
        (sentence for sentence in candidates if trend.first_month <= sentence.date.replace(day=1) <= trend.last_month),
        key=compute_quality_score,
        default=None,
    )
    return best.sentence_id if best else None
