"""Link each name in a sentence to a gazetteer place, by popularity and context (Nebhi 2012)."""

import re

from purlieu_knowledge.extraction import patterns
from purlieu_knowledge.extraction.annotations import AnnotatedDocument, AnnotatedSentence, Mention, Sense
from purlieu_knowledge.extraction.disambiguation import MentionContext, SenseClassifier
from purlieu_knowledge.extraction.patterns import compile_right_context
from purlieu_knowledge.geography.city import City
from purlieu_knowledge.geography.distance import compute_distance_km
from purlieu_knowledge.geography.gazetteer import NameMatch
from purlieu_knowledge.values.places import Place

MAX_WALKING_DISTANCE_KM = 2.5
_MAX_ANCHOR_DISTANCE_KM = 5.0
_MAX_STATION_TO_AREA_KM = 2.0

_NON_SPACE_RUN = re.compile(r"\S+")
_DESCRIPTION_AFTER = compile_right_context(
    r"(?: \w+)?(?:,? \(?(?:which|where|that|(?:and |but )?(?:it|the area|that area))| (?:is|was|has|feels|felt|gets))"
)


class EntityLinker:
    """Finds one city's place names in a sentence, and assigns each a place and a sense."""

    def __init__(self, city: City, common_words: frozenset[str]) -> None:
        """`common_words` are lower-case words that are usually not proper names."""
        self._gazetteer = city.gazetteer
        self._sense_classifier = SenseClassifier(city, common_words)
        self.external_place_names = self._sense_classifier.external_place_names

    def link_mentions(self, text: str, geotag: Place | None = None) -> list[Mention]:
        """Return the mentions in the sentence `text`, left to right. `geotag` disambiguates between homonyms."""
        matches = self._gazetteer.find_names(text)
        mentions = []
        for index, match in enumerate(matches):
            adjacent_matches = [*matches[max(index - 1, 0) : index], *matches[index + 1 : index + 2]]
            context = MentionContext.from_match(text, match, adjacent_matches)
            anchors = [adjacent.places[0] for adjacent in adjacent_matches]
            if geotag:
                anchors.append(geotag)
            place = _select_place(match, context, anchors)
            mention = Mention(match.start, match.end, place, self._sense_classifier.classify_sense(place, context))
            if place.kind == "station":
                mention = self._relink_station(mention, context)
            mentions.append(mention)
        return mentions

    def _relink_station(self, station: Mention, context: MentionContext) -> Mention:
        """Link a station such as "Ashby Common" or "East Ashby" to the nearby area in its name, if there is one."""
        text = context.sentence
        word_spans = [word.span() for word in _NON_SPACE_RUN.finditer(text, station.start, station.end)]
        if len(word_spans) < 2:
            return station
        for partial_name in (word_spans[:-1], word_spans[1:]):
            start, end = partial_name[0][0], partial_name[-1][1]
            for area in self._gazetteer.lookup(text[start:end]):
                if area.kind != "area" or compute_distance_km(area, station.place) > _MAX_STATION_TO_AREA_KM:
                    continue
                if patterns.STATION_AFTER.match(text, end):
                    return Mention(station.start, end, area, "station")
                is_street_or_venue = patterns.STREET_AFTER.match(text, end) or context.matches_left(
                    patterns.VENUE_BEFORE
                )
                if not (area.is_common_word or is_street_or_venue):
                    sense: Sense = "station" if context.matches_right(patterns.STATION_AFTER) else "feature"
                    return Mention(station.start, station.end, area, sense)
        return station


def _select_place(match: NameMatch, context: MentionContext, anchors: list[Place]) -> Place:
    """Select among homonyms: a borough if the text says so, then a place near an anchor, then the most popular."""
    boroughs = [place for place in match.places if place.kind == "borough"]
    if boroughs and (context.matches_left(patterns.BOROUGH_BEFORE) or context.matches_right(patterns.BOROUGH_AFTER)):
        return boroughs[0]
    candidates = [place for place in match.places if place.kind == match.places[0].kind]
    if len(candidates) > 1:
        for anchor in anchors:
            nearest = min(candidates, key=lambda place: compute_distance_km(place, anchor))
            if compute_distance_km(nearest, anchor) <= _MAX_ANCHOR_DISTANCE_KM:
                return nearest
    return candidates[0]


class MentionAnnotator:
    """The stage that sets each sentence's `mentions`, and the `targets` and `subjects` that follow from them."""

    def __init__(self, city: City, linker: EntityLinker) -> None:
        self._gazetteer = city.gazetteer
        self._linker = linker

    def __call__(self, batch: list[AnnotatedDocument]) -> list[AnnotatedDocument]:
        for annotated in batch:
            geotag = self._gazetteer[annotated.document.area] if annotated.document.area else None
            for sentence in annotated.sentences:
                sentence.mentions = self._linker.link_mentions(sentence.text, geotag)
                for mention in sentence.mentions:
                    if mention.refers_to_area:
                        _add_target(sentence, mention, geotag)
        return batch


def _add_target(sentence: AnnotatedSentence, mention: Mention, geotag: Place | None) -> None:
    """Add `mention` to the sentence's targets, unless it is only a reference point for the geotagged location."""
    if geotag and _is_destination(sentence, mention):
        # "Five minutes from Ashby tube" describes the author's area, not Ashby.
        is_nearby = compute_distance_km(mention.place, geotag) <= MAX_WALKING_DISTANCE_KM
        if is_nearby and not _DESCRIPTION_AFTER.match(sentence.text, mention.end):
            return
    else:
        sentence.subjects.append(mention.place.name)
    sentence.targets.setdefault(mention.place.name, []).append(mention.span)


def _is_destination(sentence: AnnotatedSentence, mention: Mention) -> bool:
    return mention.sense == "station" or bool(patterns.DESTINATION_BEFORE.search(sentence.text, 0, mention.start))
