"""The filter that every displayed sentence passes: whether it tells a house-hunter anything about the area."""

import re

from purlieu_knowledge.geography.city import City
from purlieu_knowledge.geography.gazetteer import mask_places
from purlieu_knowledge.quotes.vocabulary import load_word_list
from purlieu_knowledge.text import compile_phrases, lemmatize_text
from purlieu_knowledge.values.documents import AuthorRole

LODGING_TERMS = compile_phrases(
    r"hotels?|hostels?|motel|b ?& ?bs?|guest ?house|air ?bnb|(?:bed|bath)?rooms?|beds?|sofa|shower|breakfast|staff|"
    r"reception|lobby|concierge|courtesy|hosts?|guests?|apartments?|flat|accommodation|property|stay(?:ed|ing)?|booked|"
    r"check[- ]?(?:in|ed)|windows?|ear ?plugs|(?:our|my|the|this) (?:home|house|studio|building|listing|balcony)"
)
MAX_QUOTE_CHARS = 300

# These authors write about accommodation, and about the area only in passing.
_LODGING_ROLES = ("visitor", "host")
_MIN_CONTENT_WORDS = 1
_MIN_LODGING_ROLE_CONTENT_WORDS = 2
_PARKING = compile_phrases(r"parking|car ?parks?|driveway|garage")
_PUBLIC_PARKING = compile_phrases(r"(?<!off[- ])(?:streets?|road(?:s|side)?)|permits?|meters?|residents?|wardens?")
_SAFETY_OR_PRICE_CLAIM = compile_phrases(r"safe\w*|secur\w+|crime|(?:afford|cheap|inexpensive)\w*|rents?|prices")
# Listings contain headings and bullet points, and are truncated in mid-sentence.
_COMPLETE_SENTENCE = re.compile(r"[A-Z].*[\w)\"'”’] ?[.!]+", re.DOTALL)


def is_informative(city: City, text: str, author_role: AuthorRole) -> bool:
    """Return whether `text` says something specific about an area.

    A visitor's or host's sentence must not be about the accommodation. A host's is an advertisement, so it must also
    make no claim about safety or price.
    """
    if author_role not in _LODGING_ROLES:
        return has_content_words(city, text, _MIN_CONTENT_WORDS)
    if len(text) > MAX_QUOTE_CHARS or LODGING_TERMS.search(text):
        return False
    if _PARKING.search(text) and not _PUBLIC_PARKING.search(text):
        return False
    if author_role == "host" and (_SAFETY_OR_PRICE_CLAIM.search(text) or not _COMPLETE_SENTENCE.fullmatch(text)):
        return False
    return has_content_words(city, text, _MIN_LODGING_ROLE_CONTENT_WORDS)


def find_content_words(text: str) -> set[str]:
    """Return the lemmas of `text` other than function words, generic praise and directions."""
    return set(lemmatize_text(text)) - load_word_list("function", "generic", "advertising")


def has_content_words(city: City, text: str, min_count: int) -> bool:
    """Return whether `text` has `min_count` content words, not counting the names of areas, stations or the city."""
    content_words = find_content_words(mask_places(city.gazetteer, text))
    return len(content_words - set(lemmatize_text(city.name))) >= min_count
