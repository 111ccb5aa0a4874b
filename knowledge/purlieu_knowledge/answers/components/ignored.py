"""State the requests that an answer did not apply."""

from collections.abc import Iterable

from purlieu_knowledge.answers.components.formatting import format_list
from purlieu_knowledge.values.queries import IgnoredRequest

_TEMPLATES = {
    "no_data": "I have nothing on {requests}, so I've left that out.",
    "unknown_place": "I don't know {requests} in {city}, so I've left that out.",
    "unclear": "I wasn't sure what to do with {requests}, so I've left that out.",
}


def describe_ignored_requests(requests: Iterable[IgnoredRequest], stated_text: str, city_name: str) -> list[str]:
    """Return one sentence for each reason, covering the `requests` that `stated_text` doesn't already name."""
    quoted_by_reason: dict[str, list[str]] = {}
    for request in requests:
        if request.text.lower() not in stated_text.lower():
            quoted_by_reason.setdefault(request.reason, []).append(f'"{request.text}"')
    return [
        _TEMPLATES[reason].format(requests=format_list(quoted, "or"), city=city_name)
        for reason, quoted in quoted_by_reason.items()
    ]
