"""Resolve ordinals, ambiguous names and replies to "which place?" against the conversation."""

import re
from dataclasses import replace

from purlieu_actions.operations import is_same_name
from purlieu_actions.parsed_message import Entity, ParsedMessage
from purlieu_actions.state import DialogueState
from purlieu_knowledge.geography.distance import compute_distance_km
from purlieu_knowledge.geography.gazetteer import Gazetteer

OTHER_ONE = 99
"""The ordinal that stands for "the other one"."""
_ALTERNATIVE = re.compile(r"(?i)\W*(?:oh,? )?n?or (?:in )?")
_LOCATION_HINT = re.compile(r"(?i).{0,25}\b(?:in|near|by|next to|close to) ")
_NEW_QUESTION = re.compile(r"(?i)\W*(?:tell|what|how)")
_WHOLE_BOROUGH = re.compile(r"(?i)\b(?:whole|entire|meant? the) borough\b|\bborough as a whole\b")


def resolve_references(message: ParsedMessage, state: DialogueState, gazetteer: Gazetteer) -> ParsedMessage:
    """Replace each ordinal that points at an area with that area, and settle each homonym that context settles."""
    focus = state.last_query.areas if state.last_query else ()
    own_list = tuple(place.value for place in message.get_entities("place", None, "aside"))
    listed = state.last_results or own_list
    if not state.last_results and message.get_entities("ordinal", None):
        # The ordinals choose among the message's own places.
        for place in message.get_entities("place", None):
            message = message.replace_entity(place, replace(place, role="aside"))
    for ordinal in message.get_entities("ordinal"):
        if ordinal.value == OTHER_ONE:
            areas = [area for area in listed if area not in focus]
        else:
            areas = [listed[ordinal.value]] if -len(listed) <= ordinal.value < len(listed) else []
        if areas:
            message = message.replace_entity(ordinal, *(replace(ordinal, entity="place", value=area) for area in areas))

    if len(focus) == 1 and not message.get_places() and _WHOLE_BOROUGH.search(message.text):
        boroughs = [place for place in gazetteer.lookup(gazetteer[focus[0]].borough or "") if place.kind == "borough"]
        if boroughs and state.last_query:
            intent = message.intent if message.has_entity("aspect", "topic") else state.last_query.kind
            message = ParsedMessage(intent, message.text, (Entity("place", boroughs[0].name, 0, 0), *message.entities))

    known_names = {*state.last_results, *state.discussed_areas}
    for place in message.get_entities("place"):
        if not place.candidates:
            continue
        hints = [
            hint
            for hint in message.get_entities("place")
            if not hint.candidates and _LOCATION_HINT.fullmatch(message.text, place.end, hint.start)
        ]
        neighbours = [other for other in message.get_entities("place", None) if not other.candidates]
        if len(recent := known_names.intersection(place.candidates)) == 1:
            message = message.replace_entity(place, replace(place, value=recent.pop(), candidates=()))
        elif hints and place.role is None:
            nearest = _find_nearest(place.candidates, hints[0].value, gazetteer)
            message = message.replace_entity(place, replace(place, value=nearest, candidates=()))
            message = message.replace_entity(hints[0], replace(hints[0], role="aside"))
        elif neighbours and "/" in message.text[place.start - 1 : place.end + 1]:
            # "A/B" names adjoining areas.
            nearest = _find_nearest(place.candidates, neighbours[0].value, gazetteer)
            message = message.replace_entity(place, replace(place, value=nearest, candidates=()))
    subjects = message.get_entities("place", None)
    landmarks = [place for place in subjects if gazetteer[place.value].kind == "landmark"]
    if message.intent in ("assess", "overview") and len(landmarks) < len(subjects):
        # Beside an area, a landmark only says where in it.
        for landmark in landmarks:
            message = message.replace_entity(landmark, replace(landmark, role="aside"))
    return _resolve_search_roles(message, state, gazetteer) if message.intent == "recommend" else message


def _resolve_search_roles(message: ParsedMessage, state: DialogueState, gazetteer: Gazetteer) -> ParsedMessage:
    """Set the roles that depend on the search so far, which the chat model doesn't see."""
    constraints, places = state.search.constraints, message.get_entities("place")
    withdrawn = [
        place
        for place in message.get_entities("place", "exclude", "release")
        if any(is_same_name(place.value, commute.destination) for commute in constraints.commute)
    ]
    follows_exclusion = bool(state.search_history) and len(constraints.exclude) > len(
        state.search_history[-1].constraints.exclude
    )
    for place in places:
        if place in withdrawn or place.role in ("work", "partner_work"):
            continue
        is_alone = sum(entity.entity not in ("cue", "drop") for entity in message.entities) == 1
        if (
            (len(withdrawn) == 1 and len(places) == 2 and place.role != "aside")
            or (state.context == "ask_commute" and is_alone and place.role != "exclude")
            or (place.role == "near" and gazetteer[place.value].kind in ("station", "landmark"))
        ):
            message = message.replace_entity(place, replace(place, role="work"))
        elif follows_exclusion and is_alone and _ALTERNATIVE.fullmatch(message.text[: place.start]):
            message = message.replace_entity(place, replace(place, role="exclude"))
    return message


