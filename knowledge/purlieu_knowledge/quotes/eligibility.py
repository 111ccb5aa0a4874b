"""Decide which opinions may be quoted.

A misclassified opinion is noise in a count, but a visible error as a quote, so quotes need lexical confirmation as well
as the model's confidence. Ranking alone can't provide that, since an area with little text has no better sentence.
"""

import re
from functools import cache
from pathlib import Path

import yaml

from purlieu_knowledge.extraction.patterns import HEARSAY_CUE
from purlieu_knowledge.geography.city import City
from purlieu_knowledge.geography.distance import compute_haversine_km
from purlieu_knowledge.geography.gazetteer import mask_places
from purlieu_knowledge.quotes.usefulness import MAX_QUOTE_CHARS, has_content_words, is_informative
from purlieu_knowledge.store.ranked_quotes import QuoteCandidate
from purlieu_knowledge.text import NEGATION, compile_phrases
from purlieu_knowledge.values.documents import ASPECTS_CLOSED_TO_HOSTS, Aspect

CUES_PATH = Path(__file__).with_name("cues.yml")
_MIN_CONFIDENCE = 0.85
_MIN_CONFIDENCE_WITHOUT_CUE = 0.98
_MIN_OVERALL_CONTENT_WORDS = 2
_MAX_AMENITY_DISTANCE_KM = 2.0
# The model had few training examples of these aspects, and has confident false positives on them.
_ASPECTS_REQUIRING_CUE = ("family", "schools", "posh", "live", "cultured")
# Negative opinions on these are rare, so the model's are often wrong. A true one states that something is absent.
_AMENITY_ASPECTS = ("dining", "nightlife", "shopping", "green-nature", "cultured", "touristy", "multicultural")

_TRAVEL_DIRECTIONS = re.compile(r"[\W\d]*(take|catch) (the|a|bus)\b", re.IGNORECASE)
_ABSENCE = compile_phrases(
    rf"{NEGATION}|none|nothing|nowhere|without|lack\w*|few|little|limited|scarce|hardly|barely|poor|awful|"
    r"terrible|rubbish|dire|bad|dead|deserted|closed|closes|shuts?|away|far|off|disappointing"
)
TRANSIT_JOURNEY = compile_phrases(
    r"(?<!ed )(?:by|via) (?:tube|bus|train|underground|metro|subway|taxi|cab|car|boat)|stops? (?:away|from|at)|"
    r"(?:tube|bus|train|metro|taxi|cab|car) (?:ride|trip|journey)s?|drive|short journey|"
    r"(?:get|go|goes|takes? you) (?:direct(?:ly)?|straight) to"
)
# The distance from the author's accommodation to something else.
_PROXIMITY = compile_phrases(
    r"walk\w*|stroll|near\w*|close\w*|next (?:door|to)|corner|steps|yards|metres|meters|blocks?|across|opposite|"
    r"door\w*|away|min(?:ute)?s? from|convenient\w*|handy|location|located|situated"
)
_ROUTE_AFTER = re.compile(r" (line|road|rd|street)s?\b", re.IGNORECASE)
_NOT_CURRENT_OPINION = compile_phrases(r"not that it\S*|used to be|(?:was|were) once|formerly|will (?:get|become)")
_CRIME_INCIDENT = compile_phrases(
    r"attack\w*|assault\w*|stabb(?:ed|ing)|shooting|shot|murder\w*|stolen|thie(?:f|ves)|robbed|police"
)
_PERSONAL_OR_GENERAL_CUE = compile_phrases(
    r"i|we|me|us|my|our|you|often|always|common|lots?|many|safe|unsafe|dangerous|dodgy|rough"
)
_AREA_TERMS = compile_phrases(
    r"areas?|neighbou?r\w*|hood|streets?|district|(?:part|side|end|bit) of|surround\w*|location|located|town|suburb|"
    r"quarter|village|borough|community|around|zone"
)

_LOW_COST_TERMS = (
    r"cheap\w*|inexpensive|affordab\w+|(?:good|great|better) value|(?:reasonabl[ey]|low(?:er)?) (?:price|rent|cost)\w*|"
    r"(?:price|rent)s?(?: \w+){0,4} (?:reasonable|low(?:er)?|manageable|fair)|(?:can|could) (?:\w+ )?afford"
)
_HIGH_COST_TERMS = (
    r"expensive|pric[ie]+[yr]\w*|pricy|over-?priced|unaffordable|costly|dear(?:er|est)?|extortion\w+|eye-?watering|"
    r"a fortune|millions?|priced out|(?:high(?:er)?|steep|rising|soaring)[- ](?:price|rent|cost)\w*|"
    r"(?:price|rent)s?(?: \w+){0,4} (?:high(?:er)?|steep|up|jump\w+|soar\w+|rocket\w+|silly|insane|doubled?)|"
    r"(?:can['’]?t|cannot|couldn['’]t|never) (?:\w+ )?afford"
)
_COST = compile_phrases(
    rf"(?P<negation>(?:{NEGATION}|never|less|nothing)(?: \w+){{0,2}} )?"
    rf"(?:(?P<high_cost>{_HIGH_COST_TERMS})|{_LOW_COST_TERMS})"
)
_PURCHASE = compile_phrases(
    r"rest[ae]ur\w+|caf[eé]s?|eat\w*|food|meals?|dinner|lunch|breakfast|dining|drinks?|beer|pints?|pubs?|bars?|"
    r"coffee|curry|shop\w*|stores?|(?:super)?markets?|hotels?|hostels?|b&bs?|rooms?|stay\w*|rates?|parking|taxis?|"
    r"cabs?|trains?|bus|buses|fares?|tickets?|internet|options"
)
_HOUSING = compile_phrases(
    r"rents?|rent(?:al|ing)|propert\w+|real estate|(?<!curry )(?<!coffee )houses|"
    r"housing|homes|flats|to live|living|buy a|"
    r"(?:cheap|expensive|afford|pric)\w* (?:area|neighbou?rhood|district|part|borough|suburb)s?|"
    r"(?:area|neighbou?rhood|district) (?:itself )?(?:is|was)(?: not| much| very| quite| a bit| \w+ly)* "
    r"(?:cheap|expensive|afford|pric)\w*"
)


