"""Find the numbers, sums and durations in a message, and compute their values. The chat model decides their roles."""

import re
from dataclasses import dataclass
from typing import Literal

Period = Literal["week", "month", "year"]

_UNITS = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_WORD_VALUES = {word: value for value, word in enumerate((*_UNITS.split(), "eighteen", "nineteen"), 1)}
_WORD_VALUES |= {word: 10 * value for value, word in enumerate(_TENS.split(), 2)}
_FRACTIONS = {"half": 0.5, "½": 0.5, "1/2": 0.5, "quarter": 0.25, "¼": 0.25, "1/4": 0.25, "¾": 0.75, "3/4": 0.75}
_SCALES = dict.fromkeys(("k", "grand", "thou", "thousand", "bag", "bags"), 1_000)
_SCALES |= dict.fromkeys(("m", "mil", "mill", "mn", "million"), 1_000_000)
_CURRENCY_SIGNS = {"quid": "£", "pound": "£", "gbp": "£", "dollar": "$", "buck": "$", "usd": "$", "euro": "€"}
_MAX_MILLIONS = 20
"""A larger number before "m" is in metres or minutes."""

_DIGIT_WORDS = "|".join(_UNITS.split()[:9])
_SMALL = rf"(?:(?:{_TENS.replace(' ', '|')})(?:[ -](?:{_DIGIT_WORDS})(?![ -]bed))?|{'|'.join(_WORD_VALUES)})\b"
_WORDS = rf"""\b(?:(?:{_SMALL}|a|a\ couple(?:\ of)?)[ -]hundred(?:\ (?:and\ )?{_SMALL}(?![ -]bed))?
    |{_SMALL}(?:\ point\ {_SMALL}|\ (?=[a-z]+ty\b){_SMALL}(?![ -]min))?)"""
# A space groups digits only before a round group or after a currency sign, so "zone 2 900 a month" is two numbers.
_DIGITS = r"""(?<![\d.])(?:\d{1,3}(?:[,.'’]\d{3}(?!\d))+(?:[,.]\d\d(?!\d))?
    |(?<=[£$€])\d{1,3}(?:\ \d{3}(?!\d))+|\d{1,3}(?:\ \d{3})?\ 000(?!\d)|\d{1,9}(?:\.\d+|,\d\d?(?=\ ?[km]\b))?)(?!\d)"""
_NUMBER = rf"(?:{_DIGITS}|{_WORDS})"
_FRACTION = r"(?:\b(?:three|3)[ -]quarters?|\b(?:a\ )?(?:half|quarter)|[½¼¾]|\b(?:1/2|1/4|3/4))"
_MINUTE_UNIT = r"(?:\ ?-?ish|[ -]odd|\ or\ so)?[ -]?min(?:ute|it)?s?\b"

_DURATION = rf"""
    (?P<hour_fraction>{_FRACTION})(?:\ of)?(?:[ -]an?)?[ -]?(?:hour|hr)s?\b
    |(?:(?P<hours>{_NUMBER}|\ban?\b|\ba\ couple\ of)(?P<half_before>\ and\ a\ half|\ ?½)?[ -]?(?:hours?|hrs?|h)
        |(?<=the\ )hour)(?![a-z])
        (?:\ and\ (?P<past_fraction>a\ half|a\ quarter)
        |(?:\ and)?\ ?(?P<past_minutes>{_NUMBER}(?={_MINUTE_UNIT})|(?<=[hr])[0-5]\d\b
            |(?:[1-5][05]|ten|fifteen|twenty)(?=$|[,.!?]|\ (?:to|from|max|tops|each|door)\b))(?:{_MINUTE_UNIT})?)?
    |\b(?P<clock_hours>[01]):(?P<clock_minutes>[0-5]\d)\b(?!\ ?[ap]m)
    |(?P<minutes>{_NUMBER})(?:{_MINUTE_UNIT}|(?<=\d\d)(?<!\d{3})m(?=\ (?:to|from|max|commute)\b))
"""
_SCALE = rf"(?:{'|'.join(_SCALES)})(?![a-z])"
_AMOUNT = rf"""
    (?:(?P<sign>[£$€]|\bgbp|\busd)\ ?)?
    (?:(?P<fraction>{_FRACTION})(?:\ of)?\ a(?=\ {_SCALE})|\b(?P<article>a|a\ couple\ of)(?=\ (?:grand|thousand|mil))
        |(?P<number>{_NUMBER})(?P<half_before_scale>\ and\ a\ half(?=\ {_SCALE}))?)
    (?:\ ?(?P<scale>{_SCALE})
        (?:(?P<tenths>(?<=k)\d\b)|(?P<half_after_scale>\ and\ a\ half)
        |(?:\ and)?\ (?P<remainder>{_SMALL}\ hundred(?:\ and\ {_SMALL})?))?)?
    (?:\ ?(?P<unit>(?:{"|".join(_CURRENCY_SIGNS)})s?\b|[£$€](?!\ ?\d))|(?P<percent>\ ?(?:%|per\ ?cent)))?
"""
_QUANTITY = re.compile(rf"(?=[\da-z£$€½¼¾])(?:(?<![a-z])|(?=\d))(?:{_DURATION}|{_AMOUNT})", re.VERBOSE)
_PERIOD_AFTER = re.compile(
    r"""(?:\ ?(?:-?ish|or\ so|max|tops|rent|each|all\ in|pp|per\ person|a\ head))*\ ?
    (?:(?:a|per|each|every|/|p[/.]?)\ ?(?:calendar\ )?(?P<unit>week|wk|w|month|mth|mo|m|year|yr|annum)
        |(?P<adverb>weekly|pcw|monthly|pcm|annually))(?![a-z])""",
    re.VERBOSE,
)
_WEEKLY_BEFORE = re.compile(r"\b(?:weekly|(?<!days )(?<!times )per week)\b[a-z :]{0,24}$")


