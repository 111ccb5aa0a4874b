"""Convert between Slack's mrkdwn and plain text."""

import html
import re
from urllib.parse import quote
from xml.sax.saxutils import unescape

_MAX_URL_LENGTH = 500
_CONTROL_SEQUENCE = re.compile(r"<([^<>|]*)(?:\|([^<>]*))?>")
_EMOJI_CODE = re.compile(r"(?<!\w):[a-z0-9_+-]+:(?!\w)")
_FORMATTING_CHARACTER = re.compile(r"[*_~`]")


def strip_markup(text: str) -> str:
    """Remove mentions and emoji codes from `text`, replace links with their labels, and decode entities."""
    text = _CONTROL_SEQUENCE.sub(_get_visible_text, text)
    text = _EMOJI_CODE.sub("", text)
    # A leading comma or colon is left over from a mention, as in "@Purlieu: is Ashby safe?".
    return unescape(text).strip().lstrip(",: ")


def escape_control_characters(text: str) -> str:
    """Escape `&`, `<` and `>`, so that `text` cannot contain a mention or a link."""
    return html.escape(text, quote=False)


def escape_markup(text: str) -> str:
    """Escape `text` so that it is displayed verbatim."""
    # mrkdwn has no escape for formatting characters, but zero-width spaces around one disable it.
    return _FORMATTING_CHARACTER.sub("\u200b\\g<0>\u200b", escape_control_characters(text))


def format_link(label: str, url: str | None) -> str:
    """Format a link, or only `label` if `url` is missing, too long or not HTTP(S)."""
    if not url or len(url) > _MAX_URL_LENGTH or not url.lower().startswith(("https://", "http://")):
        return escape_markup(label)
    encoded_url = quote(url, safe=":/?#@!$&()*+,;=%")
    return f"<{escape_control_characters(encoded_url)}|{escape_markup(label)}>"


def _get_visible_text(control_sequence: re.Match[str]) -> str:
    target, label = control_sequence.groups()
    if target.startswith(("@", "!")):
        return ""
    return label or target