def is_quote_eligible(city: City, candidate: QuoteCandidate) -> bool:
    """Return whether `candidate` is informative, and passes the confidence, aspect, polarity and location checks."""
    if candidate.author_role == "host" and candidate.aspect in ASPECTS_CLOSED_TO_HOSTS:
        return False
    # An overall opinion is worth reading only with its reason.
    is_overall = candidate.aspect == "general" and not candidate.is_ingested
    if is_overall and not has_content_words(city, candidate.text, _MIN_OVERALL_CONTENT_WORDS):
        return False
    return _is_opinion_confirmed(city, candidate) and is_informative(city, candidate.text, candidate.author_role)


def _is_opinion_confirmed(city: City, candidate: QuoteCandidate) -> bool:
    if candidate.aspect != "price" and candidate.aspect not in _load_aspect_cues():
        # Opinions on a custom aspect come from keyword matches, so they are already confirmed.
        return True
    if candidate.confidence < _MIN_CONFIDENCE or len(candidate.text) > MAX_QUOTE_CHARS:
        return False
    if _TRAVEL_DIRECTIONS.match(candidate.text):
        return False
    return _is_aspect_confirmed(city, candidate) and _is_polarity_confirmed(candidate) and _is_local(city, candidate)


@cache
def _load_aspect_cues() -> dict[Aspect, re.Pattern[str]]:
    prefixes_by_aspect = yaml.safe_load(CUES_PATH.read_bytes())
    return {
        aspect: re.compile(rf"\b(?:{'|'.join(prefixes.split())})", re.IGNORECASE)
        for aspect, prefixes in prefixes_by_aspect.items()
    }


def _is_aspect_confirmed(city: City, candidate: QuoteCandidate) -> bool:
    if candidate.aspect == "price":
        return _mentions_housing_cost(candidate)
    if candidate.confidence >= _MIN_CONFIDENCE_WITHOUT_CUE and candidate.aspect not in _ASPECTS_REQUIRING_CUE:
        return True
    text = candidate.text
    if candidate.aspect == "green-nature":
        # Many place names contain a cue such as "Park", "Wood" or "Green".
        text = mask_places(city.gazetteer, text)
    return bool(_load_aspect_cues()[candidate.aspect].search(text))


def _mentions_housing_cost(candidate: QuoteCandidate) -> bool:
    """Return whether the text has a cost term of the candidate's polarity that isn't for a meal, a hotel or a fare.

    Positive polarity means affordable.
    """
    polarities = set()
    for match in _COST.finditer(candidate.text):
        is_expensive = bool(match["high_cost"]) != bool(match["negation"])
        polarities.add("negative" if is_expensive else "positive")
    if candidate.polarity not in polarities:
        return False
    if _HOUSING.search(candidate.text):
        return True
    # A visitor's or host's "cheap" nearly always refers to a purchase, even if the sentence doesn't name one.
    is_implicit_purchase = candidate.polarity == "positive" and candidate.author_role not in ("resident", "guide")
    return not (is_implicit_purchase or _PURCHASE.search(candidate.text))


def _is_polarity_confirmed(candidate: QuoteCandidate) -> bool:
    """Reject a negative opinion that is hearsay, an expectation, out of date, or a headline on a single crime."""
    text = candidate.text
    if candidate.polarity == "positive":
        return True
    if candidate.aspect in _AMENITY_ASPECTS and not _ABSENCE.search(text):
        return False
    if candidate.aspect == "safety" and _CRIME_INCIDENT.search(text) and not _PERSONAL_OR_GENERAL_CUE.search(text):
        return False
    return not (HEARSAY_CUE.search(text) or _NOT_CURRENT_OPINION.search(text))


def _is_local(city: City, candidate: QuoteCandidate) -> bool:
    """Return whether the opinion is on the area itself, and not on a distant amenity or on the accommodation."""
    if candidate.aspect == "transit-location" and candidate.author_role in ("visitor", "host"):
        return not _PROXIMITY.search(candidate.text)
    if candidate.aspect in _AMENITY_ASPECTS and candidate.polarity == "positive":
        if TRANSIT_JOURNEY.search(candidate.text):
            return False
        return candidate.named or not _mentions_only_distant_places(city, candidate)
    # Without a term for the area, "a lovely place" may equally be the flat or the hotel.
    return candidate.named or candidate.aspect != "general" or bool(_AREA_TERMS.search(candidate.text))


def _mentions_only_distant_places(city: City, candidate: QuoteCandidate) -> bool:
    area = city.gazetteer[candidate.area]
    places = [
        place
        for match in city.gazetteer.find_names(candidate.text)
        if not _ROUTE_AFTER.match(candidate.text, match.end)
        for place in match.places
        if not place.is_common_word
    ]
    if not places or area.kind != "area":
        return False
    distances_km = compute_haversine_km(
        area.latitude, area.longitude, [place.latitude for place in places], [place.longitude for place in places]
    )
    return bool(distances_km.min() > _MAX_AMENITY_DISTANCE_KM)
