"""Regexes that several stages share: the contexts of a name, the topics of a sentence, and hearsay.

A `*_BEFORE` pattern is searched for in the text that ends at the name, and an `*_AFTER` pattern is matched at the start
of the text that follows it. This module imports neither spaCy nor a model, so the chat server can use it.
"""

import re

from purlieu_knowledge.text import compile_phrases


def compile_left_context(alternatives: str) -> re.Pattern[str]:
    """Compile regex `alternatives` for `pattern.search(text, 0, name_start)`."""
    return re.compile(rf"\b(?:{alternatives})$", re.IGNORECASE)


def compile_right_context(alternatives: str) -> re.Pattern[str]:
    """Compile regex `alternatives` for `pattern.match(text, name_end)`."""
    return re.compile(rf"(?:{alternatives})\b", re.IGNORECASE)


AREA_NOUNS = r"area|neighbou?rhood|district|suburb|village|town|borough|community|corridor|side|part"
LODGING_NOUNS = r"flat|apartment|apt|place|home|house|room|studio"

LOCATIVE_BEFORE = compile_left_context(
    r"(?:in|around|near|into|through|round|outside|(?:part|heart|area|centre|middle|edge)s? of) "
)
DESTINATION_BEFORE = compile_left_context(
    r"(?:(?<!mov\w\w\w )(?<!mov\w\w )(?<!move )(?:to|from)|near(?:by)?|towards?|"
    r"(?:distance|reach|walk|north|south|east|west) of|"
    r"(?:handy|convenient|close|ideal|good|great|located|placed|situated|location) for) (?:the |both )?"
)
BOROUGH_BEFORE = compile_left_context(r"borough of ")
BOROUGH_AFTER = compile_right_context(r" borough")
AREA_AFTER = compile_right_context(rf"(?: \w+)? (?:{AREA_NOUNS})s?")

STATION_AFTER = compile_right_context(
    r"(?: (?:main|mainline|national|international|\w+ line))?[ /-](?:tube|underground|overground|metro|metrorail|"
    r"subway|dlr|stn|sta|train|rail|railway|(?:(?:coach|bus) )?(?:station|stop))s?"
)
STATION_BEFORE = compile_left_context(r"(?:station|tube|metro|subway|underground|stop)s?(?: is| at| of| being|:)? \(?")
# A park, market or high street that is named after an area refers to the area.
FEATURE_AFTER = compile_right_context(
    r" (?:markets?|park|common|heath|green|locks?|village|waterfront|harbou?r|riverside|marsh(?:es)?|fields|cemetery|"
    r"high (?:street|st|road|rd))"
)
STREET_AFTER = compile_right_context(
    r"(?: (?:church|bridge|park|hill|court|palace))? (?:road|rd|street|st|lane|avenue|ave|av|boulevard|blvd|"
    r"parkway|pkwy|freeway|crescent|terrace|mews|broadway|embankment|bridge|tunnel|flyover|roundabout|gate|square|sq|"
    r"pl|highway|river)"
)
VENUE_AFTER = compile_right_context(
    r" (?:hotel|inn|hostel|lodge|suites|arms|palace|abbey|cathedral|stadium|arena|academy|apollo|theatre|"
    r"gardens|museum|hospital|university|uni|college|prison|airport|zoo|line|branch|express|flower show|tennis|"
    r"bun|boots|tractor|mean time)"
)
VENUE_BEFORE = compile_left_context(
    r"(?:hotel|inn|express|lodge|plaza|hilton|novotel|ibis|travelodge|marriott?|sheraton|radisson|edwardian|thistle|"
    r"ramada|mercure|hyatt|jurys|best western|millenn?ium|easyhotel|yha|(?:stay(?:ed|ing)?|rooms?|staff) at the|"
    r"booked the|university of|battle of) (?:london )?"
)
AUTHORITY_AFTER = compile_right_context(r" (?:council|police|bid)")
CLUB_AFTER = compile_right_context(
    r" (?:f\.?c|united|utd|hotspur|wanderers|athletic|rovers|fans?|supporters?|players?|manager|shirts?|"
    r"games?|match|(?:won|lost|drew|scored|played|beat)|\d-\d)"
)
PERSON_BEFORE = compile_left_context(
    r"(?:mr|mrs|ms|dr|sir|lord|lady|queen|king|prince|princess|duke of|duchess of|earl of|"
    r"host(?:ess)?,?|thanks?(?: you)?,?|met|meet|ask for|stay(?:ed|ing)? with)\.? "
)
PERSON_AFTER = compile_right_context(
    r" (?:is|was|were|are) (?:\w+,? ){0,3}(?:helpful|kind(?! of)|attentive|responsive|accommodating|hospitable)|"
    r" (?:is|was|were|are) (?:such |really )?(?:an? |the )?(?:\w+ ){1,3}(?:hosts?(?! (?:to|of|boroughs?)\b)|hostess)|"
    r" (?:is|was) (?:such )?an? (?:\w+ ){0,2}(?:person|lady|guy|girl|woman|man)|"
    r" (?:and (?:his|her)|said|says|told|greeted|welcomed|replied|helped|showed|(?:at|on|from) (?:the )?"
    r"(?:reception|front desk))"
)
OWNER_AFTER = compile_right_context(rf"['’]s (?:\w+ )?(?:{LODGING_NOUNS})")
ABROAD_AFTER = compile_right_context(r"[ -](?:up)?on[ -]avon")
PLURAL_VERB_AFTER = compile_right_context(r" (?:were|are|have|play|need)")

