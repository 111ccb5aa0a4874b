"""The base model and field types of the file schemas."""

import datetime
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, StringConstraints, model_validator


def _convert_scalar(value: Any) -> Any:
    return str(value) if isinstance(value, int | float | datetime.date) else value


def split_commas(value: Any) -> Any:
    """Split a scalar into a list at its commas. Any other value is returned unchanged."""
    text = _convert_scalar(value)
    return text.split(",") if isinstance(text, str) else value


Text = Annotated[str, BeforeValidator(_convert_scalar)]
"""A string, or a scalar that YAML parsed as a number or a date, as in `period: 2025`."""
TextList = Annotated[list[Annotated[Text, StringConstraints(strip_whitespace=True)]], BeforeValidator(split_commas)]
"""A list of strings, or one comma-separated string."""


class FileSchema(BaseModel):
    """A YAML mapping with a fixed set of keys. A key with a null value counts as absent."""

    model_config = ConfigDict(frozen=True, defer_build=True)

    @classmethod
    def normalize_input(cls, data: Any) -> Any:
        """Override to expand a shorthand before the keys are checked."""
        return data

    @model_validator(mode="before")
    @classmethod
    def check_keys(cls, data: Any) -> Any:
        """Drop null values, and reject unknown keys. Unlike `extra="forbid"`, the error lists the allowed keys."""
        if not isinstance(data := cls.normalize_input(data), dict):
            return data
        allowed_keys = [field.alias or name for name, field in cls.model_fields.items()]
        non_null_items = {key: value for key, value in data.items() if value is not None}
        if unknown_keys := [key for key in non_null_items if key not in allowed_keys]:
            raise ValueError(f"unknown key {unknown_keys[0]!r}, expected one of {', '.join(allowed_keys)}")
        return non_null_items
