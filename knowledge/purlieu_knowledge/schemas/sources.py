"""The schemas of sources.yml and pins.yml."""

import datetime
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, RootModel, model_validator

from purlieu_knowledge.schemas.base import FileSchema, Text, TextList
from purlieu_knowledge.validation import expect_value
from purlieu_knowledge.values.documents import AuthorRole


def _wrap_string(value: Any) -> Any:
    return [value] if isinstance(value, str) else value


def _reject_number(value: Any) -> Any:
    """Reject a number such as the year 2020, which pydantic would parse as a Unix timestamp."""
    if isinstance(value, int | float):
        raise ValueError("a number is not a date")
    return value


Date = Annotated[datetime.date, BeforeValidator(_reject_number), expect_value("a date such as 2025-09-30")]


class HintsEntry(FileSchema):
    columns: dict[Text, Text] = Field(default_factory=dict)
    voice: AuthorRole | None = None
    area: Text | None = None
    date: Date | None = None
    day_first: bool | None = None
    subreddits: TextList | None = None
    text_columns: Annotated[tuple[Text, ...], BeforeValidator(_wrap_string)] = ()
    complaint_columns: Annotated[tuple[Text, ...], BeforeValidator(_wrap_string)] = ()
    sheets: Annotated[tuple[Text, ...], BeforeValidator(_wrap_string)] = ()
    encoding: Text | None = None


class PeriodEntry(FileSchema):
    start: Date = Field(alias="from")
    end: Date = Field(alias="to")
    voice: AuthorRole | None = None
    skip: Text | None = None

    @model_validator(mode="after")
    def check_effect(self) -> Self:
        if self.voice is None and self.skip is None:
            raise ValueError("expected a voice or a skip key")
        return self


class SourceEntry(FileSchema):
    files: Annotated[list[Text], BeforeValidator(_wrap_string)]
    enabled: bool = True
    title: Text | None = None
    format: Literal["table", "opinrank", "airbnb-overviews"] = "table"
    news: bool = False
    documents: int = Field(default=0, ge=0)
    hints: HintsEntry = Field(default_factory=HintsEntry)
    periods: tuple[PeriodEntry, ...] = ()


class LiveEntry(FileSchema):
    inside_airbnb: Text | None = None
    inside_airbnb_index: Text | None = None
    wikivoyage: Text | None = None
    wikivoyage_api: Text | None = None


class SourcesFile(FileSchema):
    sources: dict[Text, SourceEntry] = Field(default_factory=dict)
    live: LiveEntry = Field(default_factory=LiveEntry)


class PinEntry(FileSchema):
    """A file with a `sha256`, or a directory whose `files` map names to checksums under one base `url`."""

    url: Text
    sha256: Text = ""
    files: dict[Text, Text] = Field(default_factory=dict)

    @model_validator(mode="after")
    def check_checksum(self) -> Self:
        if not (self.sha256 or self.files):
            raise ValueError("expected a sha256 or a files key")
        return self


class PinsFile(RootModel[dict[Text, PinEntry]]):
    """Entries by path."""
