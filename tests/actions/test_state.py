import json

from purlieu_actions.parsed_message import Entity, ParsedMessage
from purlieu_actions.state import DialogueState
from purlieu_knowledge.values.queries import Commute, Query, SearchConstraints


def test_dialogue_state_round_trips_through_slots():
    search = Query(
        "recommend",
        aspects=("quiet",),
        constraints=SearchConstraints(1400, commute=(Commute("A", 30, "walk", "partner"),), avoid=("posh",)),
    )
    pending_message = ParsedMessage(
        "assess", "is B safe", (Entity("place", "B (X)", 3, 4, candidates=("B (X)", "B (Y)")),)
    )
    state = DialogueState(
        context="assess",
        last_query=Query("journey", ("C",), destinations=("D",), travel_mode="cycle", postcode="N4 2AB"),
        search=search,
        search_history=(Query("recommend"),),
        last_results=("D", "E"),
        shown_quotes=("0a", "1b"),
        pending_message=pending_message,
    )
    assert DialogueState.from_slots(json.loads(json.dumps(state.diff_slots(DialogueState())))) == state


def test_diff_slots_returns_only_changed_slots():
    previous_state = DialogueState(last_query=Query("assess"), last_results=("A",))
    assert DialogueState(last_results=("A",)).diff_slots(previous_state) == {"last_question": None}
