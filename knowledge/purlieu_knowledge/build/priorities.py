"""The order of extraction, chosen so that every area has quotes early in a build."""

import string
from collections import Counter, defaultdict

from purlieu_knowledge.aspects import load_aspects
from purlieu_knowledge.geography.city import City
from purlieu_knowledge.values.documents import Document

MAX_FIRST_PASS_PRIORITY = 40
"""Documents with a priority value up to this are extracted before the next source is downloaded."""

_GEOTAG_PRIORITY_FACTOR = 4
_HOST_PRIORITY_FACTOR = 30
"""Hosts cover every area but have no vote on safety or price, so they must not delay the sources that do."""
_NO_AREA_PRIORITY = 10**9
_PUNCTUATION_TO_SPACES = bytes.maketrans(string.punctuation.encode(), b" " * len(string.punctuation))


class DocumentPrioritizer:
    """Schedules documents round-robin across areas: the first document of every area, then the second, and so on.

    Every document passes through it before extraction starts, so it matches names approximately, at a tenth of the
    gazetteer's cost.
    """

    def __init__(self, city: City) -> None:
        self._queue_lengths: Counter[tuple[str, str, bool]] = Counter()
        self._names_by_first_word: dict[bytes, list[tuple[bytes, str]]] = defaultdict(list)
        for area in city.areas:
            if area.is_common_word:
                continue
            for name in (area.short_name, *area.aliases):
                if words := _split_words(name):
                    self._names_by_first_word[words[0]].append((_join_words(words), area.name))
        # Safety is the most requested aspect and the rarest in text, so its documents have separate queues.
        safety = load_aspects(city)["safety"]
        self._safety_words = {word.encode() for word in (*safety.words, *safety.negative_words)}

    def assign_priority(self, document: Document) -> int:
        """Add `document` to the queues of its areas, and return its best position. Lower values are extracted first."""
        words = _split_words(f"{document.title or ''} {document.text}")
        text = _join_words(words)
        distinct_words = set(words)
        named_areas = {
            area
            for word in distinct_words & self._names_by_first_word.keys()
            for name, area in self._names_by_first_word[word]
            if name in text
        }
        if document.author_role == "host":
            queue_name, factor = "host", _HOST_PRIORITY_FACTOR
        else:
            queue_name, factor = "other" if distinct_words.isdisjoint(self._safety_words) else "safety", 1
        priorities = [factor * self._take_queue_position(area, queue_name, is_named=True) for area in named_areas]
        if document.area:
            position = self._take_queue_position(document.area, queue_name, is_named=False)
            priorities.append(factor * position * _GEOTAG_PRIORITY_FACTOR)
        return min(priorities, default=_NO_AREA_PRIORITY)

    def _take_queue_position(self, area: str, queue_name: str, *, is_named: bool) -> int:
        """Increment the length of the queue keyed by (`area`, `queue_name`, `is_named`), and return it.

        The new length is the 1-based position of the current document in that queue.
        """
        queue_key = (area, queue_name, is_named)
        self._queue_lengths[queue_key] += 1
        return self._queue_lengths[queue_key]


def _split_words(text: str) -> list[bytes]:
    return text.replace("’", "").encode().lower().translate(_PUNCTUATION_TO_SPACES, b"'").split()


def _join_words(words: list[bytes]) -> bytes:
    """Join `words` with a space at each end too, so that a substring test matches only whole words."""
    return b" %b " % b" ".join(words)
