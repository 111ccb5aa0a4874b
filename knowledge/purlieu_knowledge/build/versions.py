"""Version keys: digests of the inputs of each build step. A step runs again when its key changes.

Code is represented by the constants below, so moving or reformatting it invalidates nothing.
"""

import datetime
from pathlib import Path
from typing import Any

from purlieu_knowledge import protected_groups
from purlieu_knowledge.aspects import load_aspects
from purlieu_knowledge.digests import compute_digest, compute_text_digest
from purlieu_knowledge.errors import PurlieuError
from purlieu_knowledge.extraction.lexicon import LEXICON_DIRECTORY
from purlieu_knowledge.geography.city import City
from purlieu_knowledge.quotes.eligibility import CUES_PATH
from purlieu_knowledge.quotes.vocabulary import VOCABULARY_PATH
from purlieu_knowledge.sources.catalog import Source
from purlieu_models.prefilter import PREFILTER_WEIGHTS_PATH
from purlieu_models.privacy.model import PRIVACY_MODEL_DIRECTORY
from purlieu_models.sentiment.model import get_model_directory

EXTRACTION_VERSION = 4
"""Increment when a code change alters the sentences, mentions, opinions or `quotable` flags of any document."""

QUOTE_INDEX_VERSION = 2
"""Increment when a code change alters quote eligibility or ranks, highlights, search tokens, passage ids or trends."""


def compute_source_version(city: City, source: Source) -> str:
    """Return the key of `source`: its settings, its local files, and the positions that its geotags resolve against.

    Stored format: a different result makes every existing store download and load the source again.
    """
    positions = [(place.name, place.latitude, place.longitude, place.area) for place in city.gazetteer]
    # A missing file is left for the load to report, so that it fails this source and not the whole build.
    local_paths = [file for file in source.files if isinstance(file, Path) and file.is_file()]
    return compute_text_digest(f"[{_serialize_source(source)}, {positions!r}]", local_paths)


def compute_extraction_version(city: City) -> str:
    """Return the key of extraction: its code, word lists and models, and the city's place names."""
    paths = [
        *_list_data_files(LEXICON_DIRECTORY),
        # This module is mostly word lists, which decide whether a sentence is quotable.
        Path(protected_groups.__file__),
        PREFILTER_WEIGHTS_PATH,
        *_list_data_files(PRIVACY_MODEL_DIRECTORY),
        *_list_data_files(get_model_directory()),
    ]
    return compute_digest([EXTRACTION_VERSION, _serialize_places(city), city.load_namesakes()], paths)


def compute_index_version(city: City) -> str:
    """Return the key of quotes and trends, excluding the text. It includes the year, since scores decay with age."""
    inputs = [QUOTE_INDEX_VERSION, _serialize_places(city), _serialize_aspects(city), datetime.date.today().year]
    return compute_digest(inputs, [CUES_PATH, VOCABULARY_PATH])


def compute_publish_version(city: City) -> str:
    """Return the key of a full publish: that of quotes and trends, and the indicators that imputation uses."""
    return compute_digest([compute_index_version(city), city.indicator_rows])


def _serialize_source(source: Source) -> str:
    """Return the settings of `source` as text. Stored format: the labels in it are literals, not Python names."""
    pins = ", ".join(
        f"Pin(path={pin.path!r}, url={pin.url!r}, sha256={pin.sha256!r})"
        for pin in source.files
        if not isinstance(pin, Path)
    )
    options = source.options
    later_hints = (options.text_columns, options.complaint_columns, options.sheets, options.encoding)
    return (
        f"Source(name={source.name!r}, title={source.title!r}, files=[{pins}], format={source.format!r}, "
        f"news={source.is_news!r}, documents=0, hints=Hints(columns={options.columns!r}, "
        f"voice={options.author_role!r}, area={options.area!r}, date={options.date!r}, "
        f"day_first={options.day_first!r}, subreddits={options.subreddits!r}), periods={source.periods!r})"
        f"{later_hints if any(later_hints) else ''}"
    )


def _serialize_places(city: City) -> list[tuple[Any, ...]]:
    return [
        (
            place.name,
            place.kind,
            place.latitude,
            place.longitude,
            place.borough,
            place.area,
            place.zone,
            place.regions,
            place.aliases,
            place.popularity,
            place.is_common_word,
        )
        for place in city.gazetteer
    ]


def _serialize_aspects(city: City) -> list[tuple[Any, ...]]:
    return [
        (
            aspect.id,
            aspect.label,
            aspect.words,
            aspect.negative_words,
            aspect.is_custom,
            aspect.indicator_weights,
            aspect.supporting_indicators,
            aspect.count_indicators,
            aspect.denominator_indicator,
            aspect.bands,
        )
        for aspect in load_aspects(city).values()
    ]


def _list_data_files(directory: Path) -> list[Path]:
    """Return the files in `directory` other than Python source, sorted by name.

    Raises:
        PurlieuError: If there are none, since the key would then ignore the data that it should cover.
    """
    paths = sorted(path for path in directory.glob("*") if path.is_file() and path.suffix != ".py")
    if not paths:
        raise PurlieuError(f"{directory} has no data files. Check PURLIEU_SENTIMENT_MODEL, or reinstall Purlieu.")
    return paths
