"""Detect places other than the city's areas, so that opinions on them are not assigned to the context area."""

import re
from collections.abc import Iterable, Sequence
from itertools import chain

from purlieu_knowledge.extraction import patterns
from purlieu_knowledge.extraction.annotations import AnnotatedDocument, AnnotatedSentence, Mention
from purlieu_knowledge.extraction.entity_linking import MAX_WALKING_DISTANCE_KM
from purlieu_knowledge.extraction.lexicon import load_lexicon
from purlieu_knowledge.extraction.patterns import compile_left_context, compile_right_context
from purlieu_knowledge.geography.city import City
from purlieu_knowledge.geography.distance import compute_distance_km
from purlieu_knowledge.text import compile_phrases, tokenize_lowercase
from purlieu_models.sentiment.labels import Span

_CAPITALIZED_PHRASE = re.compile(r"\b[A-Z][\w'’]*(?:[ -][A-Z][\w'’]*){0,2}")
_PREDICATE_AFTER = compile_right_context(
    r"(?:,? (?:however|though|itself),?)?(?: (?:is|was|has|feels|felt|gets|seems|can be)(?:n['’]t)?|['’]s)"
)
# "Ashby's Deli is two minutes away" describes the author's area, although its subject is another name.
_PROXIMITY = compile_phrases(
    r"near\w*|close\w*|walk\w*|min(?:ute)?s?|blocks?|miles?|steps|away|across|opposite|next|corner|doors?\w*|"
    r"behind|located|situated|location|down the|up the|within|local|hotel|station|stop"
)
# The name of a street, park, school or business, which stands for the area that contains it.
_LOCAL_FEATURE_NAME = re.compile(
    r"^(?:The|St) |['’]s$|"
    r" (?:Road|Rd|Street|St|Lane|Avenue|Ave|Drive|Way|Close|Crescent|Terrace|Grove|Row|Walk|Parade|Broadway|Square|"
    r"Place|Corner|Estate|Park|Common|Gardens|Woods?|Fields?|Meadows?|Rec|Market|Centre|School|Primary|Academy|Arms)$"
)
_PLACE_OBJECT_BEFORE = compile_left_context(
    r"(?:in|around|to|from|avoid|try|prefer|like|love|than|and|or|but) (?:the )?"
)


class UnknownPlaceDetector:
    """The stage that sets `unknown_place_spans`: other cities, distant landmarks, and unknown names as subjects."""

    def __init__(self, city: City, external_place_names: Sequence[str]) -> None:
        self._gazetteer = city.gazetteer
        self._city_words = frozenset(tokenize_lowercase(" ".join((city.name, *city.aliases))))
        self._external_first_words = frozenset(tokenize_lowercase(name)[0] for name in external_place_names)
        alternatives = "|".join(map(re.escape, sorted(external_place_names, key=len, reverse=True)))
        self._external_place = re.compile(rf"\b(?:{alternatives})\b(?! (?-i:[A-Z][a-z]))", re.IGNORECASE)

    def __call__(self, batch: list[AnnotatedDocument]) -> list[AnnotatedDocument]:
        for annotated in batch:
            for sentence in annotated.sentences:
                if sentence.passed_prefilter:
                    spans = [mention.span for mention in sentence.mentions if self._is_distant(sentence, mention)]
                    sentence.unknown_place_spans = spans + self._find_out_of_gazetteer_places(sentence)
        return batch

    def has_unknown_place(self, sentence: AnnotatedSentence) -> bool:
        """Return whether `sentence` may mention a place that is not in the gazetteer."""
        if self._find_out_of_gazetteer_places(sentence):
            return True
        return any(
            _PLACE_OBJECT_BEFORE.search(sentence.text, 0, start) for start, _ in self._find_unknown_names(sentence)
        )

    def _is_distant(self, sentence: AnnotatedSentence, mention: Mention) -> bool:
        """Return whether `mention` is abroad, or is a grammatical subject beyond walking distance that is no area."""
        if mention.sense == "abroad":
            return True
        if mention.sense not in ("spot", "street") or mention.place.is_common_word:
            return False
        if sentence.text[mention.start : mention.end].lower().startswith("the "):
            return False
        if sentence.context_area:
            distance_km = compute_distance_km(mention.place, self._gazetteer[sentence.context_area])
            if distance_km <= MAX_WALKING_DISTANCE_KM:
                return False
        return bool(_PREDICATE_AFTER.match(sentence.text, mention.end))

    def _find_out_of_gazetteer_places(self, sentence: AnnotatedSentence) -> list[Span]:
        external_spans = self._find_external_places(sentence)
        subject_spans = [
            span
            for span in self._find_unknown_names(sentence)
            if _is_evaluated_subject(sentence.text, span)
            and not _overlaps_any(span, external_spans)
            and not (sentence.context_area and _LOCAL_FEATURE_NAME.search(sentence.text[slice(*span)]))
        ]
        return external_spans + subject_spans

    def _find_external_places(self, sentence: AnnotatedSentence) -> list[Span]:
        # The set lookup spares most sentences the large alternation.
        if self._external_first_words.isdisjoint(tokenize_lowercase(sentence.text)):
            return []
        return [
            match.span()
            for match in self._external_place.finditer(sentence.text)
            if not _is_linked(sentence, match.span()) and not patterns.STREET_AFTER.match(sentence.text, match.end())
        ]

    def _find_unknown_names(self, sentence: AnnotatedSentence) -> list[Span]:
        """Return the capitalised phrases that are not acronyms, common words, the city's name or linked mentions."""
        spans = []
        for match in _CAPITALIZED_PHRASE.finditer(sentence.text):
            if match[0].isupper():
                continue
            words = set(tokenize_lowercase(match[0].removesuffix("'s").removesuffix("’s")))
            if words <= load_lexicon("ordinary") or not words.isdisjoint(self._city_words):
                continue
            if not _is_linked(sentence, match.span()):
                spans.append(match.span())
        return spans


def _is_evaluated_subject(text: str, span: Span) -> bool:
    """Return whether the name at `span` is the subject of a predicate other than its distance from the author."""
    start, end = span
    return bool(
        _PREDICATE_AFTER.match(text, end)
        and not _PROXIMITY.search(text, end)
        and not text[:start].lower().endswith("the ")
        and not patterns.LOCATIVE_BEFORE.search(text, 0, start)
    )


def _is_linked(sentence: AnnotatedSentence, span: Span) -> bool:
    mention_spans = (mention.span for mention in sentence.mentions)
    return _overlaps_any(span, chain(mention_spans, *sentence.targets.values()))


def _overlaps_any(span: Span, other_spans: Iterable[Span]) -> bool:
    start, end = span
    return any(start < other_end and other_start < end for other_start, other_end in other_spans)
