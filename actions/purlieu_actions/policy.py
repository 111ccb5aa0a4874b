"""Decide how to answer a message, given the conversation. This is the only module that chooses the kind of answer."""

from dataclasses import dataclass, replace
from typing import cast, get_args

from purlieu_actions.interpretation import derive_operations, select_budgets
from purlieu_actions.messages import DomainResponse, build_place_clarification
from purlieu_actions.operations import EMPTY_SEARCH, Operation, apply_operations
from purlieu_actions.parsed_message import Entity, EntityType, ParsedMessage
from purlieu_actions.queries import SEARCH_KINDS, build_area_query
from purlieu_actions.references import find_unresolved_place, resolve_references, resume_pending, select_subjects
from purlieu_actions.state import DialogueState
from purlieu_knowledge.geography.city import City
from purlieu_knowledge.values.queries import AnswerKind, Query

MAX_UNDO_DEPTH = 5
QUESTION_INTENTS = frozenset((*get_args(AnswerKind), "pick", "more", "undo")) - {"out_of_scope"}
"""Any other intent gets the response `utter_INTENT`."""
_LIMIT_ENTITIES: tuple[EntityType, ...] = ("budget", "zone", "drop", "minutes")
_LIMIT_FIELDS = ("budget", "commute")
"""What the user says of these holds for the whole conversation, whatever the message was about."""
_PAGED_KINDS = (*SEARCH_KINDS, "evidence", "nearby", "overview")
_KINDS_WITHOUT_AREA = ("recommend", "trends", "summary", "unsupported", "analyse")


@dataclass(frozen=True)
class Decision:
    """What to answer, the state before the answer is recorded, and why."""

    reply: Query | DomainResponse
    state: DialogueState
    message: ParsedMessage
    """The message with its references resolved."""
    reason: str
    operations: tuple[Operation, ...] = ()


def decide(message: ParsedMessage, state: DialogueState, city: City) -> Decision:
    """Return the decision for `message`."""
    if state.pending_message:
        message = resume_pending(state.pending_message, message, city.gazetteer) or message
    message = resolve_references(message, state, city.gazetteer)
    if message.intent == "start_over":
        return Decision(DomainResponse("utter_start_over"), DialogueState(), message, "start_over clears the state")
    if message.intent not in QUESTION_INTENTS:
        operations = _select_lasting_operations(message, state) if message.intent == "avoid_group" else ()
        state = update_search(state, operations)
        return Decision(DomainResponse(f"utter_{message.intent}"), state, message, "fixed reply", operations)

    state = replace(state, pending_message=None)
    if message.intent == "undo":
        return _undo(message, state)
    if message.get_entities("ordinal", None, "exclude") and not message.get_places(None):
        response = DomainResponse("utter_ask_which_listed", suggestions=state.last_results)
        return Decision(response, state, message, "an ordinal points past the last list")

    has_focus = bool(state.last_query and (state.last_query.areas or state.last_results))
    subjects = select_subjects(message, has_focus=has_focus)
    kind, reason = choose_kind(message, subjects, state)
    if kind == "analyse":
        return _decide_analysis(message, state)
    if kind == "recommend":
        return _decide_search(message, state, city, reason)
    return _decide_area_question(kind, message, subjects, state, reason)


def choose_kind(message: ParsedMessage, subjects: list[Entity], state: DialogueState) -> tuple[AnswerKind, str]:
    """Return the kind of answer, and the reason. It is the intent's own, unless the message can't be answered so."""
    intent, last = message.intent, state.last_query
    has_focus = bool(last and (last.areas or state.last_results))
    has_topic = message.has_entity("aspect", "feature", "group", "category", "line") or any(
        message.has_cue(cue) for cue in ("night", "step_free", "night_tube")
    )
    if intent == "more":
        if last and last.kind in _PAGED_KINDS:
            return last.kind, "more of the last answer"
        return ("evidence", "more about the last area") if has_focus else ("recommend", "nothing to continue")
    if intent in ("assess", "overview", "compare", "pick", "similar") and not subjects:
        names_region = bool(message.get_entities("region", None, "near"))
        if (names_region and intent != "similar") or (not has_focus and message.has_entity(*_LIMIT_ENTITIES)):
            return "recommend", "limits or a region, and no area"
    if intent in ("assess", "nearby") and not has_topic and message.has_entity("no_data", "topic"):
        if intent == "assess" and message.has_entity("topic"):
            return "figures", "a named figure"
        return "unsupported", "its only topic has no data"
    is_single_limit = len(message.entities) <= 2 and not (has_topic or subjects)
    is_single_limit &= message.has_entity(*_LIMIT_ENTITIES, "bedrooms")
    if intent == "recommend" and last and last.kind == "similar" and is_single_limit:
        return "similar", "a limit on the last likeness"
    is_about_listing = last is not None and last.kind == "listing" and not subjects
    if intent == "assess" and is_about_listing and message.get_values("aspect") == ("price",):
        return "listing", "the price of the last listing"
    if intent == "journey" and message.get_last_value("mode") == "drive":
        return "unsupported", "there are no driving times"
    if intent == "pick" or (intent in ("assess", "overview") and len(subjects) > 1):
        return "compare", "several areas"
    if intent == "overview" and has_topic and message.get_values("aspect", None) not in (("general",), ("live",)):
        return "assess", "an overview with an aspect"
    return cast(AnswerKind, intent), "the intent"


def update_search(state: DialogueState, operations: tuple[Operation, ...]) -> DialogueState:
    """Apply `operations` to the search and, if that changes it, keep the old one for undo."""
    search = apply_operations(state.search, operations)
    if search == state.search:
        return state
    return replace(state, search=search, search_history=(*state.search_history, state.search)[-MAX_UNDO_DEPTH:])


