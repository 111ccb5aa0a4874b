"""The Answer that every channel renders, and its components.

Each component provides both plain text and structured fields. A channel chooses the layout but adds no content.
"""

from dataclasses import dataclass, field
from typing import Any, Literal

from purlieu_knowledge.values.documents import Aspect, Quote
from purlieu_knowledge.values.indicators import IndicatorValue, Series
from purlieu_knowledge.values.journeys import Journey
from purlieu_knowledge.values.locations import Location, NamedPlace
from purlieu_knowledge.values.profiles import Verdict
from purlieu_knowledge.values.queries import AnswerKind, IgnoredRequest, SearchConstraints

Layout = Literal["plain", "verdict", "traits", "contest", "tallies", "listed"]
_POLARITY_PREFIXES = {"positive": "+ ", "negative": "- ", None: ""}


@dataclass(frozen=True)
class SearchResult:
    """One area returned by a search."""

    area: str
    reason: str
    drawback: str
    rent_pcm: int | None = None
    price: int | None = None
    commute_minutes: dict[str, int] = field(default_factory=dict)
    """The travel time to each destination."""
    affordable_share: float | None = None
    """The fraction of the area's homes of the requested kind that are within the budget."""

    def to_dict(self) -> dict[str, Any]:
        """Serialise to the JSON object that docs/api.md describes."""
        return {
            "area": self.area,
            "why": self.reason,
            "catch": self.drawback,
            "rent_pcm": self.rent_pcm,
            "price": self.price,
            "minutes": dict(self.commute_minutes),
            "affordable_share": self.affordable_share,
        }


@dataclass(frozen=True)
class ListingCheck:
    """An asking rent or price, and the quartiles of comparable homes."""

    asking: int
    lower_quartile: int
    typical: int
    upper_quartile: int

    @property
    def position(self) -> Literal["below", "typical", "above"]:
        if self.asking < self.lower_quartile:
            return "below"
        return "above" if self.asking > self.upper_quartile else "typical"

    def to_dict(self) -> dict[str, Any]:
        """Serialise to an answer's `listing` object."""
        return {
            "asking": self.asking,
            "typical": self.typical,
            "lower_quartile": self.lower_quartile,
            "upper_quartile": self.upper_quartile,
            "position": self.position,
        }


@dataclass(frozen=True)
class Highlight:
    """A named place that many authors associate with `area`."""

    area: str
    name: str
    author_count: int

    def to_dict(self) -> dict[str, Any]:
        """Serialise to an element of an answer's `highlights`."""
        return {"area": self.area, "name": self.name, "mention_count": self.author_count}


@dataclass(frozen=True)
class Line:
    """One statement. Its text is "label: body · detail · detail"."""

    body: str
    label: str = ""
    details: tuple[str, ...] = ()
    emphasis: str = ""
    """A substring of `body` to highlight."""
    verdict: Verdict | None = None
    indicator: IndicatorValue | None = None
    """An indicator value stated in the line, which a channel may render as a gauge."""

    @property
    def text(self) -> str:
        return _format_labelled_list(self.label, self.body, *self.details)

    def to_dict(self) -> dict[str, Any]:
        """Serialise to the JSON object that docs/api.md describes."""
        return {
            "words": self.body,
            "label": self.label,
            "details": list(self.details),
            "stress": self.emphasis,
            "verdict": self.verdict.to_summary_dict() if self.verdict else None,
            "figure": self.indicator.to_dict() if self.indicator else None,
            "text": self.text,
        }


@dataclass(frozen=True)
class Section:
    """One card. Its heading is "position. title (location): outcome · detail", omitting empty fields."""

    title: str = ""
    lines: tuple[Line, ...] = ()
    quotes: tuple[Quote, ...] = ()
    layout: Layout = "plain"
    position: int | None = None
    area: str | None = None
    """The area at `position` in a numbered list."""
    location: str = ""
    outcome: str = ""
    details: tuple[str, ...] = ()
    verdict: Verdict | None = None
    """The verdict that `outcome` describes."""
    opinion_summaries: tuple[str, ...] = ()
    """Sentences that give the author counts by polarity. They are rendered between `lines` and `quotes`."""
    series: tuple[Series, ...] = ()
    result: SearchResult | None = None
    cited_indicators: tuple[IndicatorValue, ...] = ()
    """Indicator values stated without their source, which a footnote then credits."""

    @property
    def heading(self) -> str:
        label = f"{self.title} ({self.location})" if self.location else self.title
        if self.position:
            label = f"{self.position}. {label}"
        return _format_labelled_list(label, self.outcome, *self.details)

    @property
    def verdicts(self) -> list[Verdict]:
        return [verdict for verdict in (self.verdict, *(line.verdict for line in self.lines)) if verdict]

    @property
    def text(self) -> str:
        text_lines = [self.heading, *(line.text for line in self.lines), *self.opinion_summaries]
        text_lines += [
            f'  {_POLARITY_PREFIXES[quote.polarity]}"{quote.text}" ({quote.credit})' for quote in self.quotes
        ]
        return "\n".join(filter(None, text_lines))

    def to_dict(self) -> dict[str, Any]:
        """Serialise to the JSON object that docs/api.md describes."""
        return {
            "title": self.title,
            "layout": self.layout,
            "position": self.position,
            "area": self.area,
            "where": self.location,
            "outcome": self.outcome,
            "details": list(self.details),
            "said": list(self.opinion_summaries),
            "heading": self.heading,
            "verdict": self.verdict.to_summary_dict() if self.verdict else None,
            "lines": [line.to_dict() for line in self.lines],
            "series": [series.to_dict() for series in self.series],
            "quotes": [quote.to_dict() | {"credit": quote.credit} for quote in self.quotes],
        }


