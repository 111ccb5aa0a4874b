"""Run the sentiment model, and assign its output rows to areas.

Every array of probabilities here has the shape (aspects, classes), with the classes none, positive and negative.
"""

from dataclasses import replace

import numpy as np

from purlieu_knowledge.extraction.annotations import AnnotatedDocument, AnnotatedSentence
from purlieu_knowledge.extraction.normalization import build_passage
from purlieu_knowledge.values.documents import Opinion
from purlieu_models.sentiment.labels import ASPECTS, Passage
from purlieu_models.sentiment.model import sentiment_model

_MIN_SUPPRESSION_PROBABILITY = 0.3
_TRANSIT_ASPECT_INDEX = ASPECTS.index("transit-location")


def annotate_opinions(batch: list[AnnotatedDocument]) -> list[AnnotatedDocument]:
    """Set the `scores` and `opinions` of the sentences that passed the prefilter."""
    model = sentiment_model()
    sentences = [sentence for annotated in batch for sentence in annotated.sentences if sentence.passed_prefilter]
    for sentence, scores_by_area in zip(sentences, score_areas(sentences), strict=True):
        sentence.scores = scores_by_area
        sentence.opinions = [
            Opinion(area, finding.aspect, finding.polarity, round(finding.confidence, 3))
            for area, scores in scores_by_area.items()
            for finding in model.findings(scores)
        ]
    return batch


def score_areas(sentences: list[AnnotatedSentence]) -> list[dict[str, np.ndarray]]:
    """Return, for each of `sentences`, the probabilities of each target and of the context area."""
    passage_scores = sentiment_model().score([convert_to_passage(sentence) for sentence in sentences])
    return [_assign_scores(sentence, scores) for sentence, scores in zip(sentences, passage_scores, strict=True)]


def convert_to_passage(sentence: AnnotatedSentence) -> Passage:
    """Return the model's input for `sentence`. Its places are the targets, and then the unknown places."""
    unknown_places = [[span] for span in sentence.unknown_place_spans]
    passage = build_passage(sentence.text, [*sentence.targets.values(), *unknown_places])
    return replace(passage, is_guest_review=sentence.is_guest_review)


def _assign_scores(sentence: AnnotatedSentence, scores: np.ndarray) -> dict[str, np.ndarray]:
    """Key the rows of `scores` by area. They are the implicit target, then `targets`, then the unknown places."""
    scores_by_area = dict(zip(sentence.targets, scores[1:], strict=False))
    context_area = sentence.context_area
    if not context_area:
        return scores_by_area

    context_rows = [0, *(row for row, area in enumerate(sentence.targets, start=1) if area == context_area)]
    context_scores = _suppress_duplicates(scores[0], np.delete(scores, context_rows, axis=0))
    if context_area in scores_by_area:
        context_scores = _merge_scores(scores_by_area[context_area], context_scores)
    scores_by_area[context_area] = context_scores
    return scores_by_area


def _suppress_duplicates(implicit_scores: np.ndarray, other_place_scores: np.ndarray) -> np.ndarray:
    """Remove from `implicit_scores` each opinion that the model also assigns to another place in the sentence."""
    if not len(other_place_scores):
        return implicit_scores
    is_duplicate = other_place_scores[:, :, 1:].max(axis=0) >= _MIN_SUPPRESSION_PROBABILITY
    # Proximity to another place is an opinion on the context area too.
    is_duplicate[_TRANSIT_ASPECT_INDEX] = False
    polarity_scores = np.where(is_duplicate, 0, implicit_scores[:, 1:])
    return np.hstack([1 - polarity_scores.sum(axis=1, keepdims=True), polarity_scores])


def _merge_scores(explicit_scores: np.ndarray, implicit_scores: np.ndarray) -> np.ndarray:
    """Combine two rows for the same area by noisy-OR, and divide the result between the polarities in proportion."""
    none_scores = explicit_scores[:, :1] * implicit_scores[:, :1]
    polarity_scores = explicit_scores[:, 1:] + implicit_scores[:, 1:]
    polarity_totals = polarity_scores.sum(axis=1, keepdims=True).clip(min=1e-12)
    return np.hstack([none_scores, (1 - none_scores) * polarity_scores / polarity_totals])
