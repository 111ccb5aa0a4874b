"""Generate seeded messages for the benchmark clients."""

import random
import re
from collections import defaultdict
from itertools import cycle

from purlieu_knowledge.geography.city import City
from purlieu_knowledge.workspace import Workspace
from purlieu_models.chat.labels import PLACE_TAGS
from purlieu_tools.training.chat.annotation import MARK_PATTERN, read_corpus_lines

_INTENT_SEQUENCES = (
    ("assess", "follow_up", "evidence", "compare", "thank"),
    ("recommend", "follow_up", "overview", "assess", "figures"),
    ("overview", "assess", "follow_up", "trends", "similar"),
    ("assess", "follow_up", "recommend", "more", "out_of_scope"),
    ("recommend", "explain", "journey", "nearby", "listing"),
)
_CONTEXTUAL_INTENTS = ("more", "undo", "pick", "explain", "summary")
_MAX_PLACES_PER_KIND = 100
_MAX_MESSAGE_LENGTH = 10_000
_FUZZ_TOKENS = (
    *"£ $ 0 9 1, 1.5 k m pcm pw bed zone mins hours half hundred million to under not no and or but near in".split(),  # noqa: SIM905
    *("/restart", '/greet{"place": "x"}', "{0[", "<!channel>", "<b>", "&amp;", "%s", "\\", '"', "'", "(", "?", "-"),
    *("\n", "\0", "\ud83d", "\u202e", "İ", "ß", "²", "٣", "中", "🏠", "e\u0301", "1e999", "NaN", "9" * 400),
    *("safe", "cheap", "work at", "compare", "like", "quotes on", "since", "first", "analyse this:", "help me choose"),
)


class MessageGenerator:
    """Samples the chat model's corpus, replacing its place names with places of the workspace's city.

    An example repeats only after its intent's other examples have been used, so a message cache would gain little.
    """

    def __init__(self, workspace: Workspace) -> None:
        self._rng = random.Random(0)
        self._corpus_gazetteer = City.open(Workspace(workspace.home, "london")).gazetteer
        self._names_by_kind: dict[str, list[str]] = defaultdict(list)
        for place in sorted(City.open(workspace).gazetteer, key=lambda place: -place.popularity):
            self._names_by_kind[place.kind].append(place.name)
        self._examples_by_intent = {
            intent: cycle(self._rng.sample(examples, len(examples))) for intent, examples in _load_examples().items()
        }

    def sample_area(self) -> str:
        return self._sample_place("area")

    def sample_message(self, intent: str, place_name: str | None = None) -> str:
        """Return the next example of `intent`. Each place in it becomes `place_name`, or a random one of its kind."""

        def replace_mark(mark: re.Match[str]) -> str:
            places = self._corpus_gazetteer.lookup(mark["span"]) if mark["label"] in PLACE_TAGS else ()
            return (place_name or self._sample_place(places[0].kind)) if places else mark["span"]

        return MARK_PATTERN.sub(replace_mark, next(self._examples_by_intent[intent])).replace("||", "")

    def sample_conversation(self) -> list[str]:
        return [self.sample_message(intent) for intent in self._rng.choice(_INTENT_SEQUENCES)]

    def sample_any_intent(self) -> str:
        """Return a message with a random intent. A sequence of these reaches unusual dialogue states."""
        place_name = None
        if self._rng.random() < 0.3:
            place_name = self._sample_place(self._rng.choice(list(self._names_by_kind)))
        # Follow-ups are oversampled, because they depend most on the dialogue state.
        intent = self._rng.choice((*self._examples_by_intent, *["follow_up"] * 8))
        return self.sample_message(intent, place_name)

    def sample_fuzzed_message(self) -> str:
        """Return an example with fuzz tokens inserted, or fuzz tokens repeated up to the maximum message length."""
        tokens = self._rng.choices((*_FUZZ_TOKENS, *self._names_by_kind["area"][:8]), k=self._rng.randint(1, 6))
        if self._rng.random() < 0.3:
            separator = self._rng.choice(("", " "))
            repeated_text = (separator.join(tokens) + separator) * _MAX_MESSAGE_LENGTH
            return repeated_text[:_MAX_MESSAGE_LENGTH]
        text = self._rng.choice(self.sample_conversation())
        for token in tokens:
            offset = self._rng.randint(0, len(text))
            text = text[:offset] + token + text[offset + self._rng.randint(0, 2) :]
        return text

    def _sample_place(self, kind: str) -> str:
        names = self._names_by_kind[kind] or self._names_by_kind["area"]
        return self._rng.choice(names[:_MAX_PLACES_PER_KIND])


def _load_examples() -> dict[str, list[str]]:
    """Return the corpus's annotated messages by intent. Those that need a context are also under "follow_up"."""
    examples_by_intent: dict[str, list[str]] = defaultdict(list)
    for line in read_corpus_lines():
        if line.context == "none" or line.intents[0] in _CONTEXTUAL_INTENTS:
            examples_by_intent[line.intents[0]].append(line.annotated_text)
        else:
            examples_by_intent["follow_up"].append(line.annotated_text)
    return examples_by_intent
