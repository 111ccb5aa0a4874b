"""Resolve "here", "the area", "it" and "there" to an area, from the geotag or from earlier mentions."""

import re

from purlieu_knowledge.extraction.annotations import AnnotatedDocument, AnnotatedSentence, Mention
from purlieu_knowledge.extraction.entity_linking import MAX_WALKING_DISTANCE_KM, EntityLinker
from purlieu_knowledge.extraction.patterns import AREA_NOUNS, compile_left_context, compile_right_context
from purlieu_knowledge.extraction.sentences import MAX_SENTENCE_CHARS
from purlieu_knowledge.extraction.unknown_places import UnknownPlaceDetector
from purlieu_knowledge.geography.city import City
from purlieu_knowledge.geography.distance import compute_distance_km
from purlieu_knowledge.text import NEGATED_VERB, compile_phrases
from purlieu_knowledge.values.documents import Document
from purlieu_knowledge.values.places import Place

_MAX_ANTECEDENT_AGE = 3
"""The number of sentences for which a mention remains the antecedent, if none of them refers back to it."""
_TOPIC_PREFIX_CHARS = 16
_TOPIC_SUFFIX_CHARS = 48
"""A name can be a sentence's topic only if it is within one of these two distances of the start or the end."""

_ADJACENCY_BEFORE = compile_left_context(r"(?:around|round|behind|outside|near|by|next to) (?:the )?")
_TOPIC_BEFORE = re.compile(
    r"(?:^\W*(?:(?:so|well|and|but|also|is|what about|thoughts on|how(?:['’]s| is)|what(?:['’]s| is)|how \w+ is),? )?|"
    r"\b(?:(?:liv(?:e|ed|es|ing)|grew up|been|based)(?: \w+){0,3} (?:in|around)|mov(?:e|ed|ing)(?: \w+)? to|"
    r"love|like|hate|avoid|try|recommend|consider(?:ing)?|suggest|check out|look at|second|know) )$",
    re.IGNORECASE,
)
_TOPIC_AFTER = re.compile(
    r"\s*(?:$|[^\w\s]|(?:is|was|has|for|since|now|and|but|a|an|like|safe|good|any|as|at|last|in|\d+)\b)", re.IGNORECASE
)
# The last group that matches captures the pronoun. The lookaheads exclude expletive "it" and "there".
_PRONOUN = re.compile(
    r"(?:^\W*(?:(?:and|but|so|honestly|overall|now|yes|yeah|no|I (?:think|find|found)),? )?|"
    r"\b(?:love|loved|hate|hated) )(it)(?=['’]?s\b| (?:is|was|has|feels|felt|gets|can|used)(?:n['’]t)?\b|[.!]*$)"
    r"(?![^.]*\b(?:to \w+ (?:a|the|that)|that|when|if)\b)|"
    r"\b(?:liv(?:e|ed|ing)|safe|unsafe|mugged|robbed|a?round|it) (t?here)\b(?! (?:is|are|was|were)\b|['’]s)|"
    r"\b(?:nightlife|food|rents?|prices|crime|pubs|bars|shops|restaurants|schools|parks|streets) (t?here)\b",
    re.IGNORECASE,
)
_NOMINAL_ANAPHOR = re.compile(
    r"\b(?:the|that|this) (?:\w+ )?(?:area|neighbou?rhood|part of town)\b(?! (?:around|near|by|of|between|where|I)\b)|"
    r"^\W*(?:an? )?(?:very |really )?(?:(?:nice|great|good|lovely|safe|quiet|rough|bad|fun|cool),? ){1,2}"
    r"(?:area|neighbou?rhood)\b|\bnearby\b",
    re.IGNORECASE,
)

_LOCATION_STATEMENT_BEFORE = compile_left_context(
    r"(?:(?:located|situated|nestled|set|based|positioned|location|hotel|hostel|flat|apartment|house|home|is|are|"
    r"street|road|square|area|neighbou?rhood|spot),? (?:right |just )?in|(?:part|area|corner) of) "
    r"(?:the (?:very )?(?:heart|middle|cent(?:re|er)) of )?(?:the )?(?:\w+(?:ful|ic|ing|ly|y|ant|ble) )?"
)
_AREA_DEFINITION_AFTER = compile_right_context(rf" is (?:\S+ ){{1,4}}(?:{AREA_NOUNS})")
# Negation, comparison, reported speech, distance or a subordinate clause before the name.
_LOCATION_QUALIFIER = compile_phrases(
    rf"{NEGATED_VERB}|instead|rather|than|unlike|compared?|if|claims?|says|advertised|walk|minutes?|mins?|near|close|"
    r"from|which|who|that|but"
)
_OTHER_STAY = compile_phrases(r"(?:an)?other|sister|previous(?:ly)?|usually|normally|last|next time|moved")


def is_guest_review(document: Document) -> bool:
    """Return whether `document` is a visitor's review of accommodation at its geotag."""
    return document.author_role == "visitor" and bool(document.area)


