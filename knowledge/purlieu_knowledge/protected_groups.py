"""Terms for ethnic, national and religious groups, and the aspects that such terms and indicators must not affect."""

import re
from pathlib import Path

import yaml

RESTRICTED_ASPECTS = frozenset({"general", "live", "safety", "price", "posh", "family", "schools", "quiet"})
"""Aspects whose verdicts exclude every sentence and indicator that concerns a protected group."""

GROUP_TERMS_PATH = Path(__file__).with_suffix(".yml")
_TERMS = {
    section: {name: terms.split(", ") for name, terms in lists.items()}
    for section, lists in yaml.load(GROUP_TERMS_PATH.read_bytes(), yaml.CBaseLoader).items()
}
_ETHNICITY_TERMS = _TERMS["unambiguous"]["ethnicity"]
_UNAMBIGUOUS_TERMS = [*_ETHNICITY_TERMS, *_TERMS["unambiguous"]["religion"]]
_GROUP_WORDS = frozenset(term + suffix for term in _UNAMBIGUOUS_TERMS for suffix in ("", "s"))

_GROUP_PHRASES = re.compile(
    r"\b(?:blacks|whites|middle[- ]eastern(?:ers?)?|eastern europeans?|asylum seekers?|of colou?r|non[- ]?white"
    r"|(?:black|white|brown) (?:people|person|folks?|m[ae]n|wom[ae]n|guys?|girls?|kids|teens|youths?|famil|resident"
    r"|population|communit|neighbou?r|area|part)\w*"
    r"|(?:mostly|mainly|majority|predominantly|historically|very|all|too|is|are|am|being)[- ](?:black|white))\b"
)
# Every match of `_GROUP_PHRASES` contains one of these, so a set lookup spares most texts the regex.
_PHRASE_TRIGGER_WORDS = frozenset(
    {"black", "blacks", "white", "whites", "nonwhite", "brown", "middle", "eastern", "asylum", "color", "colour"}
)

_CUISINE_ORIGIN = f"(?:{'|'.join(_ETHNICITY_TERMS)}|italian|french|thai|spanish|halal|kosher|(?:middle[- ])?eastern)"
_CUISINE = re.compile(
    rf"\b{_CUISINE_ORIGIN}(?:(?:,? (?:and|or|&) |, |/){_CUISINE_ORIGIN}){{0,8}} "
    r"(?:food|restaurant|cuisine|take[- ]?(?:away|out)|caf[eé]|baker(?:y|ie)|deli|pub|bar|meal|buffet|embassy)s?\b"
)
_ASCII_WORD = re.compile(r"[a-z]+")


def load_group_terms() -> dict[str, list[str]]:
    """Return the terms for each of the chat model's group features. Of two that list a term, the later applies."""
    contextual = _TERMS["contextual"]
    names = [term for term in _UNAMBIGUOUS_TERMS if not term.startswith("multi")]
    return contextual | {"group": [*names, *contextual["group"]]}


def mentions_protected_group(text: str) -> bool:
    """Return whether `text` mentions an ethnic, national or religious group, other than as a cuisine."""
    lowercase_text = text.lower()
    # The first test is redundant, but spares most texts the slow substitution.
    return _has_group_term(lowercase_text) and _has_group_term(_CUISINE.sub("food", lowercase_text))


def _has_group_term(lowercase_text: str) -> bool:
    words = _ASCII_WORD.findall(lowercase_text)
    if not _GROUP_WORDS.isdisjoint(words):
        return True
    return not _PHRASE_TRIGGER_WORDS.isdisjoint(words) and bool(_GROUP_PHRASES.search(lowercase_text))


def is_single_group_indicator(indicator_id: str) -> bool:
    """Return whether the indicator is one group's population share, which is used only if the user requests it."""
    return indicator_id.startswith("community_")


def is_protected_group_indicator(indicator_id: str) -> bool:
    """Return whether the indicator derives from ethnicity or religion."""
    return indicator_id == "diversity" or is_single_group_indicator(indicator_id)
