"""Word-sense disambiguation: distinguish an area from the clubs, people, venues, streets and towns of the same name."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from purlieu_knowledge.extraction import patterns
from purlieu_knowledge.extraction.annotations import Sense
from purlieu_knowledge.extraction.lexicon import LEXICON_DIRECTORY
from purlieu_knowledge.extraction.patterns import compile_left_context, compile_right_context
from purlieu_knowledge.geography.city import City
from purlieu_knowledge.geography.gazetteer import NameMatch, normalize_name
from purlieu_knowledge.text import compile_phrases
from purlieu_knowledge.values.places import Place

EXTERNAL_PLACES_PATH = LEXICON_DIRECTORY / "external_places.txt"
_CONTEXT_WINDOW_CHARS = 48
_MIN_HEADLINE_WORDS = 4

# Rows of (sense, left context, right context). The first row with a matching pattern decides.
_SENSE_RULES: tuple[tuple[Sense, re.Pattern[str] | None, re.Pattern[str] | None], ...] = (
    ("station", None, patterns.STATION_AFTER),
    ("street", None, patterns.STREET_AFTER),
    ("venue", patterns.VENUE_BEFORE, patterns.VENUE_AFTER),
    ("government", None, patterns.AUTHORITY_AFTER),
    ("club", None, patterns.CLUB_AFTER),
    ("abroad", None, patterns.ABROAD_AFTER),
    ("person", patterns.PERSON_BEFORE, None),
    ("feature", None, patterns.FEATURE_AFTER),
    ("station", patterns.STATION_BEFORE, None),
)
_TOPIC_BY_SENSE: dict[Sense, re.Pattern[str]] = {
    "club": patterns.FOOTBALL_TOPIC,
    "government": patterns.POLITICS_TOPIC,
    "event": patterns.EVENT_TOPIC,
    "person": patterns.PERSON_TOPIC,
}
# Words that don't form a longer proper name with an adjacent area name, even when capitalised.
_NON_COMPOUND_WORDS = """
i i'm i’m i've i’ve a an the in at to of on by for from near and or but with is was has are we it my our this
north south east west northern southern eastern western northeast northwest southeast southwest nw ne sw se central
upper lower old greater downtown historic area neighborhood neighbourhood district town city centre center location
corridor home flat apartment proper section shopping nightlife living community circles
"""
# Common words that do form one when they precede it, as in "the Royal Ashby".
_VENUE_PREFIXES = frozenset({"royal", "national", "grand", "electric", "imperial", "new", "park"})
_CAPITALIZED_WORD_BEFORE = re.compile(r"[^\s.!?:\"“(*-] +([A-Z]\w*) $")
_CAPITALIZED_WORD_AFTER = re.compile(r" ([A-Z][a-z'’]+)")
_LIST_SEPARATOR = re.compile(r"\s*(?:,|/|&|,? ?\b(?:and|or)\b)\s*")


@dataclass(frozen=True)
class MentionContext:
    """A name as it is written, and a window of the sentence on each side."""

    sentence: str
    name: str
    left_context: str
    right_context: str
    gaps: tuple[str, ...]
    """The text between this name and each adjacent name."""

    @classmethod
    def from_match(cls, sentence: str, match: NameMatch, adjacent_matches: Sequence[NameMatch]) -> Self:
        start, end = match.start, match.end
        return cls(
            sentence=sentence,
            name=sentence[start:end],
            left_context=sentence[max(start - _CONTEXT_WINDOW_CHARS, 0) : start],
            right_context=sentence[end : end + _CONTEXT_WINDOW_CHARS],
            gaps=tuple(sentence[min(end, other.end) : max(start, other.start)] for other in adjacent_matches),
        )

    def matches_left(self, pattern: re.Pattern[str]) -> bool:
        """Return whether a `*_BEFORE` pattern matches immediately before the name."""
        return bool(pattern.search(self.left_context))

    def matches_right(self, pattern: re.Pattern[str]) -> bool:
        """Return whether an `*_AFTER` pattern matches immediately after the name."""
        return bool(pattern.match(self.right_context))

    @property
    def is_in_place_list(self) -> bool:
        return any(map(_LIST_SEPARATOR.fullmatch, self.gaps))


class SenseClassifier:
    """Classifies a name by its adjacent words, and then by the other senses that the city's namesakes.yml lists.

    Attributes:
        external_place_names: Well-known places that are not areas of the city, both distant and nearby.
    """

    def __init__(self, city: City, common_words: frozenset[str]) -> None:
        homonyms = city.load_namesakes()
        city_words = {word for name in (city.name, *city.aliases) for word in (name, *name.split())}
        distant_names = [name for name in _load_external_places() if name not in city_words]
        self.external_place_names = [*distant_names, *homonyms["outside"]]

        # The lookahead excludes local names such as "Oxford Street".
        distant_name = (
            rf"(?:{'|'.join(map(re.escape, distant_names))})\b"
            r"(?! (?:street|st\b|av|road|circus|square|(?-i:[A-Z][a-z])))"
        )
        self._distant_place_after = compile_right_context(rf"(?:,| in| and(?= tobago))? \(?{distant_name}")
        self._distant_place_before = compile_left_context(rf"{distant_name}['’]s ")
        self._distant_setting = re.compile(rf"\b(?:in|visit\w*) {distant_name}", re.IGNORECASE)
        self._local_setting = compile_phrases(rf"{re.escape(city.name)}|than|(?:un)?like|but|here")
        self._common_words = common_words
        self._non_compound_words = {*_NON_COMPOUND_WORDS.split(), *map(str.lower, city_words)}
        self._homonyms_by_sense = {sense: set(map(normalize_name, names)) for sense, names in homonyms.items()}

    def classify_sense(self, place: Place, context: MentionContext) -> Sense:
        """Return the sense in which the name of `place` is used in `context`."""
        if not place.has_profile:
            return "spot"
        if context.matches_left(patterns.URL_BEFORE) or self._is_common_word(place, context):
            return "word"
        if self._is_abroad(context):
            return "abroad"
        for sense, left_pattern, right_pattern in _SENSE_RULES:
            if right_pattern and context.matches_right(right_pattern):
                return sense
            if left_pattern and context.matches_left(left_pattern):
                return sense
        if self._is_in_compound_name(context):
            return "venue"
        if context.matches_left(patterns.LOCATIVE_BEFORE) or context.matches_right(patterns.AREA_AFTER):
            return "area"
        if context.matches_right(patterns.PERSON_AFTER):
            return "person"
        return self._classify_homonym(context) or "area"

    def _has_homonym(self, sense: Sense, context: MentionContext) -> bool:
        return normalize_name(context.name) in self._homonyms_by_sense[sense]

    def _is_common_word(self, place: Place, context: MentionContext) -> bool:
        """Return whether the match is a common word, as in "eggs and ham", instead of a name."""
        if context.is_in_place_list or context.matches_right(patterns.STATION_AFTER):
            return False
        if context.right_context.startswith(" area"):
            return False
        name_key = normalize_name(context.name)
        is_in_lexicon = " ".join(name_key).removeprefix("the ") in self._common_words
        if name_key == normalize_name(place.short_name):
            is_ambiguous = place.is_common_word
        else:
            # An alias may be a common noun that is too rare for the lexicon.
            has_article = name_key[0] == "the" or context.matches_left(patterns.INDEFINITE_ARTICLE_BEFORE)
            is_ambiguous = context.name.islower() and has_article
        return (is_in_lexicon or is_ambiguous) and not _has_proper_name_context(context, is_in_lexicon)

    def _is_abroad(self, context: MentionContext) -> bool:
        if context.matches_right(self._distant_place_after) or context.matches_left(self._distant_place_before):
            return True
        return bool(
            self._has_homonym("abroad", context)
            and self._distant_setting.search(context.sentence)
            and not self._local_setting.search(context.sentence)
        )

    def _is_in_compound_name(self, context: MentionContext) -> bool:
        """Return whether an adjacent capitalised word makes the name part of a longer one, as in "Ashby Ritzy"."""
        adjacent_words = []
        if next_match := _CAPITALIZED_WORD_AFTER.match(context.right_context):
            adjacent_words.append(next_match[1].lower())
        if previous_match := _CAPITALIZED_WORD_BEFORE.search(context.left_context):
            previous_word = previous_match[1].lower()
            if previous_word in _VENUE_PREFIXES or previous_word not in self._common_words:
                adjacent_words.append(previous_word)
        if " " in context.gaps or self._non_compound_words.issuperset(adjacent_words):
            return False
        return not _is_title_case(context.sentence)

    def _classify_homonym(self, context: MentionContext) -> Sense | None:
        """Return a sense from namesakes.yml that the syntax or the sentence's topic supports, if there is one."""
        has_article = context.matches_left(patterns.DEFINITE_ARTICLE_BEFORE)
        is_standalone = not context.is_in_place_list
        ends_phrase = context.matches_right(patterns.PHRASE_END_AFTER)
        if self._has_homonym("venue", context) and is_standalone and has_article and ends_phrase:
            return "venue"
        if self._has_homonym("person", context) and context.matches_right(patterns.OWNER_AFTER):
            return "person"
        if self._has_homonym("club", context) and is_standalone and context.matches_right(patterns.PLURAL_VERB_AFTER):
            return "club"
        if patterns.RESIDENCE_TOPIC.search(context.right_context):
            return None
        is_inanimate = has_article or context.matches_left(patterns.TRAVEL_BEFORE)
        for sense, topic in _TOPIC_BY_SENSE.items():
            if sense == "person" and is_inanimate:
                continue
            if self._has_homonym(sense, context) and topic.search(context.sentence):
                return sense
        return None


