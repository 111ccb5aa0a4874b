"""The read-side facade from which answers are built."""

from collections.abc import Callable, Hashable
from functools import cached_property
from typing import TYPE_CHECKING, Any

from purlieu_knowledge.aspects import load_aspects
from purlieu_knowledge.geography.city import City
from purlieu_knowledge.geography.travel_times import TravelTimeEstimator
from purlieu_knowledge.profiles.builder import load_current_profiles
from purlieu_knowledge.store.locations import LocationIndex
from purlieu_knowledge.store.store import Store
from purlieu_knowledge.values.documents import Aspect
from purlieu_knowledge.values.profiles import Verdict
from purlieu_knowledge.workspace import Workspace

if TYPE_CHECKING:
    from purlieu_knowledge.extraction.pipeline import OpinionExtractor


class KnowledgeBase:
    """A city, its store, and an in-memory copy of its profiles.

    Attributes:
        aspects: The aspect definitions by id, as of the last `refresh`.
        profiles: The profile of each area and borough by name, as of the last `refresh`.
        progress: The build's progress, as of the last `refresh`.
    """

    def __init__(self, city: City, store: Store) -> None:
        self.city = city
        self.store = store
        self.locations = LocationIndex(city, store)
        self.travel_times = TravelTimeEstimator(city)
        # Load eagerly, so that an invalid series file fails at startup and not during a chat turn.
        city.user_series  # noqa: B018
        self._revision: int | None = None
        self._cache: dict[tuple[Hashable, ...], Any] = {}
        self.refresh()

    @classmethod
    def open(cls, workspace: Workspace) -> KnowledgeBase:
        """Open the city and the store of `workspace`. This writes the profiles if they are missing or stale."""
        return cls(City.open(workspace), Store.open(workspace))

    def refresh(self) -> None:
        """Reload the profiles if the store's revision has changed. Other threads may read concurrently."""
        progress = self.store.get_progress()
        revision = self.store.get_revision()
        if revision != self._revision:
            # The new revision may include an aspect that the user has just defined.
            load_aspects.cache_clear()
            aspects = load_aspects(self.city)
            profiles = load_current_profiles(self.city, self.store)
            self.aspects, self.profiles = aspects, profiles
            self._cache = {}
            self._revision = revision
        self.progress = progress

    @cached_property
    def extractor(self) -> OpinionExtractor:
        # Imported lazily: spaCy and the sentiment model take a second and 100 MB, and only text analysis needs them.
        from purlieu_knowledge.extraction.pipeline import OpinionExtractor

        return OpinionExtractor(self.city)

    def get_cached[T](self, function: Callable[..., T], *arguments: Hashable) -> T:
        """Return `function(self, *arguments)`, memoised until the store's revision changes."""
        # The local reference keeps a result computed from old profiles out of a cache that `refresh` has just replaced.
        cache = self._cache
        key = (function, *arguments)
        if key not in cache:
            cache[key] = function(self, *arguments)
        return cache[key]

    def get_verdict(self, area: str, aspect: Aspect) -> Verdict:
        """Return the verdict of `area` on `aspect`, or an "unknown" verdict if the profile has none."""
        return self.profiles[area].verdicts.get(aspect) or Verdict(area, aspect)

    def get_aspect_label(self, aspect: Aspect) -> str:
        return self.aspects[aspect].label

    def expand_place(self, place: str) -> tuple[str, ...]:
        """Return `place` followed, if it is a borough, by the names of its areas."""
        return (place, *(area.name for area in self.city.areas if area.borough == place))
