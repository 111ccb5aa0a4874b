"""Repair text that some program decoded with the wrong encoding."""

import re

import ftfy

# Decoding a single-byte apostrophe with the wrong code page, as in "isnÕt", is beyond ftfy, and hides the negation.
_GARBLED_NEGATION = re.compile(
    r"\b((?:is|are|was|were|do|does|did|has|have|had|ca|wo|ai|could|would|should)n)(?:[^\x00-\x7f’]{1,3}|[?`])(t)\b",
    re.IGNORECASE,
)


def repair_text(text: str) -> str:
    """Return `text` without mojibake, such as "isnâ€™t". Correct text is unchanged."""
    if text.isascii() and "n?t" not in text and "n`t" not in text:
        return text
    return _GARBLED_NEGATION.sub(r"\1’\2", ftfy.fix_encoding(text))