def select_subjects(message: ParsedMessage, *, has_focus: bool) -> list[Entity]:
    """Return the places that `message` asks about.

    A place with another role serves if there is no subject: "I work in X, is it safe?". One that is merely mentioned
    serves only if the conversation isn't already about an area.
    """
    subjects = message.get_places(None, "origin")
    if message.intent in ("compare", "pick") and len(subjects) < 2:
        subjects = message.get_places(None, "near")
        if len(subjects) < 2 and not has_focus:
            subjects = message.get_places(None, "near", "aside")
    subjects = subjects or message.get_places("near", "unclear")
    if message.intent in ("assess", "overview") and len(message.entities) == 1:
        # "No, X" corrects the area.
        subjects = subjects or message.get_places("exclude")
    if not subjects and not has_focus:
        subjects = message.get_entities("place", "aside")[-1:] or message.get_entities("place")[-1:]
    return list({place.value: place for place in subjects}.values())


def find_unresolved_place(places: list[Entity]) -> Entity | None:
    """Return the place to ask about: the first homonym or, if no place is known, the first unknown one."""
    homonyms = (place for place in places if place.entity == "place" and place.candidates)
    if any(place.entity == "place" for place in places):
        return next(homonyms, None)
    return next(iter(places), None)


def resume_pending(pending: ParsedMessage, reply: ParsedMessage, gazetteer: Gazetteer) -> ParsedMessage | None:
    """Return `pending` with the place that `reply` supplies, or None if the user has moved on."""
    if pending.intent == "analyse":
        is_question = "?" in reply.text or _NEW_QUESTION.match(reply.text)
        is_passage = reply.has_entity("place") and not is_question and reply.intent != "avoid_group"
        return replace(reply, intent="analyse") if is_passage else None
    new_aspects = set(reply.get_values("aspect", None)) - set(pending.get_values("aspect"))
    if new_aspects or reply.has_entity("budget", "bedrooms", "asking") or reply.intent == "avoid_group":
        return None
    unresolved = find_unresolved_place([place for place in pending.get_places() if place.role != "aside"])
    if unresolved and unresolved.candidates:
        name = _select_candidate(unresolved, reply, gazetteer)
        if name is not None:
            chosen = replace(unresolved, entity="place", value=name, candidates=())
            return pending.replace_entity(unresolved, chosen)
    places = reply.get_entities("place")
    is_bare_name = sum(place.end - place.start for place in places) > len(reply.text.strip()) - len("sorry, I meant ")
    is_bare_name |= reply.intent == "overview" and not _NEW_QUESTION.match(reply.text)
    if not places or not is_bare_name or (unresolved and unresolved.entity == "place"):
        return None
    role = unresolved.role if unresolved else None
    supplied = [replace(entity, role=role, start=0, end=0) for entity in (*places, *reply.get_entities("postcode"))]
    return replace(pending, entities=(*supplied, *(entity for entity in pending.entities if entity != unresolved)))


def _select_candidate(unresolved: Entity, reply: ParsedMessage, gazetteer: Gazetteer) -> str | None:
    candidates = unresolved.candidates
    names = [place.value for place in reply.get_entities("place") if not place.candidates]
    indices = [index for index in reply.get_values("ordinal") if -len(candidates) <= index < len(candidates)]
    if chosen := [name for name in names if name in candidates] or [candidates[index] for index in indices]:
        return chosen[0]
    if unresolved.entity == "unknown_place":
        return candidates[0] if reply.intent == "affirm" else None
    for county in reply.get_values("unknown_place"):
        if aliased := gazetteer.lookup(f"{gazetteer[candidates[0]].short_name} {county}"):
            return aliased[0].name
    if names:
        hint = gazetteer[names[0]]
        inside = [name for name in candidates if gazetteer[name].borough in (hint.name, hint.borough)]
        if inside or not reply.get_entities("place", None):
            return _find_nearest(tuple(inside) or candidates, hint.name, gazetteer)
    elif region := reply.get_last_value("region"):
        north, east = ("north" in region) - ("south" in region), ("east" in region) - ("west" in region)
        return max(candidates, key=lambda name: north * gazetteer[name].latitude + east * gazetteer[name].longitude)
    return None


def _find_nearest(names: tuple[str, ...], hint: str, gazetteer: Gazetteer) -> str:
    return min(names, key=lambda name: compute_distance_km(gazetteer[name], gazetteer[hint]))