@dataclass(frozen=True)
class Chip:
    """An active constraint or preference, and the message that removes it."""

    label: str
    removal_message: str

    def to_dict(self) -> dict[str, str]:
        return {"label": self.label, "remove": self.removal_message}


@dataclass(frozen=True)
class Answer:
    """One reply. `headline` must be accurate on its own, because some users read nothing else."""

    kind: AnswerKind
    headline: str
    areas: tuple[str, ...] = ()
    aspects: tuple[Aspect, ...] = ()
    limits: SearchConstraints = SearchConstraints()
    chips: tuple[Chip, ...] = ()
    notes: tuple[str, ...] = ()
    """Notes on how the message was interpreted, shown below the headline."""
    sections: tuple[Section, ...] = ()
    footnotes: tuple[str, ...] = ()
    suggestions: tuple[str, ...] = ()
    """Follow-up messages, each of which can be sent verbatim."""
    ignored: tuple[IgnoredRequest, ...] = ()
    """Each request that was not applied. `answer_query` adds a note for any that no note mentions."""
    location: Location | None = None
    """The full postcode that the answer is about."""
    places: tuple[NamedPlace, ...] = ()
    listing: ListingCheck | None = None
    journeys: tuple[Journey, ...] = ()
    pick: str | None = None
    """In a comparison, the area that best fits the user's search, or None for a tie."""
    highlights: tuple[Highlight, ...] = ()
    operator_hint: str = ""
    """A command that would improve the answer. Only the terminal shows it, so it is not in `text` or the JSON."""

    @property
    def results(self) -> list[SearchResult]:
        return [section.result for section in self.sections if section.result]

    @property
    def verdicts(self) -> list[Verdict]:
        return [verdict for section in self.sections for verdict in section.verdicts]

    @property
    def quotes(self) -> list[Quote]:
        return [quote for section in self.sections for quote in section.quotes]

    @property
    def chips_text(self) -> str:
        return "Looking for: " + " · ".join(chip.label for chip in self.chips) if self.chips else ""

    @property
    def text(self) -> str:
        """The whole answer as plain text."""
        header_lines = filter(None, (self.headline, self.chips_text, *self.notes))
        paragraphs = ["\n".join(header_lines), *(section.text for section in self.sections), "\n".join(self.footnotes)]
        return "\n\n".join(filter(None, paragraphs))

    def to_dict(self) -> dict[str, Any]:
        """Serialise to the JSON object that docs/api.md describes."""
        sections = [section.to_dict() for section in self.sections]
        return {
            "kind": self.kind,
            "headline": self.headline,
            "areas": list(self.areas),
            "aspects": list(self.aspects),
            "limits": self.limits.to_dict(),
            "chips": [chip.to_dict() for chip in self.chips],
            "notes": list(self.notes),
            "sections": sections,
            "footnotes": list(self.footnotes),
            "suggestions": list(self.suggestions),
            "ignored": [request.to_dict() for request in self.ignored],
            "location": self.location.to_dict() if self.location else None,
            "places": [place.to_dict() for place in self.places],
            "listing": self.listing.to_dict() if self.listing else None,
            "journeys": [journey.to_dict() for journey in self.journeys],
            "pick": self.pick,
            "highlights": [highlight.to_dict() for highlight in self.highlights],
            "home": self.limits.home,
            "near": list(self.limits.near),
            "text": self.text,
            "verdicts": [verdict.to_dict() for verdict in self.verdicts],
            "quotes": [quote for section in sections for quote in section["quotes"]],
            "results": [result.to_dict() for result in self.results],
        }


def _format_labelled_list(label: str, *items: str) -> str:
    """Format as "label: item · item", omitting empty strings and their separators."""
    joined_items = " · ".join(filter(None, items))
    return ": ".join(filter(None, (label, joined_items)))
