"""Screen a sentence for private details and implied prejudice, with the rules in `pii.py` and the privacy tagger."""

from typing import NamedTuple

from purlieu_knowledge.extraction.annotations import AnnotatedSentence
from purlieu_knowledge.extraction.pii import has_structured_pii
from purlieu_models.privacy.model import AREA_PLACEHOLDER, get_privacy_tagger

# Below one half, because showing a private sentence costs more than hiding a harmless one.
_PRIVATE_THRESHOLD = 0.1
_PREJUDICED_THRESHOLD = 0.25


class ScreeningResult(NamedTuple):
    is_private: bool
    """Whether the sentence identifies a private person or a home, or accuses someone who could be identified."""
    is_prejudiced: bool
    """Whether the sentence disparages a protected group without naming it."""


def screen_sentence(sentence: AnnotatedSentence) -> ScreeningResult:
    """Screen `sentence`, whose `mentions` must already be annotated."""
    scores = get_privacy_tagger().score_text(_mask_area_names(sentence))
    is_private = (
        scores.private >= _PRIVATE_THRESHOLD
        or any(mention.sense == "person" for mention in sentence.mentions)
        or has_structured_pii(sentence.text)
    )
    return ScreeningResult(is_private=is_private, is_prejudiced=scores.prejudiced >= _PREJUDICED_THRESHOLD)


def _mask_area_names(sentence: AnnotatedSentence) -> str:
    text = sentence.text
    for mention in sorted(sentence.mentions, key=lambda mention: mention.start, reverse=True):
        if mention.refers_to_area:
            name = text[mention.start : mention.end]
            # Keep the case, because the tagger ignores case in a text that is all in one.
            placeholder = AREA_PLACEHOLDER.upper() if name.isupper() else AREA_PLACEHOLDER
            text = (
                text[: mention.start] + (placeholder.lower() if name.islower() else placeholder) + text[mention.end :]
            )
    return text
