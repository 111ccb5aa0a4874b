"""The schema of measures.yml."""

from typing import Annotated

from pydantic import Field, RootModel

from purlieu_knowledge.schemas.base import FileSchema, Text, TextList
from purlieu_knowledge.validation import expect_value
from purlieu_knowledge.values.indicators import Indicator


class IndicatorEntry(FileSchema):
    name: Text
    unit: Text
    period: Text
    source: Text
    aspects: TextList = Field(default_factory=list)
    words: TextList = Field(default_factory=list)
    note: Text = ""
    estimate: bool = False
    replace: bool = False
    decimals: Annotated[int, Field(ge=0, le=6), expect_value("an integer from 0 to 6")] = 0

    def merge_over(self, bundled_entry: IndicatorEntry | None) -> IndicatorEntry:
        """Merge a user's entry over the bundled one. Lists are concatenated, and `words` defaults to `name`."""
        base = bundled_entry or self.model_copy(update={"aspects": [], "words": []})
        words = self.words if "words" in self.model_fields_set else [self.name]
        merged_lists = {"aspects": base.aspects + self.aspects, "words": base.words + words}
        return base.model_copy(update=self.model_dump(exclude_unset=True) | merged_lists | {"note": self.note})

    def to_indicator(self, indicator_id: str) -> Indicator:
        return Indicator(
            id=indicator_id,
            name=self.name,
            unit=self.unit,
            period=self.period,
            source=self.source,
            aspects=tuple(self.aspects),
            keywords=tuple(self.words),
            is_estimate=self.estimate,
            decimals=self.decimals,
            note=self.note,
        )


class IndicatorsFile(RootModel[dict[Text, IndicatorEntry]]):
    """Entries by indicator id."""
