"""The operations that change a search, and the pure function that applies them.

A search is a `Query` of kind "recommend". Each operation lists the fields that it may change, and changes no other.
"""

from collections.abc import Iterable
from dataclasses import dataclass, fields, replace
from typing import Any, ClassVar

from purlieu_knowledge.values.queries import Commute, Query, SearchConstraints, Traveller, TravelMode

EMPTY_SEARCH = Query("recommend")
UNNAMED_DESTINATION = "work"
"""The destination of a commute whose time is known before its place."""
_CONSTRAINT_FIELDS = frozenset(field.name for field in fields(SearchConstraints))


@dataclass(frozen=True)
class SetField:
    """Set a field of the search or of its constraints."""

    field: str
    value: Any

    def compute_changes(self, search: Query) -> dict[str, Any]:
        return {self.field: self.value}


@dataclass(frozen=True)
class AddItem:
    """Append `item` to a tuple field, moving it to the end if it is there already."""

    field: str
    item: Any

    def compute_changes(self, search: Query) -> dict[str, Any]:
        return {self.field: (*(item for item in get_field(search, self.field) if item != self.item), self.item)}


@dataclass(frozen=True)
class RemoveItem:
    """Remove a name from a tuple field."""

    field: str
    item: str

    def compute_changes(self, search: Query) -> dict[str, Any]:
        return {self.field: tuple(item for item in get_field(search, self.field) if not is_same_name(item, self.item))}


@dataclass(frozen=True)
class SetBudget:
    """Set the most to pay, as a monthly rent or a purchase price. An `amount` of None withdraws the budget."""

    field: ClassVar[str] = "budget"
    amount: int | None
    is_purchase: bool = False
    sharer_count: int | None = None
    """If set, `amount` is per person."""

    def compute_changes(self, search: Query) -> dict[str, Any]:
        total = self.amount and self.amount * (self.sharer_count or 1)
        return {
            "rent_pcm": None if self.is_purchase else total,
            "price": total if self.is_purchase else None,
            "is_buying": self.is_purchase,
            "sharer_count": self.sharer_count,
        }


@dataclass(frozen=True)
class SetCommute:
    """Add or change a commute. With no `destination`, change those of `traveller`, or else all of them."""

    field: ClassVar[str] = "commute"
    destination: str | None = None
    traveller: Traveller | None = None
    minutes: int | None = None
    mode: TravelMode | None = None
    extra_minutes: int = 0
    is_replacement: bool = False
    """Whether `destination` takes the place, and the time, of the traveller's present one."""

    def compute_changes(self, search: Query) -> dict[str, Any]:
        commutes = search.constraints.commute
        if targets := self._select_targets(commutes):
            return {"commute": tuple(self._update(commute) if commute in targets else commute for commute in commutes)}
        added = Commute(self.destination or UNNAMED_DESTINATION, traveller=self.traveller or "user")
        return {"commute": (*commutes, self._update(added))}

    def _select_targets(self, commutes: tuple[Commute, ...]) -> list[Commute]:
        if self.destination is None:
            # A time with no destination can only be for a commute that is already known.
            return select_commutes(commutes, self.traveller) or (list(commutes) if len(commutes) == 1 else [])
        for name in (self.destination, UNNAMED_DESTINATION):
            if matches := [commute for commute in commutes if is_same_name(commute.destination, name)]:
                return matches[:1]
        return select_commutes(commutes, self.traveller)[-1:] if self.is_replacement else []

    def _update(self, commute: Commute) -> Commute:
        minutes = self.minutes or commute.minutes
        return replace(
            commute,
            destination=self.destination or commute.destination,
            minutes=max(1, minutes + self.extra_minutes) if minutes else None,
            mode=self.mode or commute.mode,
        )


@dataclass(frozen=True)
class RemoveCommute:
    """Withdraw the commute to `destination`, or those of `traveller`, or with neither, all of them."""

    field: ClassVar[str] = "commute"
    destination: str | None = None
    traveller: Traveller | None = None

    def compute_changes(self, search: Query) -> dict[str, Any]:
        commutes = search.constraints.commute
        if self.destination:
            targets = [commute for commute in commutes if is_same_name(commute.destination, self.destination)]
        else:
            targets = select_commutes(commutes, self.traveller)
        return {"commute": tuple(commute for commute in commutes if commute not in targets)}


type Operation = SetField | AddItem | RemoveItem | SetBudget | SetCommute | RemoveCommute


def apply_operations(search: Query, operations: Iterable[Operation]) -> Query:
    """Return `search` with each of `operations` applied in order."""
    for operation in operations:
        changes = operation.compute_changes(search)
        constraint_changes = {name: changes.pop(name) for name in _CONSTRAINT_FIELDS & changes.keys()}
        search = replace(search, constraints=replace(search.constraints, **constraint_changes), **changes)
    return search


def get_field(search: Query, field: str) -> Any:
    """Return a field of `search` or of its constraints."""
    return getattr(search.constraints if field in _CONSTRAINT_FIELDS else search, field)


def select_commutes(commutes: tuple[Commute, ...], traveller: Traveller | None) -> list[Commute]:
    """Return the commutes of `traveller`, or all for None. If no owner was stated, the partner's is the later one."""
    if traveller is None:
        return list(commutes)
    if len(commutes) == 2 and all(commute.traveller == "user" for commute in commutes):
        return [commutes[traveller == "partner"]]
    return [commute for commute in commutes if commute.traveller == traveller]


def is_same_name(name: str, other_name: str) -> bool:
    """Compare names without case, taking a station for the area of the same name."""
    return name.lower().removesuffix(" station") == other_name.lower().removesuffix(" station")