class CoreferenceResolver:
    """The stage that sets each sentence's `context_area`, and adds the pronouns that refer to an area to `targets`."""

    def __init__(self, city: City, linker: EntityLinker, unknown_place_detector: UnknownPlaceDetector) -> None:
        self._gazetteer = city.gazetteer
        self._linker = linker
        self._unknown_place_detector = unknown_place_detector

    def __call__(self, batch: list[AnnotatedDocument]) -> list[AnnotatedDocument]:
        for annotated in batch:
            document = annotated.document
            for sentence in annotated.sentences:
                sentence.is_guest_review = is_guest_review(document)
            title = None
            if document.area:
                _apply_geotag(annotated.sentences, self._gazetteer[document.area])
            elif document.title:
                title = AnnotatedSentence(start=0, text=document.title[:MAX_SENTENCE_CHARS])
                title.mentions = self._linker.link_mentions(title.text)
            self._resolve_anaphors(annotated.sentences, title)
        return batch

    def _resolve_anaphors(self, sentences: list[AnnotatedSentence], title: AnnotatedSentence | None) -> None:
        """Resolve pronouns and "the area" to the most recent unambiguous mention, starting with the one in `title`."""
        antecedent = self._find_antecedent(title) if title else None
        # A pronoun resolves only to the topic of the previous sentence.
        is_in_focus = bool(title and antecedent and _is_topic(title, antecedent))
        antecedent_age = 0
        for sentence in sentences:
            antecedent_age += 1
            if sentence.mentions and any(mention.refers_to_area for mention in sentence.mentions):
                antecedent = self._find_antecedent(sentence)
                antecedent_age = 0
                is_in_focus = bool(antecedent and _is_topic(sentence, antecedent))
                if antecedent and not sentence.context_area and _is_context_area(sentence, antecedent, is_in_focus):
                    sentence.context_area = antecedent.place.name
            elif antecedent and (antecedent_age > _MAX_ANTECEDENT_AGE or self._mentions_other_place(sentence)):
                antecedent = None
            elif antecedent:
                is_in_focus = is_in_focus and _resolve_pronoun(sentence, antecedent.place.name)
                has_nominal_anaphor = _resolve_nominal_anaphor(sentence, antecedent.place.name)
                if is_in_focus or has_nominal_anaphor:
                    antecedent_age = 0

    def _find_antecedent(self, sentence: AnnotatedSentence) -> Mention | None:
        """Return the first mention of an area, if `sentence` mentions exactly one area and no other place."""
        mentions = [mention for mention in sentence.mentions if mention.refers_to_area]
        if len({mention.place for mention in mentions}) != 1 or self._mentions_other_place(sentence):
            return None
        return mentions[0]

    def _mentions_other_place(self, sentence: AnnotatedSentence) -> bool:
        if any(mention.sense == "spot" for mention in sentence.mentions):
            return True
        return self._unknown_place_detector.has_unknown_place(sentence)


def _resolve_pronoun(sentence: AnnotatedSentence, area: str) -> bool:
    """Make the first referential pronoun in `sentence` a target for `area`, and return whether there is one."""
    match = _PRONOUN.search(sentence.text)
    if match:
        sentence.targets[area] = [match.span(match.lastindex or 0)]
    return bool(match)


def _resolve_nominal_anaphor(sentence: AnnotatedSentence, area: str) -> bool:
    """Set an unset `context_area` to `area` if `sentence` says "the area" or similar, and return whether it was set."""
    if sentence.context_area or not _NOMINAL_ANAPHOR.search(sentence.text):
        return False
    sentence.context_area = area
    return True


def _is_topic(sentence: AnnotatedSentence, mention: Mention) -> bool:
    return bool(
        mention.sense == "area"
        and _TOPIC_BEFORE.search(sentence.text, 0, mention.start)
        and _TOPIC_AFTER.match(sentence.text, mention.end)
        and (mention.start < _TOPIC_PREFIX_CHARS or len(sentence.text) - mention.end < _TOPIC_SUFFIX_CHARS)
    )


def _is_context_area(sentence: AnnotatedSentence, mention: Mention, is_topic: bool) -> bool:
    """Return whether `mention` is the context area of its own sentence, in a document with no geotag."""
    if mention.sense == "station":
        return bool(_ADJACENCY_BEFORE.search(sentence.text, 0, mention.start))
    return is_topic and bool(_NOMINAL_ANAPHOR.search(sentence.text, mention.end))


def _apply_geotag(sentences: list[AnnotatedSentence], geotag: Place) -> None:
    """Set every sentence's `context_area` in a geotagged document.

    A geotag may be only a postcode's centroid, so a location that the text states takes precedence: always in its
    own sentence, and in the whole document if it is the only stated location near `geotag`.
    """
    stated_locations = [
        [mention for mention in sentence.mentions if _is_stated_location(sentence, mention)] for sentence in sentences
    ]
    nearby_areas = {
        mention.place
        for sentence, mentions in zip(sentences, stated_locations, strict=True)
        for mention in mentions
        if not _OTHER_STAY.search(sentence.text, 0, mention.start) and _is_near_geotag(mention.place, geotag)
    }
    document_area = nearby_areas.pop() if len(nearby_areas) == 1 else geotag
    for sentence, mentions in zip(sentences, stated_locations, strict=True):
        sentence.context_area = mentions[0].place.name if len(mentions) == 1 else document_area.name


def _is_near_geotag(area: Place, geotag: Place) -> bool:
    return compute_distance_km(area, geotag) <= MAX_WALKING_DISTANCE_KM or area.borough == geotag.name


def _is_stated_location(sentence: AnnotatedSentence, mention: Mention) -> bool:
    """Return whether `sentence` states that the author's accommodation is in the area of `mention`."""
    text = sentence.text
    if mention.sense != "area" or mention.place.kind != "area" or _LOCATION_QUALIFIER.search(text, 0, mention.start):
        return False
    if _LOCATION_STATEMENT_BEFORE.search(text, 0, mention.start):
        return True
    return mention.start == 0 and bool(_AREA_DEFINITION_AFTER.match(text, mention.end))