def _load_external_places() -> list[str]:
    return re.split(r", |\n", EXTERNAL_PLACES_PATH.read_text(encoding="utf-8").strip())


def _is_title_case(sentence: str) -> bool:
    """Return whether `sentence` is capitalised like a headline, in which case a capital doesn't indicate a name."""
    long_words = [word for word in sentence.split() if len(word) > 3]
    return len(long_words) >= _MIN_HEADLINE_WORDS and not any(word[0].islower() for word in long_words)


def _has_proper_name_context(context: MentionContext, is_in_lexicon: bool) -> bool:
    """Return whether an ambiguous word is used as a name.

    Less evidence is required if the word is capitalised, or is absent from the lexicon of common words.
    """
    is_lowercase = context.name.islower()
    ends_phrase = context.matches_right(patterns.PHRASE_END_AFTER)
    has_locative = context.matches_left(patterns.LOCATIVE_BEFORE)
    if ends_phrase and has_locative:
        return True
    if is_lowercase and is_in_lexicon:
        return False
    has_determiner = context.matches_left(patterns.DETERMINER_BEFORE)
    if context.matches_right(patterns.PRESENT_VERB_AFTER) and not has_determiner:
        return True
    has_travel_preposition = context.matches_left(patterns.TRAVEL_BEFORE)
    if is_lowercase:
        return ends_phrase and has_travel_preposition
    if has_locative or has_travel_preposition or context.matches_right(patterns.AREA_AFTER):
        return True
    if is_in_lexicon or has_determiner:
        return False
    # The first word of a sentence is capitalised regardless.
    return bool(context.left_context.strip()) or ends_phrase
