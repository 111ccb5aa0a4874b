"""A per-place cache of the results of publish steps, so that a step recomputes only places whose text changed."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import Any

from sqlalchemy import bindparam, func, select
from sqlalchemy.engine import Connection

from purlieu_knowledge.digests import compute_digest
from purlieu_knowledge.geography.city import City
from purlieu_knowledge.store.schema import mentions, opinions, step_results
from purlieu_knowledge.store.store import Store

_DELETE_STATEMENT = step_results.delete().where(
    step_results.c.step == bindparam("step"), step_results.c.place == bindparam("place")
)
_INSERT_STATEMENT = step_results.insert()


class StepCache:
    """The cached results of one step. A place without text has no result.

    Each result is committed with the digest of its inputs, so an interrupted step resumes at the next place.

    Attributes:
        place_members: The result of `build_place_members`.
        stale_places: The places whose result is missing or outdated. Areas precede boroughs.
    """

    def __init__(self, city: City, store: Store, step: str, version: str) -> None:
        """Find the stale places, and delete the results of places that no longer have text.

        Args:
            city: The city whose places the step covers.
            store: The store that holds the cache.
            step: The step's name in the cache table.
            version: The version key of all the step's inputs other than the text.
        """
        self._store = store
        self._step = step
        self._step_condition = step_results.c.step == step
        self.place_members = build_place_members(city)
        with store.engine.connect() as connection:
            digest_query = select(step_results.c.place, step_results.c.mark).where(self._step_condition)
            stored_digests = dict(connection.execute(digest_query).all())
            checksums = _compute_area_checksums(connection)
        self._digests = {
            place: compute_digest([version, *map(checksums.get, members)])
            for place, members in self.place_members.items()
            if any(member in checksums for member in members)
        }
        self.stale_places = [place for place, digest in self._digests.items() if stored_digests.get(place) != digest]
        if removed_places := stored_digests.keys() - self._digests.keys():
            with store.begin_write() as connection:
                is_removed = step_results.c.place.in_(removed_places)
                connection.execute(step_results.delete().where(self._step_condition, is_removed))

    @contextmanager
    def begin_save(self, place: str, value: Any = ()) -> Iterator[Connection]:
        """Save the JSON-serialisable `value` for `place`, and yield the transaction for the caller's related writes."""
        with self._store.begin_write() as connection:
            key = {"step": self._step, "place": place}
            connection.execute(_DELETE_STATEMENT, key)
            connection.execute(_INSERT_STATEMENT, key | {"mark": self._digests[place], "value": value})
            yield connection

    def save_result(self, place: str, value: Any) -> None:
        with self.begin_save(place, value):
            pass

    def load_results(self, places: Collection[str] | None = None) -> dict[str, Any]:
        """Return the results of `places`, or of all places if it is None or empty, sorted by place."""
        query = (
            select(step_results.c.place, step_results.c.value)
            .where(self._step_condition, step_results.c.place.in_(places or self.place_members))
            .order_by(step_results.c.place)
        )
        return dict(self._store.fetch_rows(query).all())


def build_place_members(city: City) -> dict[str, list[str]]:
    """Map each area, then each borough, to the places whose text it includes: itself, then a borough's areas."""
    members = {area.name: [area.name] for area in city.areas}
    members |= {place.name: [place.name] for place in city.gazetteer if place.kind == "borough"}
    for area in city.areas:
        if area.borough in members and area.borough != area.name:
            members[area.borough].append(area.name)
    return members


def _compute_area_checksums(connection: Connection) -> dict[str, tuple[int, int, int]]:
    """Return the sentence count, the highest sentence id and the opinion count of each mentioned area.

    Sentence ids are never reused, so an equal count and an equal highest id imply the same sentences.
    """
    opinion_counts = dict(connection.execute(select(opinions.c.area, func.count()).group_by(opinions.c.area)).all())
    mention_query = select(mentions.c.area, func.count(), func.max(mentions.c.sentence)).group_by(mentions.c.area)
    return {
        area: (sentence_count, last_sentence_id, opinion_counts.get(area, 0))
        for area, sentence_count, last_sentence_id in connection.execute(mention_query)
    }
