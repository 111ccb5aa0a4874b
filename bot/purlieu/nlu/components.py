"""The pipeline components that config.yml names. They translate between Rasa's messages and plain functions."""

# Rasa compares annotations with its own, which are `typing.List`, `typing.Dict` and `typing.Optional`.
# ruff: noqa: UP006, UP035, UP045
from dataclasses import replace
from typing import Any, Dict, List, Optional

# isort: off
import purlieu.rasa_runtime  # noqa: F401 (it must come before Rasa)

# isort: on
from rasa.engine.graph import ExecutionContext, GraphComponent
from rasa.engine.recipes.default_recipe import DefaultV1Recipe
from rasa.engine.storage.resource import Resource
from rasa.engine.storage.storage import ModelStorage
from rasa.nlu.classifiers.classifier import IntentClassifier
from rasa.nlu.extractors.extractor import EntityExtractorMixin
from rasa.shared.core.trackers import DialogueStateTracker
from rasa.shared.nlu.training_data.message import Message
from rasa.shared.nlu.training_data.training_data import TrainingData

from purlieu.nlu.parser import Parse, parse_message
from purlieu.nlu.project_intents import ProjectIntentClassifier
from purlieu.nlu.tokens import tokenize_message
from purlieu_actions.context import current_guide
from purlieu_actions.parsed_message import Entity
from purlieu_models.chat.labels import CONTEXTS, INTENTS

MIN_PROJECT_PROBABILITY = 0.5
MIN_UNHANDLED_PROBABILITY = 0.12
"""The lower threshold for a user's own intent, when the chat model has no answer for the message."""
MAX_UNSURE_PROBABILITY = 0.5
"""Below this probability for its best intent, the chat model gives way to the project's examples."""
_UNHANDLED_INTENTS = ("out_of_scope", "unsupported", "gibberish")
_RANKING_LENGTH = 3
_PARSE_ATTRIBUTE = "purlieu_parse"
_TYPES = DefaultV1Recipe.ComponentType


@DefaultV1Recipe.register(_TYPES.ENTITY_EXTRACTOR, is_trainable=False)
class CityEntityExtractor(GraphComponent, EntityExtractorMixin):
    """Parses a message with the current city's gazetteer and the chat model, and sets its entities."""

    @classmethod
    def create(
        cls,
        config: Dict[str, Any],
        model_storage: ModelStorage,
        resource: Resource,
        execution_context: ExecutionContext,
    ) -> CityEntityExtractor:
        return cls()

    def process(self, messages: List[Message], tracker: Optional[DialogueStateTracker] = None) -> List[Message]:
        slots = tracker.slots if tracker else {}
        context = slots["context"].value if "context" in slots else None
        if context is None and "last_question" in slots:
            # Release 0.1.0 stored no context.
            context = (slots["last_question"].value or {}).get("kind")
        for message in messages:
            parse = parse_message(
                message.get("text") or "", context if context in CONTEXTS else "none", current_guide()
            )
            message.set(_PARSE_ATTRIBUTE, parse)
            _set_entities(message, parse.entities)
        return messages


@DefaultV1Recipe.register(_TYPES.INTENT_CLASSIFIER, is_trainable=True)
class MaskedIntentClassifier(GraphComponent, IntentClassifier):
    """Sets the intent, from the chat model and the project's examples. It goes after `CityEntityExtractor`."""

    def __init__(
        self, storage: ModelStorage, resource: Resource, classifier: ProjectIntentClassifier | None = None
    ) -> None:
        self._storage = storage
        self._resource = resource
        self._classifier = classifier

    @classmethod
    def create(
        cls,
        config: Dict[str, Any],
        model_storage: ModelStorage,
        resource: Resource,
        execution_context: ExecutionContext,
    ) -> MaskedIntentClassifier:
        return cls(model_storage, resource)

    @classmethod
    def load(
        cls,
        config: Dict[str, Any],
        model_storage: ModelStorage,
        resource: Resource,
        execution_context: ExecutionContext,
        **kwargs: Any,
    ) -> MaskedIntentClassifier:
        with model_storage.read_from(resource) as directory:
            return cls(model_storage, resource, ProjectIntentClassifier.load(directory))

    def train(self, training_data: TrainingData) -> Resource:
        messages = [message for message in training_data.intent_examples if message.get("text")]
        classifier = ProjectIntentClassifier.fit(list(map(_mask_example, messages)), list(map(_get_label, messages)))
        with self._storage.write_to(self._resource) as directory:
            classifier.save(directory)
        return self._resource

    def process(self, messages: List[Message]) -> List[Message]:
        for message in messages:
            parse = self._apply_project_examples(message.data.pop(_PARSE_ATTRIBUTE))
            ranking = sorted(parse.intents.items(), key=lambda item: -item[1])[:_RANKING_LENGTH]
            intents = [
                {"name": "nlu_fallback" if name == "gibberish" else name, "confidence": confidence}
                for name, confidence in ranking
            ]
            message.set("intent", intents[0], add_to_output=True)
            message.set("intent_ranking", intents, add_to_output=True)
            _set_entities(message, parse.entities)
        return messages

    def _apply_project_examples(self, parse: Parse) -> Parse:
        assert self._classifier, "Rasa loads a component before it sends it messages."
        if not parse.tokens or parse.intent == "avoid_group":
            return parse
        words = ["[place]" if token.word.feature == "possible_place" else token.word.text for token in parse.tokens]
        label, probability = self._classifier.predict(words)
        intent, _, aspect = label.partition("/")
        is_custom = intent not in (*INTENTS, "nlu_fallback")
        is_unsure = parse.intents[parse.intent] < MAX_UNSURE_PROBABILITY
        is_unhandled = is_custom and (is_unsure or parse.intent in _UNHANDLED_INTENTS)
        threshold = MIN_UNHANDLED_PROBABILITY if is_unhandled else MIN_PROJECT_PROBABILITY
        if probability < threshold or not (is_custom or is_unsure or aspect or probability == 1):
            return parse
        entities = parse.entities
        if is_custom:
            # The chat model's roles mean nothing for an intent that it doesn't know.
            entities = [replace(entity, role=None) if entity.entity == "place" else entity for entity in entities]
        elif aspect and not any(entity.entity == "aspect" for entity in entities):
            entities = [*entities, Entity("aspect", aspect, 0, 0)]
        # The decision is made, so FallbackClassifier must not reverse it.
        return parse._replace(intents={intent: max(probability, MIN_PROJECT_PROBABILITY)}, entities=entities)


def _mask_example(message: Message) -> list[str]:
    """Return the words of an example, with each annotated place as a placeholder, so that training needs no city."""
    places = [entity for entity in message.get("entities") or () if entity["entity"] in ("place", "city")]
    words = []
    for token in tokenize_message(message.get("text"), None):
        place = next((place for place in places if place["start"] <= token.start < place["end"]), None)
        if place is None:
            words.append(token.word.text)
        elif place["start"] == token.start:
            words.append(f"[{place['entity']}]")
    return words


def _get_label(message: Message) -> str:
    aspect = message.get("metadata", {}).get("intent", {}).get("aspect")
    return f"{message.get('intent')}/{aspect}" if aspect else message.get("intent")


def _set_entities(message: Message, entities: list[Entity]) -> None:
    """Replace this pipeline's entities on `message`, keeping those of any other extractor."""
    extractor = CityEntityExtractor.__name__
    others = [fields for fields in message.get("entities") or () if fields.get("extractor") != extractor]
    own = [entity.to_rasa() | {"extractor": extractor} for entity in entities]
    message.set("entities", [*others, *own], add_to_output=True)
