"""Data augmentation for the sentiment model, after section 6.7 of Saeidi's thesis."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import islice
from random import Random

from purlieu_models.sentiment.labels import Passage
from purlieu_tools.training.examples import Example, Label, format_masked_text, parse_masked_text

type Augmentation = Callable[[Sequence[Example], Random], Example | None]
"""Derives one example from randomly chosen single-place examples. Returns None if the choice is unsuitable."""

MAX_SHORT_TEXT_LENGTH = 90
MAX_REMARK_LENGTH = 55
MAX_ATTEMPTS_PER_EXAMPLE = 20

_PLURAL_VERBS = {"is": "are", "has": "have", "was": "were", "isn't": "aren't", "seems": "seem", "feels": "feel"}
_SEPARATORS = (", ", ", and ", ", but ", " and ", " but ", "; ", ", while ", ", whereas ", " - ", " ", ". ")
_REMARK_SEPARATORS = (", ", ", ", " and ", " but ", ", but ", "; ", " - ", ", also ")
_SPATIAL_RELATIONS = (
    "near",
    "close to",
    "next to",
    "just north of",
    "south of",
    "west of",
    "not far from",
    "which borders",
)
_NEUTRAL_CLAUSES = (
    *("to be honest", "in my experience", "from what I remember", "as far as I can tell", "these days", "anyway"),
    *("my sister lives there", "I moved there in May", "I was there last week", "I work there", "hope that helps"),
)
# For each aspect, its positive adjectives and its negative adjectives.
_ADJECTIVES = {
    "general": (
        "nice lovely great pleasant charming delightful wonderful fantastic gorgeous brilliant fab cracking superb",
        "horrible awful grim dreary nasty dire bleak grotty dismal depressing miserable shabby soulless manky",
    ),
    "price": (
        "cheap affordable inexpensive reasonable",
        "expensive pricey costly overpriced unaffordable extortionate dear",
    ),
    "safety": ("safe secure", "dangerous unsafe rough dodgy sketchy scary violent threatening lawless shady"),
    "quiet": ("quiet peaceful calm tranquil serene sleepy", "noisy loud hectic rowdy chaotic deafening"),
    "transit-location": ("convenient accessible handy well-connected", "inconvenient inaccessible remote isolated"),
}
_CLAUSE_BOUNDARY_PATTERN = re.compile(r"(?=[,;(]| (?:but|and|because|although|though|which|with|so|if) )")
_WORD_AFTER_PLACE_PATTERN = re.compile(r"(?<=LOCATION1 )[\w']+")


def expand_to_place_list(examples: Sequence[Example], rng: Random) -> Example | None:
    """Replace the place with a list of two or three places, each of which takes its labels."""
    example = rng.choice(examples)
    if len(example.passage.places[0]) > 1:
        return None
    place_list = rng.choice(("LOCATION1 and LOCATION2", "LOCATION1, LOCATION2 and LOCATION3"))
    text = format_masked_text(example.passage)
    text = _WORD_AFTER_PLACE_PATTERN.sub(lambda match: _PLURAL_VERBS.get(match[0], match[0]), text)
    rows = range(1, 1 + place_list.count("LOCATION"))
    labels = {replace(label, row=row) for label in example.labels for row in rows}
    return _replace_text(example, text.replace("LOCATION1", place_list), labels)


def concatenate_examples(examples: Sequence[Example], rng: Random) -> Example | None:
    """Concatenate two or three short statements. Each place keeps its own labels."""
    parts = rng.choices(examples, k=rng.choice((2, 2, 3)))
    if any(len(part.passage.text) > MAX_SHORT_TEXT_LENGTH or "?" in part.passage.text for part in parts):
        return None
    clauses = [format_masked_text(part.passage, row).strip(" .!,") for row, part in enumerate(parts, 1)]
    text = clauses[0] + "".join(rng.choice(_SEPARATORS) + clause for clause in clauses[1:])
    labels = {replace(label, row=row) for row, part in enumerate(parts, 1) for label in part.labels}
    return _replace_text(parts[0], text, labels)


def add_distractor_place(examples: Sequence[Example], rng: Random) -> Example:
    """Insert a second place, with no labels, after the first mention."""
    example = rng.choice(examples)
    template = rng.choice((" ({} LOCATION2)", ", {} LOCATION2,", " {} LOCATION2"))
    phrase = template.format(rng.choice(_SPATIAL_RELATIONS))
    text = format_masked_text(example.passage).replace("LOCATION1", "LOCATION1" + phrase, 1)
    return _replace_text(example, text, example.labels)


def insert_fragment(examples: Sequence[Example], rng: Random) -> Example:
    """Prepend or append a clause that has no opinion."""
    example = rng.choice(examples)
    text = format_masked_text(example.passage).rstrip(" .")
    clause = rng.choice(_NEUTRAL_CLAUSES)
    return _replace_text(example, rng.choice((f"{clause}, {text}", f"{text}, {clause}")), example.labels)


def swap_adjective(examples: Sequence[Example], rng: Random) -> Example | None:
    """Replace an opinion's adjective with a synonym or, in a short text with one label, possibly an antonym."""
    example = rng.choice(examples)
    text = format_masked_text(example.passage)
    for label in sorted(label for label in example.labels if label.aspect in _ADJECTIVES):
        synonym_sets = [adjectives.split() for adjectives in _ADJECTIVES[label.aspect]]
        matches = [
            (match, set_index)
            for set_index, synonyms in enumerate(synonym_sets)
            for match in re.finditer(rf"\b({'|'.join(synonyms)})\b", text)
        ]
        if len(matches) != 1:
            continue
        [(match, set_index)] = matches
        labels = example.labels
        if len(labels) == 1 and len(text) < MAX_SHORT_TEXT_LENGTH and rng.random() < 0.5:
            set_index = 1 - set_index
            labels = frozenset({replace(label, polarity="negative" if label.polarity == "positive" else "positive")})
        adjective = rng.choice(synonym_sets[set_index])
        return _replace_text(example, text[: match.start()] + adjective + text[match.end() :], labels)
    return None