URL_BEFORE = re.compile(r"(?:://|www\.|/\d+/)\S*$")
TRAVEL_BEFORE = compile_left_context("(?:to|from|at|via) ")
DEFINITE_ARTICLE_BEFORE = compile_left_context("the ")
INDEFINITE_ARTICLE_BEFORE = compile_left_context("an? ")
DETERMINER_BEFORE = compile_left_context("(?:an?|my|your|his|her|their|our|this|that|some|any|every|each|no) ")
PRESENT_VERB_AFTER = compile_right_context(r" (?:is|has|feels|remains)(?:n['’]t)?")
PHRASE_END_AFTER = re.compile(
    r"\s*(?:$|[^\w\s]|(?:is|was|has|and|or|but|for|at|on|in|to|so|now|which|that|as|with|it|i|a)\b)"
)

# The topic of a sentence, which selects between the senses of a homonym.
RESIDENCE_TOPIC = compile_phrases(rf"{AREA_NOUNS}|live|living")
FOOTBALL_TOPIC = compile_phrases(
    r"football|soccer|footy|match(?:es)?|league|season|fans?|supporters?|support|goals?|defen[cs]e|midfield|"
    r"striker|relegat\w+|cup|vs?|beat(?:en)?|play(?:s|ed|ing)?|games?|team|score[ds]?|derby|transfer|penalty|"
    r"kick-?off"
)
POLITICS_TOPIC = compile_phrases(
    r"mps?|politic\w+|government|govt|ministers?|tor(?:y|ies)|labour|brexit|elections?|vot(?:e|ed|es|ers)|"
    r"polic(?:y|ies)|bubble|elite|corrupt\w*|scandal|lobby(?:ists?|ing)|devol\w+|legislat\w+|lawmakers|"
    r"staffers?|republicans|democrats|tax(?:es)?|bill|sleaze"
)
EVENT_TOPIC = compile_phrases(
    r"tennis|finals?|tickets?|tournament|championships?|fortnight|during|watch(?:ed|ing)?|film|movie|"
    r"concert|gig|riots?|carnival"
)
PERSON_TOPIC = compile_phrases(r"s?he|his|hers?|him|host(?:s|ess)?|receptionist|manager")

SENTENCE_START = r"^\W*(?:(?:so|also|and|but|hi|hey|ok|just),? )?"
_FIRST_PERSON = r"(?:i|we)(?:['’]ve|['’]d| have| had)?"

HEARSAY_SENTENCE = compile_phrases(
    rf"{SENTENCE_START}(?:{_FIRST_PERSON} (?:heard|hear|read|(?:was|were|been) (?:told|warned)) "
    r"(?:\S+ ){1,4}(?:is|was|are)|"
    rf"{_FIRST_PERSON} (?:thought|expected|feared) (?:\S+ ){{1,4}}(?:would|to) be|rumou?r has it|"
    r"(?!as )(?:\w+ ){1,3}(?:told (?:me|us)|claims?|claimed)|"
    r"(?!as )(?:\w+ ){0,2}(?:review(?:er)?s|listing|website|advert) sa(?:ys?|id))"
)
"""A main clause that reports another's opinion or an expectation. Tuned for precision: a match loses the opinion."""

HEARSAY_CUE = compile_phrases(
    r"(?:was|were|been) (?:a (?:bit|little) )?(?:worried|concerned|warned|told|expecting) (?:that|about|it|the)|"
    r"(?:had|['’]d|have|to) (?:heard|read)|(?:heard|read) (?:that|in|on|some|reviews)"
)
"""A sign of the same anywhere in a sentence. Tuned for recall: a match only prevents a complaint being quoted."""
