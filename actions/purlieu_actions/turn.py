"""Answer one request: decide, query the knowledge base, disclose what wasn't used, and record the answer."""

import logging
import zlib
from collections.abc import Iterator
from dataclasses import replace

from purlieu_actions.messages import DomainResponse
from purlieu_actions.operations import UNNAMED_DESTINATION
from purlieu_actions.parsed_message import ParsedMessage
from purlieu_actions.policy import Decision, decide
from purlieu_actions.queries import SEARCH_KINDS
from purlieu_actions.state import DialogueState
from purlieu_knowledge.answers import answer_query
from purlieu_knowledge.answers.components.formatting import format_list
from purlieu_knowledge.knowledge_base import KnowledgeBase
from purlieu_knowledge.values.answers import Answer, IgnoredRequest
from purlieu_knowledge.values.queries import ConversationContext, Query
from purlieu_models.chat.labels import CONTEXTS

MAX_DISCUSSED_AREAS = 12
MAX_SHOWN_QUOTES = 120
_CONTEXT_BY_RESPONSE = {"utter_avoid_group": "decline", "utter_start_over": "none"}
_CONTEXT_BY_RESPONSE |= dict.fromkeys(("utter_ask_area", "utter_ask_which_place"), "ask_area")
_CONTEXT_BY_RESPONSE |= dict.fromkeys(("utter_ask_which_budget", "utter_ask_near_or_not"), "recommend")

trace_logger = logging.getLogger("purlieu.trace")
"""At DEBUG, logs why each answer was chosen. Its records hold the user's words, so it is off unless asked for."""


def answer_message(
    message: ParsedMessage, state: DialogueState, knowledge_base: KnowledgeBase
) -> tuple[Answer | DomainResponse, DialogueState]:
    """Return the reply to `message`, and the next state."""
    decision = decide(message, state, knowledge_base.city)
    if trace_logger.isEnabledFor(logging.DEBUG):
        _log_trace(decision)
    state, query = decision.state, decision.reply
    if isinstance(query, DomainResponse):
        return query, replace(state, context=_CONTEXT_BY_RESPONSE.get(query.name, state.context))

    context = ConversationContext(
        search=_remove_unnamed_commute(state.search),
        last_results=state.last_results,
        discussed_areas=state.discussed_areas,
        shown_quotes=frozenset(state.shown_quotes),
    )
    ignored = tuple(_find_ignored_requests(decision.message, query))
    answer = answer_query(knowledge_base, replace(_remove_unnamed_commute(query), context=context, ignored=ignored))
    digest = zlib.crc32(answer.text.encode())
    answer = _disclose_readings(answer, decision.message, query, knowledge_base.city.currency)
    if digest == state.last_answer_digest:
        if not decision.message.entities and query.kind not in (*SEARCH_KINDS, "summary", "listing", "journey"):
            return DomainResponse("utter_nothing_more"), state
        opening = "That leaves the search as it was." if query.kind in SEARCH_KINDS else "I have nothing to add."
        answer = replace(answer, headline=f"{opening} {answer.headline}")
    return answer, replace(_record_answer(state, query, answer), last_answer_digest=digest)


def _has_unnamed_commute(query: Query) -> bool:
    return any(commute.destination == UNNAMED_DESTINATION for commute in query.constraints.commute)


def _remove_unnamed_commute(query: Query) -> Query:
    commutes = tuple(commute for commute in query.constraints.commute if commute.destination != UNNAMED_DESTINATION)
    return replace(query, constraints=replace(query.constraints, commute=commutes))


def _find_ignored_requests(message: ParsedMessage, query: Query) -> Iterator[IgnoredRequest]:
    """Yield each request in `message` that `query` doesn't carry."""
    if query.kind == "analyse":
        return
    no_data = [] if query.topic else list(message.get_values("no_data"))
    if query.kind in (*SEARCH_KINDS, "unsupported"):
        no_data += message.get_values("topic")
    if "drive" in message.get_values("mode"):
        no_data.append("driving times")
    yield from (IgnoredRequest(text, "no_data") for text in (*no_data, *message.get_values("unknown_line")))
    destinations = (*query.destinations, *(commute.destination for commute in query.constraints.commute))
    for place in message.get_entities("unknown_place"):
        if place.role not in ("aside", "release") and place.value not in destinations:
            yield IgnoredRequest(place.value, "unknown_place")
    if query.kind in SEARCH_KINDS:
        yield from (IgnoredRequest(text, "unclear") for text in message.get_values("doubtful_budget"))
        for commute in query.constraints.commute:
            if commute.destination == UNNAMED_DESTINATION and commute.minutes:
                yield IgnoredRequest(f"{commute.minutes} minutes' travel", "unclear")