def _select_lasting_operations(message: ParsedMessage, state: DialogueState) -> tuple[Operation, ...]:
    if not (message.has_entity("budget") or message.get_places("work", "partner_work")):
        return ()
    fields = (*_LIMIT_FIELDS, "bedrooms", "home")
    return tuple(operation for operation in derive_operations(message, state.search) if operation.field in fields)


def _undo(message: ParsedMessage, state: DialogueState) -> Decision:
    if not state.search_history:
        return Decision(DomainResponse("utter_nothing_to_undo"), state, message, "the search has no history")
    state = replace(state, search=state.search_history[-1], search_history=state.search_history[:-1])
    reply = DomainResponse("utter_start_over") if state.search == EMPTY_SEARCH else state.search
    return Decision(reply, state, message, "undo restores the previous search")


def _decide_analysis(message: ParsedMessage, state: DialogueState) -> Decision:
    text = message.get_last_value("pasted") or (message.text if message.has_entity("place") else None)
    if not text:
        return Decision(
            DomainResponse("utter_ask_for_text"), replace(state, pending_message=message), message, "no text"
        )
    return Decision(Query("analyse", aspects=message.get_values("aspect"), text=text), state, message, "the intent")


def _decide_search(message: ParsedMessage, state: DialogueState, city: City, reason: str) -> Decision:
    last = state.last_query
    if last and last.kind == "assess" and not (message.entities or state.search.aspects):
        # "Is X quiet?", and then "so where is?".
        message = replace(message, entities=tuple(Entity("aspect", aspect, 0, 0) for aspect in last.aspects))
    operations = tuple(derive_operations(message, state.search, state.search_history))
    state = update_search(state, operations)
    if question := _find_search_question(message, city):
        if find_unresolved_place(message.get_places("near")):
            state = replace(state, pending_message=message)
        return Decision(question, state, message, "two readings compete", operations)

    query = state.search
    is_same_list = last is not None and last.kind == "recommend"
    if message.intent == "more" and last and is_same_list and not operations:
        query = replace(query, page=last.page + 1, baseline_areas=last.baseline_areas)
    elif message.get_entities("aspect", "more") and not message.has_entity(*_LIMIT_ENTITIES):
        is_list_in_focus = is_same_list or (last is not None and set(last.areas) <= set(state.last_results))
        query = replace(query, baseline_areas=state.last_results if is_list_in_focus else ())
    return Decision(replace(query, text=message.text.strip()[:300]), state, message, reason, operations)


def _find_search_question(message: ParsedMessage, city: City) -> DomainResponse | None:
    """Return the one question to ask before searching, if two readings of `message` compete."""
    if len(budgets := select_budgets(message)) > 1:
        amounts = [f"{city.currency}{round(budget.value):,}" for budget in budgets]
        suggestions = tuple(f"Set the budget to {amount}" for amount in amounts)
        return DomainResponse("utter_ask_which_budget", {"choices": " or ".join(amounts)}, suggestions)
    if unclear := (*message.get_values("place", "unclear"), *message.get_values("region", "unclear")):
        suggestions = (f"Near {unclear[0]}", f"Not {unclear[0]}")
        return DomainResponse("utter_ask_near_or_not", {"place": unclear[0]}, suggestions)
    unresolved = find_unresolved_place(message.get_places("near"))
    # In a fuller request, an unknown place is reported as ignored, and the rest is answered.
    if unresolved and (unresolved.entity == "place" or len(message.entities) <= 2):
        return build_place_clarification(unresolved)
    return None


def _decide_area_question(
    kind: AnswerKind, message: ParsedMessage, subjects: list[Entity], state: DialogueState, reason: str
) -> Decision:
    last = state.last_query
    if kind == "similar":
        unnamed = replace(message, entities=tuple(entity for entity in message.entities if entity not in subjects))
        operations = tuple(derive_operations(unnamed, state.search))
    else:
        operations = () if kind in ("listing", "journey") else _select_lasting_operations(message, state)
    state = update_search(state, operations)
    query = build_area_query(kind, message, subjects, state)

    if kind != "unsupported" and (unresolved := find_unresolved_place(subjects)):
        # With no area left in focus, a later "is it safe?" can't be answered about the place before this one.
        state = replace(state, pending_message=message, last_query=replace(query, areas=()), last_results=())
        return Decision(build_place_clarification(unresolved), state, message, "unresolved place", operations)
    if kind == "compare" and len(query.areas) == 1:
        if query.aspects and subjects:
            return Decision(replace(query, kind="assess"), state, message, "one area to compare", operations)
        response = DomainResponse("utter_ask_other_area", {"area": query.areas[0]})
        return Decision(response, replace(state, last_query=query), message, "one area to compare", operations)
    if not (query.areas or query.topic or kind in _KINDS_WITHOUT_AREA):
        state = replace(state, pending_message=message, last_query=query)
        return Decision(DomainResponse("utter_ask_area"), state, message, "no area in focus", operations)

    if kind == "similar":
        # Likeness stands in for the earlier wishes, which are kept for the next plain search.
        wishes = last.aspects if last and last.kind == "similar" and not subjects else ()
        aspects = tuple(dict.fromkeys((*wishes, *message.get_values("aspect", None, "more"))))
        query = replace(state.search, kind=kind, areas=query.areas[:1], aspects=aspects)
    if last and kind in _PAGED_KINDS and (message.intent == "more" or _is_same_question(query, last)):
        query = replace(last, page=last.page + 1) if last.kind == kind else query
    return Decision(query, state, message, reason, operations)


def _is_same_question(query: Query, last: Query) -> bool:
    return query.kind in ("evidence", "overview") and replace(query, text=last.text, page=last.page) == last
