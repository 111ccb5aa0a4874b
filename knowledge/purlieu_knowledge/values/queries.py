"""The structured form of a user's request, after context resolution."""

from dataclasses import dataclass
from typing import Any, Literal

from purlieu_knowledge.values.documents import Aspect, AuthorRole, Polarity

AnswerKind = Literal[
    "assess",
    "overview",
    "compare",
    "recommend",
    "similar",
    "evidence",
    "figures",
    "trends",
    "analyse",
    "nearby",
    "journey",
    "listing",
    "explain",
    "summary",
    "unsupported",
    "clarify",
    "unknown_place",
    "decline",
    "out_of_scope",
    "smalltalk",
]
TravelMode = Literal["transit", "walk", "cycle"]
Traveller = Literal["user", "partner"]
SchoolStage = Literal["primary", "secondary"]


@dataclass(frozen=True)
class Commute:
    """A maximum travel time to a destination."""

    destination: str
    """A place name, or the user's text if it matched no place."""
    minutes: int | None = None
    mode: TravelMode = "transit"
    traveller: Traveller = "user"

    def to_dict(self) -> dict[str, Any]:
        """Serialise to an element of `limits.commute`, which omits `mode` for public transport."""
        fields = {"to": self.destination, "minutes": self.minutes}
        return fields if self.mode == "transit" else fields | {"mode": self.mode}


@dataclass(frozen=True)
class SearchConstraints:
    """The hard constraints that every search result must satisfy."""

    rent_pcm: int | None = None
    """The maximum rent per calendar month."""
    price: int | None = None
    """The maximum sale price."""
    is_buying: bool = False
    """Whether to report sale prices even though `price` is None."""
    sharer_count: int | None = None
    """If the budget was given per person, the number of people. `rent_pcm` and `price` are always totals."""
    bedrooms: int | None = None
    home: Literal["room", "studio", "flat", "house"] | None = None
    commute: tuple[Commute, ...] = ()
    regions: tuple[str, ...] = ()
    """A result must be in one of these, such as "north" or "south-east"."""
    exclude_regions: tuple[str, ...] = ()
    zone: int | None = None
    near: tuple[str, ...] = ()
    """Places that a result must be inside (a borough) or close to (any other kind)."""
    exclude: tuple[str, ...] = ()
    avoid: tuple[Aspect, ...] = ()
    lines: tuple[str, ...] = ()
    """Elements of `City.line_names`, one of which must stop within a walk."""
    step_free: bool = False
    night_tube: bool = False

    def to_dict(self) -> dict[str, Any]:
        """Serialise to an answer's `limits` object, omitting unset constraints.

        Clients compare that object for equality, so `home` and `near` are serialised beside it, by `Answer.to_dict`.
        """
        constraints = {
            "rent_pcm": self.rent_pcm,
            "price": self.price,
            "bedrooms": self.bedrooms,
            "commute": [commute.to_dict() for commute in self.commute],
            "region": self.regions[0] if len(self.regions) == 1 else None,
            "regions": list(self.regions) if len(self.regions) > 1 else None,
            "exclude_regions": list(self.exclude_regions),
            "zone": self.zone,
            "exclude": list(self.exclude),
            "avoid": list(self.avoid),
            "lines": [line.removesuffix(" line") for line in self.lines],
            "step_free": self.step_free,
            "night_tube": self.night_tube,
        }
        return {key: value for key, value in constraints.items() if value}


@dataclass(frozen=True)
class IgnoredRequest:
    """A part of a message that an answer did not apply."""

    text: str
    reason: Literal["no_data", "unknown_place", "unclear"]

    def to_dict(self) -> dict[str, str]:
        return {"text": self.text, "reason": self.reason}


@dataclass(frozen=True)
class ConversationContext:
    """What the conversation has established before a query."""

    search: Query | None = None
    """The user's constraints and preferences so far, for advice that bears on this user."""
    last_results: tuple[str, ...] = ()
    """The areas of the last shortlist or comparison."""
    discussed_areas: tuple[str, ...] = ()
    shown_quotes: frozenset[str] = frozenset()
    """The `Quote.key` of each quote that must not be shown again."""


@dataclass(frozen=True)
class Query:
    """One request to the answer layer."""

    kind: AnswerKind
    areas: tuple[str, ...] = ()
    """Place names, in message order. A station or postcode district resolves to its area."""
    aspects: tuple[Aspect, ...] = ()
    constraints: SearchConstraints = SearchConstraints()
    text: str = ""
    """The message text, which is searched for indicator and community names, or analysed."""
    page: int = 0
    """The zero-based page of results. On an overview, how many times the same question has just been asked."""
    after_dark: bool = False
    community: str | None = None
    """The user's term for their own community, if they are searching for it."""
    topic: str | None = None
    """Free text for the quote search."""
    polarity: Polarity | None = None
    author_role: AuthorRole | None = None
    since_year: int | None = None
    """The earliest year of quotes to return."""
    baseline_areas: tuple[str, ...] = ()
    """For a comparative such as "cheaper", the previous results. New ones must score higher on the last aspect."""
    postcode: str | None = None
    """A full postcode, such as "N4 2AB", that the query is about. `areas` then holds its district."""
    features: tuple[str, ...] = ()
    """The user's words for things that they want in an area and that no aspect covers, such as "a lido"."""
    school_stage: SchoolStage | None = None
    categories: tuple[str, ...] = ()
    """For `nearby`, the categories of named place. If empty, the query asks what is around in general."""
    destinations: tuple[str, ...] = ()
    """For `journey`, where to travel from each of `areas`: a place name, a full postcode, or unrecognised words."""
    travel_mode: TravelMode = "transit"
    asking_amount: int | None = None
    """For `listing`, the asking rent a month or, if `constraints.is_buying`, the asking price."""
    source: str | None = None
    """The user's words for the one source that quotes must come from."""
    asks_for_pick: bool = False
    """For `compare`, whether the user asked which area to choose."""
    asks_for_worst: bool = False
    """Whether the user asked which area is worst on `aspects`, as in "which is the most expensive?"."""
    ignored: tuple[IgnoredRequest, ...] = ()
    """The parts of the message that this query doesn't carry. The answer reports them with its own."""
    context: ConversationContext = ConversationContext()
