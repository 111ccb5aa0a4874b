"""The schema of aspects.yml, which is parsed with every scalar as a string."""

import re
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field, FiniteFloat, RootModel

from purlieu_knowledge.schemas.base import FileSchema, split_commas
from purlieu_knowledge.validation import expect_value


def _normalize_words(items: tuple[str, ...]) -> tuple[str, ...]:
    words = (" ".join(word.split()) for item in items for word in re.split("[,;]", item.lower()))
    return tuple(dict.fromkeys(filter(None, words)))


def _check_bands(bands: tuple[float, float]) -> tuple[float, float]:
    if not 0 < bands[0] < bands[1] < 1:
        raise ValueError("bands are out of range or out of order")
    return bands


Words = Annotated[tuple[str, ...], BeforeValidator(split_commas), AfterValidator(_normalize_words)]
Weights = Annotated[dict[str, FiniteFloat], expect_value("a weight for each measure, as in {park_share: 2, no2: -1}")]
Bands = Annotated[
    tuple[float, float], AfterValidator(_check_bands), expect_value("two increasing numbers between 0 and 1")
]


class AspectEntry(FileSchema):
    """A field is None if the entry leaves it unchanged."""

    label: str | None = None
    words: Words | None = None
    negative_words: Words | None = Field(default=None, alias="not")
    figures: Weights | None = None
    supporting: Words | None = None
    anchors: Words | None = None
    counts: Words | None = None
    out_of: str | None = None
    bands: Bands | None = None

    @classmethod
    def normalize_input(cls, data: Any) -> Any:
        """Lowercase the keys, and expand the shorthand `leafy: trees, park; not concrete`."""
        fields = {key.lower(): value for key, value in data.items()} if isinstance(data, dict) else {"words": data}
        if isinstance(fields.get("words"), str) and "; not " in fields["words"]:
            fields["words"], _, fields["not"] = fields["words"].partition("; not ")
        return fields


class AspectsFile(RootModel[dict[str, AspectEntry]]):
    """Entries by aspect id or label."""
