"""Load a city's aspect definitions: the bundled aspects.yml, overridden by the city's and then the user's."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import Path

import yaml

from purlieu_knowledge.geography.city import City
from purlieu_knowledge.protected_groups import RESTRICTED_ASPECTS, is_protected_group_indicator
from purlieu_knowledge.schemas.aspects import AspectEntry, AspectsFile
from purlieu_knowledge.schemas.loading import validate_file
from purlieu_knowledge.tabular.errors import InvalidValueError, MalformedFileError
from purlieu_knowledge.tabular.files import detect_encoding
from purlieu_knowledge.values.documents import Aspect

_BUNDLED_ASPECTS_PATH = Path(__file__).with_name("aspects.yml")
_EXAMPLE_ENTRY = "leafy: trees, park, common; not: concrete"
_NEGATIVE_WORDS_MARKER = re.compile(r";\s*not\b\s*:?\s*", re.IGNORECASE)


@dataclass(frozen=True)
class AspectDefinition:
    """An aspect's display label, its keywords, and the indicators that determine its verdicts."""

    id: Aspect
    label: str
    words: tuple[str, ...] = ()
    """Keywords that indicate a positive opinion."""
    negative_words: tuple[str, ...] = ()
    is_custom: bool = False
    """Whether it is absent from the bundled aspects.yml, and therefore unknown to the sentiment model."""
    indicator_weights: Mapping[str, float] = field(default_factory=dict, hash=False)
    """Weight by indicator id, in display order. A negative weight means that a lower value is better."""
    supporting_indicators: tuple[str, ...] = ()
    """The indicators that adjust a verdict, but can't produce one alone."""
    anchor_indicators: tuple[str, ...] = ()
    """The indicators that must be better than the median for a positive verdict, and worse for a negative one."""
    count_indicators: tuple[str, ...] = ()
    """The indicators that are counts, for which 0 scores low however many areas have 0."""
    denominator_indicator: str | None = None
    """The indicator by which the others are divided to compare ratios, such as good schools to all schools."""
    bands: tuple[float, float] = (1 / 3, 2 / 3)
    """The range of city-wide percentile scores, from 0 to 1, that gives a mixed verdict."""

    @property
    def primary_indicators(self) -> tuple[str, ...]:
        """The weighted indicators other than `supporting_indicators`."""
        return tuple(
            indicator_id for indicator_id in self.indicator_weights if indicator_id not in self.supporting_indicators
        )


@lru_cache(maxsize=8)
def load_aspects(city: City) -> dict[Aspect, AspectDefinition]:
    """Return the city's aspects by id. An entry whose name matches an earlier id or label amends that aspect.

    Raises:
        InputFileError: If the city's or the user's aspects.yml is invalid.
    """
    aspects: dict[Aspect, AspectDefinition] = {}
    for path in _list_aspect_files(city):
        is_bundled = path == _BUNDLED_ASPECTS_PATH
        for name, entry in _load_entries(path).items():
            label = " ".join(name.lower().replace("_", " ").split())
            matches = (aspect for aspect in aspects.values() if label in (aspect.id, aspect.label))
            base = next(matches, AspectDefinition(id=label, label=label, is_custom=not is_bundled))
            aspects[base.id] = _apply_entry(base, entry)
            if not is_bundled:
                _check_aspect(aspects[base.id], base, city, path, name)
    return aspects


def _list_aspect_files(city: City) -> list[Path]:
    """Return the existing aspects.yml files, in order of increasing precedence."""
    city_paths = (directory / "aspects.yml" for directory in city.directories)
    return [path for path in (_BUNDLED_ASPECTS_PATH, *city_paths, city.user_aspects_path) if path and path.exists()]


def _load_entries(path: Path) -> dict[str, AspectEntry]:
    try:
        text = unicodedata.normalize("NFKC", path.read_text(detect_encoding(path))).expandtabs(2)
        # A plain YAML scalar can't contain ": ", so the colon in "; not:" is removed before parsing.
        entries = yaml.load(_NEGATIVE_WORDS_MARKER.sub("; not ", text), yaml.CBaseLoader) or {}
    except (yaml.YAMLError, UnicodeError) as error:
        raise MalformedFileError(path, f"invalid YAML: {error}. An example entry is: {_EXAMPLE_ENTRY}") from None
    if not isinstance(entries, dict):
        raise MalformedFileError(path, f"expected an aspect on each line, such as: {_EXAMPLE_ENTRY}")
    return validate_file(AspectsFile, entries, path).root


def _apply_entry(base: AspectDefinition, entry: AspectEntry) -> AspectDefinition:
    """Return `base` with the words of `entry` added, and the other fields that it sets replaced."""
    if entry.figures is not None:
        # `supporting`, `anchors` and `out_of` refer to the previous indicators, so they are reset.
        weights = {indicator_id: weight for indicator_id, weight in entry.figures.items() if weight}
        base = replace(
            base, indicator_weights=weights, supporting_indicators=(), anchor_indicators=(), denominator_indicator=None
        )
    return replace(
        base,
        label=base.label if entry.label is None else entry.label,
        words=_merge_words(base.words, added=entry.words, removed=entry.negative_words),
        negative_words=_merge_words(base.negative_words, added=entry.negative_words, removed=entry.words),
        supporting_indicators=base.supporting_indicators if entry.supporting is None else entry.supporting,
        anchor_indicators=base.anchor_indicators if entry.anchors is None else entry.anchors,
        count_indicators=base.count_indicators if entry.counts is None else entry.counts,
        denominator_indicator=base.denominator_indicator if entry.out_of is None else entry.out_of,
        bands=entry.bands or base.bands,
    )


def _merge_words(
    words: tuple[str, ...], *, added: tuple[str, ...] | None, removed: tuple[str, ...] | None
) -> tuple[str, ...]:
    retained_words = [word for word in words if word not in (removed or ())]
    return tuple(dict.fromkeys([*retained_words, *(added or ())]))


def _check_aspect(aspect: AspectDefinition, base: AspectDefinition, city: City, path: Path, entry_name: str) -> None:
    """Run the checks that depend on `city` or on `base`, the aspect before the entry `entry_name` was applied."""
    if not aspect.words and not aspect.indicator_weights:
        raise InvalidValueError(path, f"{entry_name} has no words and no figures. For example: {_EXAMPLE_ENTRY}")
    allowed_ids = {*city.indicators, *base.indicator_weights, base.denominator_indicator}
    for indicator_id in filter(None, (*aspect.indicator_weights, aspect.denominator_indicator)):
        key_path = f"{entry_name}.{'figures' if indicator_id in aspect.indicator_weights else 'out_of'}"
        if indicator_id not in allowed_ids:
            available_ids = ", ".join(city.indicators) or "none"
            raise InvalidValueError(
                path, f"{key_path}: {city.name} has no measure {indicator_id} (found: {available_ids})."
            )
        if aspect.id in RESTRICTED_ASPECTS and is_protected_group_indicator(indicator_id):
            raise InvalidValueError(
                path, f"{key_path}: {indicator_id} measures ethnicity or religion, which can't decide {aspect.label}."
            )
