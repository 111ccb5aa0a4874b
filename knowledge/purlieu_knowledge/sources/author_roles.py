"""Determine an author's role from a label or from the text."""

import re

from purlieu_knowledge.values.documents import AuthorRole

_LABELS_BY_ROLE: dict[AuthorRole, re.Pattern[str]] = {
    "host": re.compile(r"\b(?:host|landlord|landlady|agent|agency|realtor|developer)s?\b"),
    "guide": re.compile(r"\b(?:guide|journalist|reporter|blogger)s?\b"),
    "visitor": re.compile(r"\b(?:visitor|visiting|guest|tourist|travell?er|holidaymaker|commuter)s?\b"),
    "resident": re.compile(r"\b(?:resident|tenant|neighbou?r|renter|homeowner|leaseholder)s?\b|^locals?$|\bi live\b"),
}
_NEGATED_LABEL = re.compile(r"\b(?:non|not|ex|former|prospective|future)\b")
_RESIDENT_CUE = re.compile(r"\b(?:i|we)(?:['’]ve| have| used to)? lived? (?:here|there|near)|\bas a (?:local|resident)")
_VISITOR_CUE = re.compile(
    r"\b(?:i|we)(?:['’]m|['’]re| am| are| was| were) (?:just )?(?:visiting|a tourist|tourists|on (?:holiday|vacation))"
    r"|\b(?:my|our) (?:hotel|hostel|(?:first|last) (?:trip|visit))\b|\b(?:i|we)(?:['’]m|['’]re| am| are) moving to\b"
)


def parse_author_role(label: str) -> AuthorRole | None:
    """Return the role for a label such as "Hotel guest" or "Letting agent", or None if it is unrecognised."""
    lowercase_label = label.lower()
    if lowercase_label == "unknown" or _NEGATED_LABEL.search(lowercase_label):
        return "unknown"
    return next((role for role, pattern in _LABELS_BY_ROLE.items() if pattern.search(lowercase_label)), None)


def infer_author_role(text: str, default_role: AuthorRole) -> AuthorRole:
    """Return the role that the author states in `text`, or else `default_role`."""
    lowercase_text = text.lower()
    if _RESIDENT_CUE.search(lowercase_text):
        return "resident"
    if _VISITOR_CUE.search(lowercase_text):
        return "visitor"
    return default_role
