"""The schemas of the API's requests. openapi.yml states the same limits."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, Field, GetPydanticSchema, StrictBool, field_validator, model_validator

from purlieu.bot import sanitize_text
from purlieu.request_utils import HttpError
from purlieu_knowledge.validation import DecimalInt, expect_value
from purlieu_knowledge.values.documents import AuthorRole, Polarity
from purlieu_knowledge.values.locations import PlaceCategory

MAX_PARAMETER_LENGTH = 200
MAX_TEXT_LENGTH = 10_000
MAX_OFFSET = 10_000


def _sanitize_parameter(value: Any) -> Any:
    return sanitize_text(value).strip() if isinstance(value, str) else value


def _build_range_constraint(minimum: int, maximum: int) -> GetPydanticSchema:
    """Return an annotation for an inclusive integer range. Its error message states both bounds."""
    constrained = Annotated[
        DecimalInt, Field(ge=minimum, le=maximum), expect_value(f"an integer from {minimum} to {maximum}")
    ]
    return GetPydanticSchema(lambda _, handler: handler(constrained))


ShortText = Annotated[str, Field(max_length=MAX_PARAMETER_LENGTH), BeforeValidator(_sanitize_parameter)]
Lowercase = BeforeValidator(str.lower)


class UrlParameters(BaseModel):
    @model_validator(mode="before")
    @classmethod
    def drop_empty_values(cls, parameters: dict[str, str]) -> dict[str, str]:
        """Treat an empty parameter, which an HTML form sends, as absent."""
        return {name: text for name, value in parameters.items() if (text := _sanitize_parameter(value))}


class AreaPath(UrlParameters):
    name: ShortText = ""


class PageQuery(UrlParameters):
    offset: Annotated[int, _build_range_constraint(0, MAX_OFFSET)] = 0
    limit: int


class AreasQuery(PageQuery):
    limit: Annotated[int, _build_range_constraint(1, 1000)] = 100
    kind: Annotated[Literal["area", "borough"], Lowercase] = "area"
    borough: ShortText | None = None
    q: ShortText | None = None


class QuotesQuery(PageQuery):
    limit: Annotated[int, _build_range_constraint(1, 100)] = 20
    area: ShortText | None = None
    aspect: ShortText | None = None
    polarity: Annotated[Polarity, Lowercase] | None = None
    voice: Annotated[AuthorRole, Lowercase] | None = None
    since: Annotated[int, _build_range_constraint(1900, 2100)] | None = None
    source: ShortText | None = None
    q: ShortText | None = None


class PostcodePath(UrlParameters):
    postcode: ShortText = ""


class PlacesQuery(UrlParameters):
    near: ShortText
    category: Annotated[PlaceCategory, Lowercase] | None = None
    limit: Annotated[int, _build_range_constraint(1, 100)] = 20


class AnalyseBody(BaseModel):
    text: str
    area: ShortText | None = None
    masked: StrictBool | None = None
    scores: StrictBool | None = None

    @field_validator("text")
    @classmethod
    def validate_text(cls, text: str) -> str:
        """Replace lone surrogates, or raise `HttpError` 413 if `text` is too long. A `ValueError` would give 400."""
        if len(text) > MAX_TEXT_LENGTH:
            raise HttpError(413, f"text has {len(text):,} characters: the maximum is {MAX_TEXT_LENGTH:,}.")
        # JSON can encode a lone surrogate, which the tokenizer rejects.
        return text.encode(errors="replace").decode()
