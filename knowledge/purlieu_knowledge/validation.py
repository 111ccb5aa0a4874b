"""Validation with pydantic, and the error messages for settings, city files and requests."""

import reprlib
from collections.abc import Callable
from typing import Annotated, Any

from pydantic import BeforeValidator, StrictInt, ValidationError, WrapValidator
from pydantic_core import ErrorDetails

_MAX_REPORTED_ERRORS = 5
_VALUE_REPR = reprlib.Repr(maxlevel=2, maxstring=80, maxother=80)
# pydantic's messages for these error types name Python classes, which YAML and JSON don't have.
_MESSAGES_BY_TYPE = {
    **dict.fromkeys(("model_type", "dict_type"), "expected a mapping of keys to values"),
    **dict.fromkeys(("list_type", "tuple_type"), "expected a list"),
}


def _parse_digits(value: Any) -> Any:
    return int(value) if isinstance(value, str) and value.isdecimal() else value


DecimalInt = Annotated[StrictInt, BeforeValidator(_parse_digits)]
"""An integer, or a string of decimal digits. pydantic's `int` would also accept "+5", "5.0" and "1_000"."""


def expect_value(description: str) -> WrapValidator:
    """Return an annotation that replaces the errors of all preceding annotations with "expected `description`"."""

    def validate_value(value: Any, handler: Callable[[Any], Any]) -> Any:
        try:
            return handler(value)
        except ValidationError:
            raise ValueError(f"expected {description}") from None

    return WrapValidator(validate_value)


def format_validation_error(error: ValidationError) -> str:
    """Return a sentence for each invalid field, with its key path, its truncated value and what is allowed."""
    return " ".join(f"{_format_details(details)}." for details in error.errors()[:_MAX_REPORTED_ERRORS])


def _format_details(details: ErrorDetails) -> str:
    key_path = ".".join(map(str, details["loc"]))
    message = _MESSAGES_BY_TYPE.get(details["type"]) or (
        details["msg"].removeprefix("Value error, ").replace("Input should be", "expected")
    )
    if details["type"] == "missing":
        return f"{key_path} is required"
    if not key_path:
        # The input of a top-level error is the whole model, which may contain secrets.
        return message
    return f"{key_path} is {_VALUE_REPR.repr(details['input'])}: {message}"
