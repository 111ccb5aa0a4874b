"""Errors in an input file. Each records the file and, where there is one, the line."""

from pathlib import Path

from purlieu_knowledge.errors import PurlieuError


class InputFileError(PurlieuError):
    """An input file can't be used. `problem` states the cause and the remedy, without the location."""

    def __init__(self, file: Path | str, problem: str, line_number: int | None = None) -> None:
        super().__init__(file, problem, line_number)
        self.file = file
        self.problem = problem
        self.line_number = line_number

    def __str__(self) -> str:
        location = self.file if self.line_number is None else f"{self.file}, line {self.line_number}"
        return f"{location}: {self.problem}"


class UnsupportedFormatError(InputFileError):
    """The file's type, encoding or archive layout is not supported."""


class MalformedFileError(InputFileError):
    """The file is corrupt, or violates the syntax of its format."""


class SizeLimitError(InputFileError):
    """The file, or one of its rows, exceeds a size limit."""


class MissingColumnError(InputFileError):
    """A required column is absent."""


class InvalidValueError(InputFileError):
    """A value is missing, duplicated, out of range or of the wrong type."""


class AmbiguousValueError(InputFileError):
    """A value has several interpretations, and the file doesn't determine which is intended."""
