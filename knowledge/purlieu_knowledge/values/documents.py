"""Documents, and the sentences, opinions and quotes extracted from them."""

import datetime
import re
import zlib
from dataclasses import dataclass
from typing import Any, Literal

from purlieu_knowledge.values.places import format_place_name

_MONTH_ABBREVIATIONS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")


Aspect = str
"""One of `purlieu_models.sentiment.labels.ASPECTS`, or the id of a custom aspect."""
OVERALL_ASPECTS = ("general", "live")
"""Aspects that rate an area as a whole. If their verdict is unknown, a summary of the other aspects replaces it."""
DESCRIPTIVE_ASPECTS = ("touristy", "posh", "multicultural")
"""Aspects on which a positive polarity means that the area has the attribute, not that it is good."""
ASPECTS_CLOSED_TO_HOSTS = ("safety", "price")
"""Aspects on which a host's opinion is neither counted nor quoted, because a listing is an advertisement."""
Polarity = Literal["positive", "negative"]
AuthorRole = Literal["resident", "visitor", "host", "guide", "unknown"]
COMPLAINT_TITLE = "What is wrong with the area?"
"""The title of an answer to any survey question that asks for criticism. Stored format."""


@dataclass(frozen=True)
class Document:
    """One post, review or advert."""

    key: str
    """Unique within the source, and stable across ingests."""
    text: str
    author_role: AuthorRole = "resident"
    author: str | None = None
    """Any identifier of the author. The store keeps only a keyed hash of it."""
    date: datetime.date | None = None
    url: str | None = None
    area: str | None = None
    """The geotagged area, to which "the area" and "nearby" resolve."""
    title: str | None = None
    """The title of the thread that the document replies to, or `COMPLAINT_TITLE`."""
    has_global_author: bool = False
    """Whether `author` is an account on a platform, and so the same person in every source."""


@dataclass(frozen=True)
class Opinion:
    """The polarity of one sentence towards one area and aspect."""

    area: str
    aspect: Aspect
    polarity: Polarity
    confidence: float


@dataclass(frozen=True)
class Sentence:
    """A verbatim span of a document that refers to one or more areas."""

    start: int
    """The character offset in the document."""
    text: str
    areas: tuple[str, ...]
    """The areas that the sentence refers to, whether or not it contains an opinion."""
    named_areas: tuple[str, ...]
    """The subset of `areas` mentioned by name."""
    opinions: tuple[Opinion, ...]
    quotable: bool
    """False if moderation found abuse or personal data. The opinions are counted either way."""


@dataclass(frozen=True)
class Quote:
    """A sentence with its attribution, for display."""

    area: str
    aspect: Aspect | None
    polarity: Polarity | None
    text: str
    source: str
    author_role: AuthorRole
    date: str | None
    """ISO 8601."""
    url: str | None
    document_id: str
    """The public id, which `purlieu forget --document` takes."""

    @property
    def key(self) -> str:
        """A short hash of the text, by which a conversation remembers the quote without storing it."""
        return f"{zlib.crc32(self.text.encode()):08x}"

    @property
    def credit(self) -> str:
        """The attribution: author role, source and month, and the area if `text` doesn't name it."""
        mentions_area = self.area.split()[0].lower() in self.text.lower()
        area_phrase = "" if mentions_area else f" on {format_place_name(self.area)}"
        month = format_month(self.date) if self.date else "undated"
        if self.date and self.author_role == "host":
            # A listing's date is when it was downloaded, so the text may be older.
            month = f"by {month}"
        author = "contributor" if self.author_role == "unknown" else self.author_role
        return f"{author}{area_phrase}, {self.source}, {month}"

    def to_dict(self) -> dict[str, Any]:
        """Serialise to the JSON object that docs/api.md describes."""
        return {
            "area": self.area,
            "aspect": self.aspect,
            "polarity": self.polarity,
            "text": self.text,
            "source": self.source,
            "voice": self.author_role,
            "date": self.date,
            "url": self.url,
            "document": self.document_id,
        }


def format_answer_key(row_key: str, answer_index: int) -> str:
    """Return the key of one of the texts in a row. The first has the row's key. Stored format."""
    return f"{row_key}~a{answer_index + 1}" if answer_index else row_key


def get_row_key(key: str) -> str:
    """Return the key that all the texts of a row share, which inverts `format_answer_key`."""
    return re.sub(r"~a\d{1,3}(?=~|$)", "", key)


def format_month(iso_date: str) -> str:
    """Format an ISO 8601 date or month: "2009-11-05" becomes "Nov 2009"."""
    year, month = iso_date[:4], int(iso_date[5:7])
    return f"{_MONTH_ABBREVIATIONS[month - 1]} {year}"
