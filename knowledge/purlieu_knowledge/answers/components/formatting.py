"""Format lists, counts, numbers and indicator values as English."""

import unicodedata
from collections.abc import Iterable

from purlieu_knowledge.values.indicators import IndicatorValue
from purlieu_knowledge.values.places import format_place_name

_CURRENCY_SYMBOL_CATEGORY = "Sc"


def format_list(items: Iterable[str], conjunction: str = "and") -> str:
    """Join one or more `items` as "a, b and c"."""
    *leading_items, last_item = items
    return f"{', '.join(leading_items)} {conjunction} {last_item}" if leading_items else last_item


def merge_phrases(phrases: Iterable[str]) -> list[str]:
    """Merge phrases with a common prefix: "good for shops" and "good for schools" give "good for shops and schools"."""
    suffixes_by_prefix: dict[str, list[str]] = {}
    for phrase in phrases:
        head, separator, suffix = phrase.rpartition(" for ")
        if separator:
            suffixes_by_prefix.setdefault(head + separator, []).append(suffix)
        else:
            suffixes_by_prefix.setdefault(phrase, []).append("")
    return [prefix + format_list(suffixes) for prefix, suffixes in suffixes_by_prefix.items()]


def capitalize_first(text: str) -> str:
    """Upper-case the first character. Unlike `str.capitalize`, leave the others unchanged."""
    return text[:1].upper() + text[1:]


def format_count(count: int, singular: str, plural: str | None = None) -> str:
    """Format `count` with its noun. `plural` defaults to `singular` plus "s"."""
    noun = singular if count == 1 else plural or f"{singular}s"
    return f"{count:,} {noun}"


def format_people_count(count: int) -> str:
    return format_count(count, "person", "people")


def describe_share(fraction: float) -> str:
    """Format an estimated `fraction` of homes to the nearest tenth, as in "about 7 in 10 homes"."""
    tenths = round(10 * fraction)
    if tenths in (0, 10):
        return "nearly all homes" if tenths else "hardly any homes"
    return f"about {tenths} in 10 homes"


def format_year_range(year_range: tuple[int, int] | None) -> str:
    if not year_range:
        return "undated"
    first_year, last_year = year_range
    return str(first_year) if first_year == last_year else f"{first_year}-{last_year}"


def format_number(value: float) -> str:
    """Format `value` with thousands separators, and with up to two decimals if it is below 100."""
    if value >= 100 or value == int(value):
        return f"{value:,.0f}"
    return f"{value:,.2f}".rstrip("0").rstrip(".")


def format_quantity(value: float, unit: str, *, symbol_only: bool = False) -> str:
    """Format `value` in `unit`, as in "£1,500 a month", "12% of residents" or "40 pubs".

    With `symbol_only`, omit all of `unit` except a currency or percent symbol.
    """
    symbol, _, unit_words = unit.partition(" ")
    quantity = format_number(value)
    if symbol == "%":
        quantity += "%"
    elif symbol and unicodedata.category(symbol[-1]) == _CURRENCY_SYMBOL_CATEGORY:
        quantity = symbol + quantity
    else:
        unit_words = unit
    return quantity if symbol_only else f"{quantity} {unit_words}".strip()


def format_indicator_value(indicator: IndicatorValue) -> str:
    """Format the value and unit, prefixed with "about" for an estimate."""
    quantity = format_quantity(indicator.value, indicator.unit)
    return f"about {quantity}" if indicator.is_estimate else quantity


def format_provenance(indicator: IndicatorValue) -> str:
    """Format the source and period, and name the enclosing place if the value is inherited from one."""
    prefix = "estimated from " if indicator.is_estimate else ""
    scope = f"; figure for {format_place_name(indicator.scope)}" if indicator.scope else ""
    return f"{prefix}{', '.join(filter(None, (indicator.source, indicator.period)))}{scope}"