@dataclass(frozen=True, slots=True)
class Quantity:
    """A number in a message, with the unit that is written beside it."""

    start: int
    end: int
    value: float
    """In minutes for a duration."""
    unit: Literal["minutes", "money", "percent"] | None = None
    currency: str | None = None
    """The sign of the currency, if one is written."""
    period: Period | None = None


def find_quantities(lowercase_text: str) -> list[Quantity]:
    """Return every quantity in `lowercase_text`, from left to right."""
    quantities = []
    for match in _QUANTITY.finditer(lowercase_text):
        if match["number"] or match["fraction"] or match["article"]:
            quantities.append(_build_amount(match))
        else:
            quantities.append(Quantity(*match.span(), round(_compute_minutes(match)), "minutes"))
    return quantities


def parse_number(text: str) -> float:
    """Return the value of digits ("1,800", "1.750,50", "1.5") or of words ("fifteen hundred", "nine fifty")."""
    if text[0].isdigit():
        whole, decimals = re.fullmatch(r"(.*?)(?:[.,](\d{1,2}|\d{4,}))?", text).groups()  # type: ignore[union-attr]
        return float(f"{re.sub(r'\D', '', whole)}.{decimals or 0}")
    whole, _, tenths = text.partition(" point ")
    value = 0
    for word in re.findall("[a-z]+", whole.replace("a couple", "two")):
        word_value = _WORD_VALUES.get(word, 0)
        if word == "hundred":
            value = 100 * (value or 1)
        elif 0 < value < 20 <= word_value:
            value = 100 * value + word_value
        else:
            value += word_value
    return (value or 1) + _WORD_VALUES.get(tenths, 0) / 10


def _parse_fraction(text: str) -> float:
    return 0.75 if "quarter" in text and text.startswith(("three", "3")) else _FRACTIONS[text.removeprefix("a ")]


def _compute_minutes(match: re.Match[str]) -> float:
    if match["minutes"]:
        return parse_number(match["minutes"])
    if match["hour_fraction"]:
        return 60 * _parse_fraction(match["hour_fraction"])
    if match["clock_hours"]:
        return 60 * int(match["clock_hours"]) + int(match["clock_minutes"])
    hours = parse_number(match["hours"] or "1")
    if match["half_before"]:
        hours += 0.5
    if match["past_fraction"]:
        hours += _parse_fraction(match["past_fraction"])
    return 60 * hours + parse_number(match["past_minutes"] or "0")


def _build_amount(match: re.Match[str]) -> Quantity:
    scale, digits = _SCALES.get(match["scale"], 1), match["number"] or match["article"]
    if match["fraction"]:
        value = _parse_fraction(match["fraction"])
    elif scale > 1 and re.fullmatch(r"\d\.\d{3}", digits):
        # "1.125m" has three decimals, where "1.750" alone has a thousands separator.
        value = float(digits)
    else:
        value = parse_number(digits)
    if match["scale"] == "m" and value >= _MAX_MILLIONS:
        return Quantity(*match.span(), value)
    if match["half_before_scale"] or match["half_after_scale"]:
        value += 0.5
    value = scale * (value + int(match["tenths"] or 0) / 10) + parse_number(match["remainder"] or "0")
    if match["percent"]:
        return Quantity(*match.span(), value, "percent")
    written_currency = (match["sign"] or match["unit"] or "").removesuffix("s")
    currency = _CURRENCY_SIGNS.get(written_currency, written_currency) or None
    unit: Literal["money"] | None = "money" if currency or scale > 1 else None
    return Quantity(*match.span(), value, unit, currency, _find_period(match))


def _find_period(match: re.Match[str]) -> Period | None:
    if after := _PERIOD_AFTER.match(match.string, match.end()):
        word = after["unit"] or after["adverb"].removeprefix("pc")
        return "week" if word[0] == "w" else "month" if word[0] == "m" else "year"
    return "week" if _WEEKLY_BEFORE.search(match.string[max(0, match.start() - 40) : match.start()]) else None
