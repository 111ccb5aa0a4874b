"""Detect the personally identifiable information (PII) that has a fixed form: contacts, addresses and identifiers.

Names and descriptions of people have no fixed form, and are left to `purlieu_models.privacy`.
"""

import re
import unicodedata

from phonenumbers import Leniency, PhoneNumberMatcher

# A number in international form is found whatever its region.
_PHONE_REGIONS = ("GB", "US")
_MIN_PHONE_DIGITS = 7
_DIGIT = re.compile(r"\d")

_DIGIT_WORD = r"(?:zero|oh|nought|one|two|three|four|five|six|seven|eight|nine|double|triple|treble)"
_TOP_LEVEL_DOMAIN = r"(?:com|org|net|co|uk|io|edu|gov|info)"
_CONTACT = re.compile(
    rf"""
    \w@\w | \w\ @\ \w+\.\w | (?<!\w)(?:@|/?u/)[a-z_]\w\w      # An e-mail address, or a handle with its prefix.
    | [a-z0-9]_[a-z0-9]                                       # A handle without one.
    | https?:// | www\. | \w\.{_TOP_LEVEL_DOMAIN}/\w
    | [ (\[]dot[ )\]]+{_TOP_LEVEL_DOMAIN}\b | [(\[]at[)\]]    # A spelt-out e-mail address.
    | \bat\ (?:gmail|hotmail|yahoo|icloud|outlook|protonmail|btinternet)\b
    | \b{_DIGIT_WORD}(?:[ ,-]+(?:{_DIGIT_WORD}|o|\d+)\b){{5}} # A spelt-out phone number.
    """,
    re.IGNORECASE | re.VERBOSE,
)

# Amounts, ranges, dates and times, which can have as many digits as a phone number.
_QUANTITY = re.compile(
    r"[£$€] ?[\d,.]+(?: ?[-–/] ?[\d,.]+)?|(?<![\d-])(?<!\d )[1-9]\d{1,4}0 ?[-–/] ?[1-9]\d{1,4}0\b(?![ -]\d)|"
    r"\b(?:19|20)\d\d ?[-–/] ?(?:19|20)\d\d\b|\b\d\d?[./-]\d\d?[./-](?:20)?\d\d\b(?![./-]\d)|"
    r"(?<![\d.])\d\d?[.:]\d\d ?[-–] ?\d\d?[.:]\d\d\b"
)

# After a number, these show that it is a quantity or a route, and not a house number.
_UNIT = (
    r"(?:(?:min|mn|sec|hour|hr|day|night|week|month|year|yr|star|block|mile|met[er]{2}|km|yard|yd|stop|step|bus|"
    r"tube|train|tram|route|bed|bath|line|lane|floor|stor[ey]|pound|quid|dollar|door|time)(?:e?s|utes?|onds?|rooms?|y)?"
    r"|mi|m|k|f[eo]+t|[ap]\.?m|pcm|percent|people)\b"
)
_FUNCTION_WORD = (
    r"(?:to|on|in|at|of|from|for|and|or|the|a|is|are|was|with|off|down|up|along|by|near|via|into|but|so|goes|runs)\b"
)
_STREET_TYPE = (
    r"(?:street|st|road|rd|avenue|ave|lane|gardens|square|place|terrace|crescent|mews|drive|grove|row|boulevard|"
    r"close(?! (?:to|by)))"
)
# These are also common nouns, so they count only if they are capitalised or follow a preposition and a number.
_AMBIGUOUS_STREET_TYPE = (
    r"(?:Court|Way|Walk|Hill|House|Rise|View|Green|Parade|Mansions|Wharf|Quay|Yard|Vale|Tower|Point|Lodge|Cottages|"
    r"Buildings|Villas)"
)
_HOUSE_NUMBER = r"(?<![\w£$€:/-])(?<!\d[.,])(?<!zone )(?<!bus )(?<!route )(?<!line )\d{1,4}[a-d]?"
_NAME_WORDS = rf"(?:(?!{_UNIT}|{_FUNCTION_WORD})[^\W\d][\w'’]*\.? ){{1,3}}"
_NUMBER_LABEL = r"(?:(?:number|no\.?|nr\.?|#) ?)"
_ADDRESS = re.compile(
    "|".join(
        [
            rf"{_HOUSE_NUMBER},? (?:block of )?(?:{_NAME_WORDS}|(?-i:The) ){_STREET_TYPE}\b",
            rf"{_HOUSE_NUMBER},? (?=(?-i:[A-Z]))(?:{_NAME_WORDS}|The )(?-i:{_AMBIGUOUS_STREET_TYPE})\b",
            rf"\b(?:at|outside) {_HOUSE_NUMBER} {_NAME_WORDS}{_AMBIGUOUS_STREET_TYPE}\b",
            rf"\b(?:flat|apartment|apt\.?|unit|house|door) {_NUMBER_LABEL}?\d{{1,4}}[a-z]?\b"
            rf"(?![-–/.,:]\d|[ -]*(?:{_UNIT}|(?:to|or) \d))",
            rf"\b(?:at|outside|opposite|lives? in) {_NUMBER_LABEL}\d{{1,4}}[a-d]?\b(?! {_UNIT})",
            r"\b[A-Z]{1,2}\d[A-Z\d]? ?\d[ABD-HJLNP-UW-Z]{2}\b(?<!\d(?:st|nd|rd|th))",
        ]
    ),
    re.IGNORECASE,
)
_IDENTIFIER = re.compile(
    r"""
    \b(?-i:[A-Z]{2}\d\d\ ?[A-Z]{3})\b(?<!BUS)(?<!AND)(?<!THE)       # A British number plate.
    | \b(?:reg|registration|plates?|ref|reference|account|case|tenancy|claim|passport|licen[cs]e|code|pin)\b
      (?:[ .:#]+(?:number|no|is|was|id|ending))*[ .:#]+(?:[a-z]{1,4}[/-]?\d\d|\d[\d/-]{3})
    | \b[a-z]{2}(?:\ ?\d\d){3}\ ?[a-d]\b                            # A National Insurance number.
    | \b[a-z]{2,4}[/-]?\d{5,} | \d{9}
    | -?\b\d\d?\.\d{4,},\ ?-?\d{1,3}\.\d{4,}                        # Coordinates.
    """,
    re.IGNORECASE | re.VERBOSE,
)


def has_structured_pii(text: str) -> bool:
    """Return whether `text` has contact details, a link, a home's number, a full postcode, a plate or a reference."""
    text = " ".join(unicodedata.normalize("NFKC", text).split())
    if _CONTACT.search(text):
        return True
    if not _DIGIT.search(text):
        return False
    return bool(_ADDRESS.search(text) or _IDENTIFIER.search(text)) or _has_phone_number(text)


def _has_phone_number(text: str) -> bool:
    text = _QUANTITY.sub("amount", text)
    if len(_DIGIT.findall(text)) < _MIN_PHONE_DIGITS:
        return False
    # `POSSIBLE` checks only the length, so it also accepts a mistyped number, or one without its area code.
    return any(PhoneNumberMatcher(text, region, Leniency.POSSIBLE).has_next() for region in _PHONE_REGIONS)
