"""Whether a document's URL can be shown without revealing its author."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import filterfalse
from urllib.parse import parse_qsl, unquote, urlsplit

_MIN_NAME_PART_LENGTH = 3
_MAX_NAME_WORDS = 3
# Any other query parameter may hold a name, a respondent's id or an access token.
_POST_PARAMETER_NAME = re.compile(r"[fptv]|id|page|start|(?:post|topic|thread|comment|article|item)(?:_?id)?")
_POST_PARAMETER_VALUE = re.compile(r"[\w-]{0,16}")
_PERSONAL_PATH = re.compile(
    r"@|/~"
    r"|/(?:u|in|users?|profiles?|people|members?|authors?|contrib|user_details|edit|responses?|token)[/.]"
    r"|^/(?!(?:blog|forums?|community|news|t)/)[^/]+/(?:status(?:es)?|posts)/",
    re.IGNORECASE,
)
_PERSONAL_HOST = re.compile(
    r"(?<!www)\.(?:blog|blogspot|wordpress|substack|tumblr|medium|livejournal|wixsite|github)\."
)


def is_public_url(url: str, author_names: Iterable[str] = ()) -> bool:
    """Return whether `url` is HTTP or HTTPS, and identifies neither one of `author_names` nor any person's account."""
    try:
        parts = urlsplit(url)
    except ValueError:
        return False
    if parts.scheme not in ("http", "https") or "@" in unquote(url) or _PERSONAL_HOST.search(parts.hostname or ""):
        return False
    if _PERSONAL_PATH.search(unquote(parts.path) + "/") or _PERSONAL_PATH.search(unquote(parts.fragment)):
        return False
    parameters = parse_qsl(parts.query, keep_blank_values=True)
    if "=" in parts.fragment or not all(
        _POST_PARAMETER_NAME.fullmatch(name.lower()) and _POST_PARAMETER_VALUE.fullmatch(value)
        for name, value in parameters
    ):
        return False
    url_words = _split_words(unquote(url).partition("//")[2])
    return not any(_contains_name(url_words, _split_words(name)) for name in author_names)


def generate_possible_names(url: str) -> Iterator[str]:
    """Yield the author names that `url` could contain, for comparison with a name that is known only by its hash."""
    words = re.findall(r"[^\W_]+", unquote(url).partition("//")[2])
    for start in range(len(words)):
        for end in range(start + 1, start + _MAX_NAME_WORDS + 1):
            for separator in ("", " ", "_", ".", "-"):
                name = separator.join(words[start:end])
                yield from (name, name.lower(), name.title(), f"@{name}")


def _split_words(text: str) -> list[str]:
    decomposed = unicodedata.normalize("NFKD", text.casefold())
    return re.findall(r"[^\W_]+", "".join(filterfalse(unicodedata.combining, decomposed)))


def _contains_name(url_words: list[str], name_words: list[str]) -> bool:
    """Return whether the URL has the whole name, joined in any way, or a word that starts or ends with a part of it."""
    name = "".join(name_words)
    if len(name) < _MIN_NAME_PART_LENGTH or name.isdigit():
        # A short or numeric id occurs in URLs by chance, and an account's URL is caught by its path or query.
        return not name.isdigit() and name in url_words
    name_parts = tuple(word for word in name_words if len(word) >= _MIN_NAME_PART_LENGTH and not word.isdigit())
    return name in "".join(url_words) or any(
        word.startswith(name_parts) or word.endswith(name_parts) for word in url_words
    )
