"""Load a YAML file into its schema."""

from pathlib import Path
from typing import Any

import yaml
from pydantic import BaseModel, ValidationError

from purlieu_knowledge.schemas.base import split_commas
from purlieu_knowledge.tabular.errors import InvalidValueError, MalformedFileError
from purlieu_knowledge.tabular.files import detect_encoding
from purlieu_knowledge.validation import format_validation_error


class _WrittenFloat(float):
    """A YAML float that converts to the text it was written as, so that `period: 2025.10` doesn't become 2025.1."""

    text: str

    def __str__(self) -> str:
        return self.text


class _Loader(yaml.CSafeLoader):
    def construct_written_float(self, node: yaml.ScalarNode) -> _WrittenFloat:
        value = _WrittenFloat(self.construct_yaml_float(node))
        value.text = node.value
        return value


_Loader.add_constructor("tag:yaml.org,2002:float", _Loader.construct_written_float)


def load_file[Schema: BaseModel](
    schema: type[Schema], bundled_path: Path | None = None, user_path: Path | None = None
) -> Schema:
    """Validate the user's file merged over the bundled one, so that it needs only the keys that it changes."""
    data = _parse_yaml(bundled_path, "utf-8") if bundled_path else {}
    if user_path:
        data = _merge_values(data, _parse_yaml(user_path, detect_encoding(user_path)))
    return validate_file(schema, data, user_path or bundled_path)


def validate_file[Schema: BaseModel](schema: type[Schema], data: Any, path: Path | None) -> Schema:
    """Validate `data`, which was parsed from `path`.

    Raises:
        InvalidValueError: If `data` doesn't match `schema`. The message has the key path and value of each error.
    """
    try:
        return schema.model_validate(data)
    except ValidationError as error:
        raise InvalidValueError(path or schema.__name__, format_validation_error(error)) from error


def _parse_yaml(path: Path, encoding: str) -> Any:
    try:
        return yaml.load(path.read_text(encoding), _Loader) or {}
    except (yaml.YAMLError, ValueError) as error:
        raise MalformedFileError(path, f"invalid YAML: {error}") from error


def _merge_values(base: Any, override: Any) -> Any:
    """Merge mappings recursively, ignoring nulls, and concatenate lists. Scalars and coordinates are replaced."""
    if isinstance(override, dict):
        merged = dict(base) if isinstance(base, dict) else {}
        for key, value in override.items():
            if value is not None:
                merged[key] = _merge_values(merged.get(key), split_commas(value) if key == "aliases" else value)
        return merged
    match base, override:
        case _, [int() | float(), int() | float()]:
            return override
        case list(), list():
            return [*base, *override]
    return override