def drop_fragment(passage: Passage, rng: Random) -> Passage | None:
    """Remove a random clause that mentions no place, or return None if there is none.

    The labels may no longer apply, so the caller must label the result again.
    """
    clauses = _CLAUSE_BOUNDARY_PATTERN.split(format_masked_text(passage))
    removable_indices = [index for index, clause in enumerate(clauses) if "LOCATION" not in clause]
    if len(clauses) < 2 or not removable_indices:
        return None
    del clauses[rng.choice(removable_indices)]
    shortened = parse_masked_text("".join(clauses).lstrip(" ,;("))
    return replace(passage, text=shortened.text, places=shortened.places)


def combine_remarks(examples: Sequence[Example], count: int, rng: Random) -> list[Example]:
    """Generate up to `count` examples that each join two short remarks about the implicit target."""
    remarks = [
        example
        for example in examples
        if not (example.passage.places or example.passage.is_guest_review or "?" in example.passage.text)
        and len(example.passage.text) <= MAX_REMARK_LENGTH
    ]
    combined = []
    for _ in range(count if remarks else 0):
        first, second = rng.choices(remarks, k=2)
        if {label.aspect for label in first.labels}.isdisjoint(label.aspect for label in second.labels):
            second_text = second.passage.text[:1].lower() + second.passage.text[1:]
            text = first.passage.text.rstrip(" .!") + rng.choice(_REMARK_SEPARATORS) + second_text
            combined.append(_replace_text(first, text, first.labels | second.labels))
    return combined


# The thesis's two groups. An augmentation that is listed twice generates twice as many examples.
AUTOMATIC_AUGMENTATIONS: tuple[Augmentation, ...] = (
    expand_to_place_list,
    concatenate_examples,
    concatenate_examples,
    add_distractor_place,
)
ASSISTED_AUGMENTATIONS: tuple[Augmentation, ...] = (insert_fragment, swap_adjective, swap_adjective)


def augment_examples(
    examples: Sequence[Example],
    count: int,
    rng: Random,
    augmentations: Sequence[Augmentation] = AUTOMATIC_AUGMENTATIONS + ASSISTED_AUGMENTATIONS,
) -> list[Example]:
    """Generate up to `count` examples, divided evenly among `augmentations`.

    `examples` must share one convention. Only those with one place and no label on the implicit target are used.
    """
    candidates = [
        example
        for example in examples
        if len(example.passage.places) == 1 and all(label.row > 0 for label in example.labels)
    ]
    if not candidates:
        return []
    generated: list[Example] = []
    for augmentation in augmentations:
        attempts = (augmentation(candidates, rng) for _ in range(MAX_ATTEMPTS_PER_EXAMPLE * count))
        generated += islice(filter(None, attempts), count // len(augmentations))
    return generated


def _replace_text(example: Example, masked_text: str, labels: Iterable[Label]) -> Example:
    passage = parse_masked_text(masked_text, example.passage.convention)
    return replace(example, passage=passage, labels=frozenset(labels))
