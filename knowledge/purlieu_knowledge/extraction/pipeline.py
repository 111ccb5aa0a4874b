"""The extraction pipeline: an ordered list of stages that annotate batches of documents."""

from collections.abc import Iterable, Iterator
from itertools import batched

from purlieu_knowledge.extraction.annotations import AnnotatedDocument, AnnotatedSentence, Stage
from purlieu_knowledge.extraction.complaints import correct_complaint_polarity
from purlieu_knowledge.extraction.coreference import CoreferenceResolver
from purlieu_knowledge.extraction.entity_linking import EntityLinker, MentionAnnotator
from purlieu_knowledge.extraction.lexicon import load_lexicon
from purlieu_knowledge.extraction.moderation import moderate_sentences
from purlieu_knowledge.extraction.prefilter import apply_prefilter
from purlieu_knowledge.extraction.sentences import split_sentences
from purlieu_knowledge.extraction.sentiment import annotate_opinions
from purlieu_knowledge.extraction.unknown_places import UnknownPlaceDetector
from purlieu_knowledge.geography.city import City
from purlieu_knowledge.values.documents import Document, Sentence

_BATCH_SIZE = 128


class OpinionExtractor:
    """Extracts opinions on the areas of one city.

    Attributes:
        sentence_splitter: The first stage.
        linking_stages: The stages that decide which areas each sentence refers to.
        sentiment_stages: The stages that classify and moderate opinions.
        stages: All of those, in order. Pass a subset to `run_stages` to inspect intermediate annotations.
    """

    def __init__(self, city: City) -> None:
        self.city = city
        linker = EntityLinker(city, load_lexicon("ordinary"))
        unknown_place_detector = UnknownPlaceDetector(city, linker.external_place_names)

        self.sentence_splitter: Stage = split_sentences
        self.linking_stages: tuple[Stage, ...] = (
            MentionAnnotator(city, linker),
            CoreferenceResolver(city, linker, unknown_place_detector),
        )
        self.sentiment_stages: tuple[Stage, ...] = (
            apply_prefilter,
            unknown_place_detector,
            annotate_opinions,
            moderate_sentences,
            correct_complaint_polarity,
        )
        self.stages: tuple[Stage, ...] = (self.sentence_splitter, *self.linking_stages, *self.sentiment_stages)

    def extract_opinions(self, documents: Iterable[Document]) -> Iterator[list[Sentence]]:
        """Yield, for each of `documents` in order, its sentences that are about an area, with their opinions."""
        for annotated in run_stages(self.stages, documents):
            yield [
                _build_sentence(sentence, annotated.document)
                for sentence in annotated.sentences
                if sentence.is_about_area
            ]


def run_stages(stages: tuple[Stage, ...], documents: Iterable[Document]) -> Iterator[AnnotatedDocument]:
    """Apply `stages` to `documents` lazily, in batches, and yield the annotated documents in order."""
    for document_batch in batched(documents, _BATCH_SIZE, strict=False):
        batch = [AnnotatedDocument(document) for document in document_batch]
        for stage in stages:
            batch = stage(batch)
        yield from batch


def _build_sentence(sentence: AnnotatedSentence, document: Document) -> Sentence:
    areas = tuple(dict.fromkeys([*sentence.subjects, *(opinion.area for opinion in sentence.opinions)]))
    mentioned_areas = {mention.place.name for mention in sentence.mentions if mention.refers_to_area}
    return Sentence(
        start=sentence.start,
        # `sentence.text` has normalised spaces, and quotes must be verbatim.
        text=document.text[sentence.start : sentence.start + len(sentence.text)],
        areas=areas,
        named_areas=tuple(area for area in areas if area in mentioned_areas),
        opinions=tuple(sentence.opinions),
        quotable=sentence.quotable,
    )