def _disclose_readings(answer: Answer, message: ParsedMessage, query: Query, currency: str) -> Answer:
    """Add a note for each assumption that was made about `message`."""
    notes = [
        f'I\'ve read "{message.get_text(correction)}" as {correction.value}.'
        for correction in message.get_entities("correction")
        if correction.role != "aside"
    ]
    notes += [f"I've read {sign} as {currency}, without converting it." for sign in message.get_values("currency")]
    if query.kind in SEARCH_KINDS:
        constraints = query.constraints
        if constraints.sharer_count and (total := constraints.rent_pcm or constraints.price):
            share = total // constraints.sharer_count
            notes.append(f"That is {currency}{share:,} each for {constraints.sharer_count} people.")
        if _has_unnamed_commute(query):
            notes.append("Which station or postcode is nearest to where you travel? I'll add the journey.")
        if "drive" in message.get_values("mode") and answer.limits.commute:
            notes.append("These times are by public transport.")
    if query.kind == "recommend" and (candidates := message.get_values("place", None)):
        notes.append(
            f"I haven't kept to {format_list(candidates)}. Ask about {'them' if candidates[1:] else 'it'} too."
        )
        follow_up = f"Compare {format_list(candidates)}" if candidates[1:] else f"Tell me about {candidates[0]}"
        answer = replace(answer, areas=candidates, suggestions=(follow_up, *answer.suggestions))
    return replace(answer, notes=(*notes, *answer.notes))


def _record_answer(state: DialogueState, query: Query, answer: Answer) -> DialogueState:
    shown_quotes = (*state.shown_quotes, *(quote.key for quote in answer.quotes))[-MAX_SHOWN_QUOTES:]
    context = "ask_commute" if _has_unnamed_commute(query) and query.kind in SEARCH_KINDS else query.kind
    state = replace(state, shown_quotes=shown_quotes, context=context if context in CONTEXTS else "overview")
    if query.kind == "summary" or (query.kind == "analyse" and not answer.areas):
        return state
    if query.kind == "analyse":
        return replace(state, last_query=Query("overview", answer.areas))
    if query.kind == "unsupported" and state.last_query:
        # The focus may move, but the question that a follow-up repeats is still the last one answered.
        moves = bool(query.areas) and query.areas not in (state.last_query.areas, state.last_results)
        return replace(state, last_query=query) if moves else state

    last_results = tuple(result.area for result in answer.results)
    previous = state.last_query
    if query.kind == "compare" and not set(query.areas) < set(state.last_results):
        last_results = query.areas
    elif not last_results and previous and previous.kind not in SEARCH_KINDS:
        # After "is A safe?" and "what about B?", "which of them" means A and B.
        areas = tuple(dict.fromkeys((*previous.areas[-1:], *query.areas)))
        last_results = areas if len(areas) > 1 and not set(query.areas) <= set(state.last_results) else ()
    discussed = (*state.discussed_areas, *(() if query.kind == "recommend" else answer.areas))
    return replace(
        state,
        last_query=query,
        last_listing=query if query.kind == "listing" else state.last_listing,
        last_results=last_results or state.last_results,
        discussed_areas=tuple(dict.fromkeys(discussed))[-MAX_DISCUSSED_AREAS:],
    )


def _log_trace(decision: Decision) -> None:
    lines = [f"intent: {decision.message.intent}"]
    for entity in decision.message.entities:
        span = decision.message.get_text(entity)
        lines.append(f"entity: {span!r} is {entity.entity} {entity.value!r} ({entity.role}, {entity.confidence:.2f})")
    lines += [f"operation: {operation}" for operation in decision.operations]
    reply = decision.reply
    lines.append(f"answer: {reply.kind if isinstance(reply, Query) else reply.name}, because: {decision.reason}")
    trace_logger.debug("\n".join(lines))
