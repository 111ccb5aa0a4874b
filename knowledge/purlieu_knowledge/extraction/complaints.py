"""Correct the polarity of answers to a question that asks for criticism, such as "What do you like least?"."""

from dataclasses import replace

from purlieu_knowledge.extraction.annotations import AnnotatedDocument, AnnotatedSentence
from purlieu_knowledge.extraction.sentiment import score_areas
from purlieu_knowledge.text import compile_phrases
from purlieu_knowledge.values.documents import COMPLAINT_TITLE, DESCRIPTIVE_ASPECTS, OVERALL_ASPECTS, Opinion
from purlieu_models.sentiment.model import sentiment_model

# A clause may be a concession ("The parks are lovely, but...") or a denial ("Nothing, I love it"), not a criticism.
_CLAUSE_OR_DENIAL = compile_phrases(
    r"i|we|it|is|are|was|were|has|have|\w+['’](?:s|re)|loves?|but|(?:al)?though|otherwise|"
    r"nothing|none|^no|no complaints?|not much|not sure|n/?a|all (?:good|fine)"
)
_NOUN_PHRASE_PREFIX = "The worst thing about the area is "
_MAX_NOUN_PHRASE_WORDS = 10
# The prefix alone expresses these, whatever follows it.


def correct_complaint_polarity(batch: list[AnnotatedDocument]) -> list[AnnotatedDocument]:
    """Remove all praise from the documents that have `COMPLAINT_TITLE`.

    Praise in a bare noun phrase, such as "Better buses", is inverted, and praise in a full clause is dropped. A noun
    phrase with no opinion, such as "The schools", is classified again as the answer to the question. None of these is
    quotable, since it would mislead without the question.
    """
    complaints = [annotated for annotated in batch if annotated.document.title == COMPLAINT_TITLE]
    sentences = [sentence for annotated in complaints for sentence in annotated.sentences]
    for sentence in sentences:
        _remove_praise(sentence)
    if noun_phrases := list(filter(_is_neutral_noun_phrase, sentences)):
        _classify_noun_phrases(noun_phrases)
    return batch


def _is_neutral_noun_phrase(sentence: AnnotatedSentence) -> bool:
    if sentence.opinions or sentence.targets or not sentence.context_area:
        return False
    return len(sentence.text.split()) <= _MAX_NOUN_PHRASE_WORDS and not _CLAUSE_OR_DENIAL.search(sentence.text)


def _classify_noun_phrases(sentences: list[AnnotatedSentence]) -> None:
    full_sentences = [
        AnnotatedSentence(0, _NOUN_PHRASE_PREFIX + sentence.text.lower(), context_area=sentence.context_area)
        for sentence in sentences
    ]
    for sentence, scores_by_area in zip(sentences, score_areas(full_sentences), strict=True):
        sentence.opinions = [
            Opinion(area, finding.aspect, finding.polarity, round(finding.confidence, 3))
            for area, scores in scores_by_area.items()
            for finding in sentiment_model().findings(scores)
            if finding.polarity == "negative" and finding.aspect not in (*OVERALL_ASPECTS, *DESCRIPTIVE_ASPECTS)
        ]


def _remove_praise(sentence: AnnotatedSentence) -> None:
    praise = [
        opinion
        for opinion in sentence.opinions
        if opinion.polarity == "positive" and opinion.aspect not in DESCRIPTIVE_ASPECTS
    ]
    sentence.opinions = [opinion for opinion in sentence.opinions if opinion not in praise]
    if praise or not sentence.opinions:
        sentence.quotable = False
    if not _CLAUSE_OR_DENIAL.search(sentence.text):
        sentence.opinions += [replace(opinion, polarity="negative") for opinion in praise]
