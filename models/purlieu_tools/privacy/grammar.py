"""Generate labelled sentences from the context-free grammar in `grammar/`.

Each YAML key is a symbol, and its value lists equally likely alternatives, separated by `|` or a newline. `{symbol}`
is expanded recursively. `[...]` marks a private span, and `<...>` a prejudiced one.
"""

import re
import string
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from random import Random

import yaml
from faker import Faker

from purlieu_models.privacy.model import AREA_PLACEHOLDER

_GRAMMAR_DIRECTORY = Path(__file__).with_name("grammar")
_SYMBOL = re.compile(r"\{(\w+)\}")
_MARKERS_BY_LABEL = (("[", "]"), ("<", ">"))
"""The opening and closing marker of each field of `PrivacyScores`."""
# Locales with names in the Latin alphabet. A repeated locale is sampled more often.
_NAME_LOCALES = (
    *("en_GB", "en_GB", "en_GB", "en_US", "en_US", "en_IE", "en_IN", "en_IN", "en_PK", "en_KE", "en_NZ", "yo_NG"),
    *("ig_NG", "tw_GH", "zu_ZA", "pl_PL", "ro_RO", "tr_TR", "es_ES", "pt_BR", "it_IT", "fr_FR", "de_DE", "fi_FI"),
)
_ROMANIZED_NAME_LOCALES = ("zh_CN", "ja_JP")
_PLACE_SUFFIXES = ("ton", "ley", "ford", "wick", "by", "field", "mere", "croft", "gate", "stead", "bury", "marsh")
_LOWER_CASE_SHARE = 0.14
_UPPER_CASE_SHARE = 0.04
_NO_FULL_STOP_SHARE = 0.2


@dataclass(frozen=True)
class TaggedText:
    """A text and, for each field of `PrivacyScores`, the offsets of the characters that have that label."""

    text: str
    offsets_by_label: tuple[frozenset[int], ...]


class SentenceGenerator:
    """Expands templates with names of many origins, and varies their letter case."""

    def __init__(self, rng: Random) -> None:
        self._rng = rng
        self._alternatives = {
            symbol: re.split(r" \| |\n", alternatives.strip())
            for path in sorted(_GRAMMAR_DIRECTORY.glob("*.yml"))
            for symbol, alternatives in yaml.safe_load(path.read_bytes()).items()
        }
        self._fakers = {locale: Faker(locale) for locale in (*_NAME_LOCALES, *_ROMANIZED_NAME_LOCALES)}
        for faker in self._fakers.values():
            faker.seed_instance(rng.random())
        self._generators: dict[str, Callable[[], object]] = {
            "given": lambda: self._generate_name("first"),
            "surname": lambda: self._generate_name("last"),
            "invented_word": lambda: self._generate_name("last")[:5] + rng.choice(_PLACE_SUFFIXES),
            "masked_area": lambda: AREA_PLACEHOLDER,
            "initial": lambda: rng.choice(string.ascii_uppercase),
            "number": lambda: rng.randint(1, rng.choice((60, 400))),
            "age": lambda: rng.randint(10, 99),
            "small_number": lambda: rng.randint(2, 9),
        }

    def generate_text(self, template: str = "{sentence}") -> TaggedText:
        marked_text = re.sub(r"^\W*\w", lambda match: match[0].upper(), self._expand_symbols(template))
        case_draw = self._rng.random()
        if case_draw < _LOWER_CASE_SHARE:
            marked_text = marked_text.lower()
        elif case_draw < _LOWER_CASE_SHARE + _UPPER_CASE_SHARE:
            marked_text = marked_text.upper()
        if self._rng.random() < _NO_FULL_STOP_SHARE:
            marked_text = marked_text.rstrip(".")
        return parse_markers(marked_text)

    def _expand_symbols(self, template: str) -> str:
        return _SYMBOL.sub(lambda match: self._expand_symbol(match[1]), template)

    def _expand_symbol(self, symbol: str) -> str:
        if symbol in self._generators:
            return str(self._generators[symbol]())
        return self._expand_symbols(self._rng.choice(self._alternatives[symbol]))

    def _generate_name(self, part: str) -> str:
        locale = self._rng.choice((*_NAME_LOCALES, *_ROMANIZED_NAME_LOCALES))
        formatter = f"{part}_romanized_name" if locale in _ROMANIZED_NAME_LOCALES else f"{part}_name"
        return self._fakers[locale].format(formatter)


def parse_markers(marked_text: str) -> TaggedText:
    """Remove the span markers from `marked_text`, and record the offsets that they enclosed."""
    characters: list[str] = []
    depths = [0] * len(_MARKERS_BY_LABEL)
    offsets: list[set[int]] = [set() for _ in _MARKERS_BY_LABEL]
    for character in marked_text:
        for label, (opening, closing) in enumerate(_MARKERS_BY_LABEL):
            depths[label] += (character == opening) - (character == closing)
        if not any(character in markers for markers in _MARKERS_BY_LABEL):
            for label, depth in enumerate(depths):
                if depth > 0:
                    offsets[label].add(len(characters))
            characters.append(character)
    return TaggedText("".join(characters), tuple(map(frozenset, offsets)))
