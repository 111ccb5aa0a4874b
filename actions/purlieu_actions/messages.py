"""Send Answers, and the responses in domain.yml, from an action."""

from dataclasses import dataclass, field
from functools import cache

from rasa_sdk.executor import CollectingDispatcher

from purlieu_actions.parsed_message import Entity
from purlieu_knowledge.geography.city import City
from purlieu_knowledge.values.answers import Answer


@dataclass(frozen=True)
class DomainResponse:
    """A reference to a response template in domain.yml."""

    name: str
    values: dict[str, str] = field(default_factory=dict)
    """Values for the template's placeholders."""
    suggestions: tuple[str, ...] = ()
    """Buttons to add to the template's own."""


def send(dispatcher: CollectingDispatcher, answer: Answer) -> None:
    """Dispatch `answer` as the `custom` payload of a Rasa message. The channel serialises it."""
    dispatcher.utter_message(text=answer.headline, json_message=answer)  # type: ignore[arg-type]


def send_response(dispatcher: CollectingDispatcher, response: DomainResponse) -> None:
    """Have Rasa render `response`, so that its variations, conditions and slots work."""
    buttons = [{"title": suggestion, "payload": suggestion} for suggestion in response.suggestions]
    dispatcher.utter_message(response=response.name, buttons=buttons, **response.values)  # type: ignore[arg-type]


def build_place_clarification(place: Entity) -> DomainResponse:
    """Build the response that asks the user to clarify an ambiguous or unknown `place`."""
    choices = " or ".join(place.candidates)
    if place.entity == "place":
        return DomainResponse("utter_ask_which_place", {"choices": choices}, suggestions=place.candidates)
    if place.candidates:
        values = {"place": place.value, "choices": choices}
        return DomainResponse("utter_unknown_place_but_near", values, suggestions=place.candidates)
    return DomainResponse("utter_unknown_place", {"place": place.value})


@cache
def get_city_placeholders(city: City) -> dict[str, str]:
    """Return the placeholders that every template may use. The examples are popular areas with unambiguous names."""
    examples = sorted(city.areas, key=lambda area: (area.is_common_word or "(" in area.name, -area.popularity))[:2]
    return {
        "city": city.name,
        "currency": city.currency,
        "example": examples[0].name,
        "other_example": examples[-1].name,
    }
