"""The thesis's sentiment instances, and five synthetic test sets for the aspect `general`.

The synthetic sets follow section 6.6.1, with our own templates, because the thesis's sets aren't public.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import cycle, islice, permutations
from random import Random

import numpy as np

from purlieu_models.sentiment.labels import CLASSES
from purlieu_tools.training.examples import MASK_PATTERN, Example, Label, format_masked_text, parse_masked_text
from purlieu_tools.training.metrics import SCORED_ASPECT_COUNT

type Tokens = list[str]
type AdjectivesByClass = Mapping[str, Sequence[str]]
"""The adjectives of the class `none` describe an aspect other than `general`."""

TARGET_TOKEN = "target_loc"
OTHER_PLACE_TOKEN = "other_loc"
MAX_SYNTHETIC_SET_SIZE = 120
_TOKEN_PATTERN = re.compile(r"\w+(?=n't)|n't|'\w+|\w+|[^\w\s]")

COMMON_ADJECTIVES: AdjectivesByClass = {
    "none": ("flat", "expensive", "cheap", "safe", "quiet", "central"),
    "positive": ("nice", "lovely", "great", "good", "pleasant", "beautiful"),
    "negative": ("horrible", "bad", "awful", "ugly", "nasty", "terrible"),
}
# None of these is in SentiHood's training set, or in the augmentation's lists.
RARE_ADJECTIVES: AdjectivesByClass = {
    "none": ("landlocked", "triangular", "rectangular", "sloping", "uphill", "oblong", "windy", "elongated"),
    "positive": ("magnificent", "splendid", "glorious", "heavenly", "terrific", "exquisite", "adorable", "sublime"),
    "negative": ("ghastly", "atrocious", "abysmal", "hideous", "wretched", "revolting", "loathsome", "squalid"),
}
_SINGLE_PLACE_TEMPLATES = (
    "LOCATION1 is {}",
    "I think LOCATION1 is {}",
    "LOCATION1 is really {}",
    "I found LOCATION1 {}",
)
_NEGATIONS = ("is not", "isn't", "is not that", "is not at all", "isn't particularly", "has never been")
_NEUTRAL_CLAUSES = (
    "where my cousin rented a room last year",
    "which I pass on the way to work",
    "going by the two weekends that I spent there",
    "if you mean the part by the town hall",
    "whatever the estate agents may tell you about it",
)
_AGREEMENT_TEMPLATES = (
    "{} and {} are {}",
    "both {} and {} are {}",
    "I would say that {} and {} are pretty {}",
    "{}, like {}, is {}",
)
_CONTRAST_TEMPLATES = (
    "{} is {} but {} is {}",
    "{} is {}, {} is {}",
    "while {} is {}, {} is {}",
    "unlike {}, which is {}, {} is {}",
)
_NEGATED_CLASSES = {"none": "none", "positive": "negative", "negative": "positive"}


@dataclass(frozen=True)
class Instances:
    """One instance for each place of each sentence, with that place as `TARGET_TOKEN`."""

    sentences: list[Tokens]
    gold: np.ndarray
    """Indices into `CLASSES`, with shape (instances, scored aspects)."""

    @classmethod
    def from_examples(cls, examples: Sequence[Example]) -> Instances:
        sentences = [
            _tokenize_for_target(example, row)
            for example in examples
            for row in range(1, 1 + len(example.passage.places))
        ]
        return cls(sentences, np.concatenate([_get_scored_classes(example) for example in examples]))


def tokenize_text(text: str) -> Tokens:
    """Split `text` into lowercase words, clitics and punctuation marks."""
    return _TOKEN_PATTERN.findall(text.lower().replace("’", "'"))


def build_category_masks(examples: Sequence[Example]) -> dict[str, np.ndarray]:
    """Return a boolean mask over the instances for each sentence category of table 6.4.

    Two places agree if they have the same class in every scored aspect.
    """
    class_matrices = [_get_scored_classes(example) for example in examples]
    place_counts = [len(classes) for classes in class_matrices]
    has_multiple_places = np.repeat([count > 1 for count in place_counts], place_counts)
    has_disagreement = np.repeat([(classes != classes[0]).any() for classes in class_matrices], place_counts)
    return {
        "one place": ~has_multiple_places,
        "two places": has_multiple_places,
        "two that agree": has_multiple_places & ~has_disagreement,
        "two that don't": has_disagreement,
    }


def generate_synthetic_sets() -> dict[str, list[Example]]:
    """Generate the five sets, each of distinct sentences and approximately balanced by class."""
    choose = Random(0).choice

    def generate_rare_word(class_name: str) -> str:
        return choose(_SINGLE_PLACE_TEMPLATES).format(choose(RARE_ADJECTIVES[class_name]))

    def generate_negation(class_name: str) -> str:
        return f"LOCATION1 {choose(_NEGATIONS)} {choose(COMMON_ADJECTIVES[_NEGATED_CLASSES[class_name]])}"

    def generate_noise(class_name: str) -> str:
        return f"LOCATION1, {choose(_NEUTRAL_CLAUSES)}, is {choose(COMMON_ADJECTIVES[class_name])}"

    def generate_agreement(class_name: str, _second_class: str) -> str:
        return choose(_AGREEMENT_TEMPLATES).format("LOCATION1", "LOCATION2", choose(COMMON_ADJECTIVES[class_name]))

    def generate_contrast(first_class: str, second_class: str) -> str:
        return choose(_CONTRAST_TEMPLATES).format(
            "LOCATION1", choose(COMMON_ADJECTIVES[first_class]), "LOCATION2", choose(COMMON_ADJECTIVES[second_class])
        )

    single_classes = [(class_name,) for class_name in CLASSES]
    equal_class_pairs = [(class_name, class_name) for class_name in CLASSES]
    return {
        "rare words": _generate_set(single_classes, generate_rare_word),
        "negation": _generate_set(single_classes, generate_negation),
        "noise": _generate_set(single_classes, generate_noise),
        "two that agree": _generate_set(equal_class_pairs, generate_agreement),
        "two that don't": _generate_set(list(permutations(CLASSES, 2)), generate_contrast),
    }


def _generate_set(class_assignments: Sequence[tuple[str, ...]], generate_text: Callable[..., str]) -> list[Example]:
    """Cycle through `class_assignments`, each of which gives one class per place, and drop duplicate examples."""
    examples = []
    for class_names in islice(cycle(class_assignments), MAX_SYNTHETIC_SET_SIZE):
        labels = frozenset(Label(row, "general", name) for row, name in enumerate(class_names, 1) if name != "none")
        examples.append(Example(parse_masked_text(generate_text(*class_names), "sentihood"), labels))
    return list(dict.fromkeys(examples))


def _get_scored_classes(example: Example) -> np.ndarray:
    return example.to_class_matrix()[1:, :SCORED_ASPECT_COUNT]


def _tokenize_for_target(example: Example, target_row: int) -> Tokens:
    def replace_mask(match: re.Match[str]) -> str:
        return f" {TARGET_TOKEN if int(match[1]) == target_row else OTHER_PLACE_TOKEN} "

    return tokenize_text(MASK_PATTERN.sub(replace_mask, format_masked_text(example.passage)))
