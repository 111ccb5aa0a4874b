from dataclasses import fields

from hypothesis import given
from hypothesis import strategies as st

from purlieu_actions.interpretation import derive_operations
from purlieu_actions.operations import (
    EMPTY_SEARCH,
    AddItem,
    RemoveCommute,
    RemoveItem,
    SetBudget,
    SetCommute,
    SetField,
    apply_operations,
    get_field,
)
from purlieu_actions.parsed_message import Entity, ParsedMessage
from purlieu_knowledge.values.queries import Commute, Query, SearchConstraints

ALL_FIELDS = [*(field.name for field in fields(SearchConstraints)), "aspects", "features", "community"]
BUDGET_FIELDS = {"rent_pcm", "price", "is_buying", "sharer_count"}
TWO_COMMUTES = (Commute("Ashby", 30), Commute("Belmont", 40, traveller="partner"))

names = st.sampled_from(["Ashby", "Belmont", "Carlow"])
travellers = st.sampled_from([None, "user", "partner"])
list_fields = st.sampled_from(["near", "exclude", "regions", "exclude_regions", "lines", "avoid", "aspects"])
operations = st.one_of(
    st.builds(SetField, st.sampled_from(["bedrooms", "zone"]), st.none() | st.integers(1, 6)),
    st.builds(SetField, st.sampled_from(["step_free", "night_tube"]), st.booleans()),
    st.builds(AddItem, list_fields, names),
    st.builds(RemoveItem, list_fields, names),
    st.builds(SetBudget, st.none() | st.integers(500, 900_000), st.booleans(), st.none() | st.integers(2, 4)),
    st.builds(SetCommute, st.none() | names, travellers, st.none() | st.integers(10, 90), is_replacement=st.booleans()),
    st.builds(RemoveCommute, st.none() | names, travellers),
)
searches = st.lists(operations, max_size=12).map(lambda applied: apply_operations(EMPTY_SEARCH, applied))


def build_search(**constraints):
    return Query("recommend", constraints=SearchConstraints(**constraints))


def apply_entities(search, *entities):
    """Apply a message whose entities, each (type, value, role), are 20 characters apart."""
    spans = [
        Entity(kind, value, 20 * index, 20 * index + 5, role) for index, (kind, value, role) in enumerate(entities)
    ]
    return apply_operations(search, derive_operations(ParsedMessage("recommend", "", tuple(spans)), search)).constraints


@given(searches, st.lists(operations, max_size=4))
def test_apply_operations_changes_only_named_fields(search, applied):
    named_fields = {operation.field for operation in applied}
    named_fields |= BUDGET_FIELDS if "budget" in named_fields else set()
    result = apply_operations(search, applied)
    assert {name for name in ALL_FIELDS if get_field(result, name) != get_field(search, name)} <= named_fields


@given(searches, st.sampled_from(["safety", "quiet", "nightlife"]), st.sampled_from([None, "more", "avoid", "ignore"]))
def test_derive_operations_keeps_every_limit_after_aspect_change(search, aspect, role):
    constraints = apply_entities(search, ("aspect", aspect, role))
    assert {**vars(constraints), "avoid": ()} == {**vars(search.constraints), "avoid": ()}


@given(searches, names)
def test_derive_operations_ignores_mentioned_place(search, name):
    assert apply_entities(search, ("place", name, "aside")) == search.constraints


def test_derive_operations_changes_only_partners_time():
    constraints = apply_entities(build_search(commute=TWO_COMMUTES), ("minutes", 60, "partner"))
    assert constraints.commute == (TWO_COMMUTES[0], Commute("Belmont", 60, traveller="partner"))


def test_derive_operations_drops_only_partners_commute():
    assert apply_entities(build_search(commute=TWO_COMMUTES), ("drop", "commute2", None)).commute == TWO_COMMUTES[:1]


def test_derive_operations_gives_corrected_destination_the_old_time():
    search = build_search(commute=TWO_COMMUTES)
    constraints = apply_entities(search, ("place", "Ashby", "release"), ("place", "Carlow", "work"))
    assert constraints.commute == (Commute("Carlow", 30), TWO_COMMUTES[1])


def test_derive_operations_multiplies_budget_per_person():
    constraints = apply_entities(EMPTY_SEARCH, ("bedrooms", 3, None), ("budget", 900, None), ("cue", "each", None))
    assert constraints.rent_pcm == 2700
    assert apply_entities(Query("recommend", constraints=constraints), ("bedrooms", 4, None)).rent_pcm == 3600


def test_derive_operations_never_scales_sum_with_unit():
    assert apply_entities(EMPTY_SEARCH, ("tenure", "buy", None), ("budget", 800, None)).rent_pcm == 800
    assert apply_entities(EMPTY_SEARCH, ("tenure", "buy", None), ("budget", 450, "bare")).price == 450_000


def test_derive_operations_sets_no_budget_when_two_compete():
    assert apply_entities(EMPTY_SEARCH, ("budget", 1500, "rent"), ("budget", 60, "rent")).rent_pcm is None
