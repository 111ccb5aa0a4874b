"""Find each area's highlights: the named places that many authors associate with it, and few with distant areas.

No list of venues or of their positions is needed, because the areas whose authors use a name locate it.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np

from purlieu_knowledge.geography.city import City
from purlieu_knowledge.geography.distance import compute_distance_km
from purlieu_knowledge.geography.gazetteer import normalize_name
from purlieu_knowledge.quotes.eligibility import TRANSIT_JOURNEY
from purlieu_knowledge.quotes.names import find_venue_names
from purlieu_knowledge.quotes.scoring import compute_quality_score
from purlieu_knowledge.quotes.usefulness import has_content_words, is_informative
from purlieu_knowledge.quotes.vocabulary import load_word_list
from purlieu_knowledge.store.metadata import HIGHLIGHTS
from purlieu_knowledge.store.opinions import SentenceRecord, stream_area_sentences
from purlieu_knowledge.store.step_cache import StepCache
from purlieu_knowledge.store.store import Store
from purlieu_knowledge.text import lemmatize_text, lemmatize_word

_MAX_HIGHLIGHTS = 10
_MAX_SENTENCES_PER_NAME = 4
_MIN_CACHED_AUTHORS = 2
_MIN_AUTHORS = 3
_MIN_CONTENT_WORDS = 4
_MIN_RATE = 0.03
# Added to each source's author count, so that a source with few authors cannot give a high rate.
_PRIOR_AUTHOR_COUNT = 10
_LOCAL_RADIUS_KM = 2.5
_MIN_LOCAL_SHARE = 0.3
_MIN_PEAK_RATE_RATIO = 0.3
_OWN_NAME_FACTOR = 1.5
_NAME_LIST_PENALTY = 0.15


class NameUsage(NamedTuple):
    """How one area's authors use a name. The step cache and the `HIGHLIGHTS` value store the fields by position.

    Attributes:
        rate: The sum, over sources, of the share of the area's authors who use the name.
        sentence_ids: The best sentences to quote, in descending order of quality.
    """

    key: str
    name: str
    author_count: int
    rate: float
    sentence_ids: list[int]


def refresh_highlights(city: City, store: Store, version: str) -> None:
    """Recount the names in each area whose text or `version` changed, and rewrite every area's highlights."""
    cache = StepCache(city, store, "names", version)
    for place in cache.stale_places:
        is_area = city.gazetteer[place].kind == "area"
        cache.save_result(place, count_names(city, list(stream_area_sentences(store, place))) if is_area else [])
    usages_by_area = {area: list(map(NameUsage._make, rows)) for area, rows in cache.load_results().items() if rows}
    highlights: dict[str, list[Any]] = dict(select_highlights(city, usages_by_area))
    store.set_metadata(HIGHLIGHTS, highlights)


def count_names(city: City, sentences: Sequence[SentenceRecord]) -> list[NameUsage]:
    """Return the usage of each name in one area's `sentences`. A text that several authors repeat counts once."""
    source_sizes = Counter(source for source, _ in {(sentence.source, sentence.author) for sentence in sentences})
    sorted_sentences = sorted(sentences, key=lambda sentence: (sentence.text, sentence.author))
    distinct_sentences = {sentence.text: sentence for sentence in sorted_sentences if sentence.quotable}
    sentences_by_key: dict[str, list[SentenceRecord]] = defaultdict(list)
    spellings_by_key: dict[str, Counter[str]] = defaultdict(Counter)
    name_counts: dict[int, int] = {}
    for sentence in distinct_sentences.values():
        names = dict(find_venue_names(city, sentence.text))
        name_counts[sentence.sentence_id] = len(names)
        for key, spelling in names.items():
            sentences_by_key[key].append(sentence)
            spellings_by_key[key][spelling] += 1

    def compute_sort_key(sentence: SentenceRecord) -> float:
        # A list of names says less about each than a sentence on one of them.
        return _NAME_LIST_PENALTY * name_counts[sentence.sentence_id] - compute_quality_score(sentence)

    containing_keys = _index_containing_keys(sentences_by_key)
    usages = []
    for key in sorted(sentences_by_key):
        key_sentences = [sentence for other_key in containing_keys[key] for sentence in sentences_by_key[other_key]]
        authors = {(sentence.source, sentence.author) for sentence in key_sentences}
        if len(authors) < _MIN_CACHED_AUTHORS:
            continue
        rate = sum(1 / (source_sizes[source] + _PRIOR_AUTHOR_COUNT) for source, _ in sorted(authors))
        quotable = [sentence for sentence in key_sentences if rate >= _MIN_RATE and _is_descriptive(city, sentence)]
        best_ids = [item.sentence_id for item in sorted(quotable, key=compute_sort_key)[:_MAX_SENTENCES_PER_NAME]]
        spellings = sum((spellings_by_key[other_key] for other_key in containing_keys[key]), Counter[str]())
        name = max(spellings, key=lambda spelling: (spellings[spelling], len(spelling), spelling))
        usages.append(NameUsage(key, name, len(authors), round(rate, 4), best_ids))
    return usages


