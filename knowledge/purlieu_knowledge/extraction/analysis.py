"""Analyse one text, for `purlieu analyse` and `POST /api/analyse`."""

import re
from collections.abc import Iterable
from typing import Any

import numpy as np

from purlieu_knowledge.errors import PurlieuError
from purlieu_knowledge.extraction.annotations import AnnotatedDocument, AnnotatedSentence
from purlieu_knowledge.extraction.pipeline import OpinionExtractor, run_stages
from purlieu_knowledge.extraction.sentiment import score_areas
from purlieu_knowledge.extraction.spam_filter import is_spam
from purlieu_knowledge.geography.city import City
from purlieu_knowledge.sources.geotags import resolve_area_name
from purlieu_knowledge.text import strip_html
from purlieu_knowledge.text_repair import repair_text
from purlieu_knowledge.values.documents import Document
from purlieu_models.sentiment.labels import ASPECTS, Passage, Span
from purlieu_models.sentiment.model import sentiment_model

_MAX_AREA_NAME_CHARS = 100
_PLACE_MASK = re.compile(r"LOCATION[1-9]\d?")


class UnresolvedAreaError(PurlieuError):
    """The `area` argument is unknown or ambiguous. `suggestions` holds the place names that the caller may mean."""

    def __init__(self, message: str, suggestions: Iterable[str] = ()) -> None:
        super().__init__(message)
        self.suggestions = tuple(suggestions)


def analyse_text(
    extractor: OpinionExtractor, text: str, area: str | None = None, masked: bool = False, scores: bool = False
) -> dict[str, Any]:
    """Extract the opinions in `text`.

    Args:
        extractor: The pipeline of the city that `text` is about.
        text: One document, which may contain HTML.
        area: The document's geotag: any name of an area, borough, station or postcode.
        masked: Whether the places are the tokens LOCATION1, LOCATION2 and so on, instead of gazetteer names.
        scores: Whether to include the class probabilities of every place and aspect.

    Returns:
        A JSON object with the keys `text`, `opinions` and, if requested, `scores`.

    Raises:
        UnresolvedAreaError: If `area` doesn't identify exactly one area or borough.
    """
    geotag = _resolve_geotag(extractor.city, area) if area and area.strip() else None
    document = Document(key="", text=repair_text(strip_html(text)), area=geotag)
    stages = extractor.stages
    if masked:
        stages = (extractor.sentence_splitter, _annotate_masks, *extractor.sentiment_stages)
    [annotated] = run_stages(stages, [document])

    opinions = [] if is_spam(document.text) else _serialize_opinions(annotated.sentences)
    result: dict[str, Any] = {"text": text, "opinions": opinions}
    if scores:
        scores_by_place = _score_masked_text(document.text) if masked else _score_sentences(annotated.sentences)
        result["scores"] = {
            place: dict(zip(ASPECTS, probabilities.tolist(), strict=True))
            for place, probabilities in scores_by_place.items()
        }
    return result


def _resolve_geotag(city: City, name: str) -> str:
    if area := resolve_area_name(city, name.strip()):
        return area
    resolution = city.gazetteer.resolve_area(name, kind="area")
    if resolution.is_ambiguous:
        candidates = [place.name for place in resolution.candidates]
        raise UnresolvedAreaError(
            f'{city.name} has more than one area called "{name}". Give {" or ".join(candidates)}.', candidates
        )
    name = name[:_MAX_AREA_NAME_CHARS]
    suggestions = [place.name for place, _ in city.gazetteer.find_similar_names(name)]
    hint = f"Did you mean {' or '.join(suggestions)}?" if suggestions else "Check the city, or omit the area."
    raise UnresolvedAreaError(f'{city.name} has no area called "{name}". {hint}', suggestions)


def _serialize_opinions(sentences: list[AnnotatedSentence]) -> list[dict[str, Any]]:
    """Return each distinct (place, aspect, polarity) once, with its maximum confidence."""
    max_confidences: dict[tuple[str, str, str], float] = {}
    for sentence in sentences:
        for opinion in sentence.opinions:
            key = (opinion.area, opinion.aspect, opinion.polarity)
            max_confidences[key] = max(opinion.confidence, max_confidences.get(key, 0))
    return [
        {"place": place, "aspect": aspect, "polarity": polarity, "confidence": confidence}
        for (place, aspect, polarity), confidence in max_confidences.items()
    ]


def _find_mask_spans(text: str) -> dict[str, list[Span]]:
    spans_by_mask: dict[str, list[Span]] = {}
    for match in _PLACE_MASK.finditer(text):
        spans_by_mask.setdefault(match[0], []).append(match.span())
    return spans_by_mask


def _annotate_masks(batch: list[AnnotatedDocument]) -> list[AnnotatedDocument]:
    """Make the place masks the targets of each sentence. This stage replaces the linking stages."""
    for annotated in batch:
        for sentence in annotated.sentences:
            sentence.context_area = annotated.document.area
            sentence.targets = _find_mask_spans(sentence.text)
    return batch


def _score_masked_text(text: str) -> dict[str, np.ndarray]:
    """Score all of `text` as one passage under the SentiHood convention, as that benchmark requires."""
    spans_by_mask = dict(sorted(_find_mask_spans(text).items()))
    passage = Passage(text, places=tuple(map(tuple, spans_by_mask.values())), convention="sentihood")
    [scores] = sentiment_model().score([passage])
    return dict(zip(spans_by_mask, scores[1:], strict=True))


def _score_sentences(sentences: list[AnnotatedSentence]) -> dict[str, np.ndarray]:
    """Return, for each area and aspect, the probabilities from the sentence with the lowest probability of "none"."""
    prefiltered = [sentence for sentence in sentences if sentence.has_target and not sentence.scores]
    sentence_scores = [*(sentence.scores for sentence in sentences), *score_areas(prefiltered)]
    best_scores: dict[str, np.ndarray] = {}
    for scores_by_area in sentence_scores:
        for area, scores in scores_by_area.items():
            best = best_scores.get(area, scores)
            best_scores[area] = np.where(scores[:, :1] < best[:, :1], scores, best)
    return best_scores