def _is_descriptive(city: City, sentence: SentenceRecord) -> bool:
    """Return whether `sentence` is a complete statement on a local place. It needs no opinion."""
    text = sentence.text
    return (
        text.endswith((".", "!"))
        and not TRANSIT_JOURNEY.search(text)
        and has_content_words(city, text, _MIN_CONTENT_WORDS)
        and is_informative(city, text, sentence.author_role)
    )


def _index_containing_keys(keys: Iterable[str]) -> dict[str, list[str]]:
    """Map each phrase to the keys that contain it, so that "Elm Road Market" also counts as "Elm Road"."""
    containing_keys = defaultdict(list)
    for key in keys:
        words = key.split()
        phrases = {
            " ".join(words[start:end]) for start, end in combinations(range(len(words) + 1), 2) if end - start > 1
        }
        for phrase in phrases | {key}:
            containing_keys[phrase].append(key)
    return containing_keys


def select_highlights(city: City, usages_by_area: Mapping[str, Sequence[NameUsage]]) -> dict[str, list[NameUsage]]:
    """Return the names that are frequent in each area and concentrated around it, best first."""
    area_indices = {area.name: index for index, area in enumerate(city.areas)}
    rates_by_key: dict[str, dict[int, float]] = defaultdict(dict)
    for area, usages in usages_by_area.items():
        for usage in usages:
            rates_by_key[usage.key][area_indices[area]] = usage.rate

    highlights = {}
    for area, usages in usages_by_area.items():
        place = city.gazetteer[area]
        is_local = city.compute_area_distances_km(place.latitude, place.longitude) <= _LOCAL_RADIUS_KM
        scored_usages = [
            (_score_usage(city, area, usage, rates_by_key[usage.key], is_local), usage)
            for usage in usages
            if usage.author_count >= _MIN_AUTHORS and usage.sentence_ids
        ]
        ranked_usages = [usage for score, usage in sorted(scored_usages, key=lambda item: -item[0]) if score]
        if selected_usages := _remove_variants(city, ranked_usages)[:_MAX_HIGHLIGHTS]:
            highlights[area] = selected_usages
    return highlights


def _score_usage(city: City, area: str, usage: NameUsage, rates: Mapping[int, float], is_local: np.ndarray) -> float:
    """Return the strength of a name's association with `area`, or 0 if the name belongs elsewhere or everywhere.

    Args:
        rates: The name's rate by area index.
        is_local: Whether each area is within `_LOCAL_RADIUS_KM` of `area`.
    """
    place = city.gazetteer[area]
    known_places = city.gazetteer.lookup(usage.name)
    if place in known_places and usage.name == place.short_name:
        return 0
    if known_places and min(compute_distance_km(place, known) for known in known_places) > _LOCAL_RADIUS_KM:
        return 0
    local_share = sum(rate for index, rate in rates.items() if is_local[index]) / sum(rates.values())
    peak_ratio = usage.rate / max(rates.values())
    has_area_name = place.short_name in usage.name
    # A famous park is named far beyond the area that it is named after.
    if (local_share < _MIN_LOCAL_SHARE and not has_area_name) or peak_ratio < _MIN_PEAK_RATE_RATIO:
        return 0
    return usage.rate * peak_ratio * local_share**0.5 * (_OWN_NAME_FACTOR if has_area_name else 1)


def _remove_variants(city: City, usages: Iterable[NameUsage]) -> list[NameUsage]:
    """Keep the first of several names for one place, such as "Elm Road", "Elm Market" and "Elm Road Market"."""
    selected: list[tuple[NameUsage, set[str], list[str]]] = []
    for usage in usages:
        words = set(map(lemmatize_word, normalize_name(usage.name)))
        stem = [lemma for lemma in lemmatize_text(usage.name) if lemma not in load_word_list("venue_heads")]
        # "Ashby Park" and "Ashby Market" are different places, though both are named after the area.
        is_distinctive = bool(stem) and not any(place.has_profile for place in city.gazetteer.lookup(" ".join(stem)))
        if not any(
            words <= other_words or other_words <= words or (is_distinctive and stem == other_stem)
            for _, other_words, other_stem in selected
        ):
            selected.append((usage, words, stem))
    return [usage for usage, _, _ in selected]
