"""Sample stored sentences for annotation, and import the annotated examples."""

import sys
from collections.abc import Sequence
from pathlib import Path
from random import Random

from sqlalchemy import select

from purlieu_knowledge.errors import PurlieuError
from purlieu_knowledge.extraction.pipeline import OpinionExtractor, run_stages
from purlieu_knowledge.extraction.privacy import screen_sentence
from purlieu_knowledge.geography.city import City
from purlieu_knowledge.store.schema import documents
from purlieu_knowledge.store.store import Store
from purlieu_knowledge.values.documents import Document
from purlieu_knowledge.workspace import Workspace
from purlieu_models.sentiment.labels import Passage
from purlieu_tools.annotation.agreement import merge_annotations
from purlieu_tools.annotation.brat import read_brat_directory
from purlieu_tools.training.examples import Example

DOCUMENTS_PER_SENTENCE = 4
"""The number of documents sampled for each requested sentence, since many have none that passes the prefilter."""


def sample_passages(workspace: Workspace, max_passage_count: int, seed: int) -> list[Passage]:
    """Sample up to `max_passage_count` distinct stored sentences, with places marked.

    Sentences that fail the prefilter or are private are excluded.

    Raises:
        PurlieuError: If no sampled sentence passes the prefilter.
    """
    city = City.open(workspace)
    rng = Random(seed)
    sampled_documents = _sample_documents(Store.open(workspace), DOCUMENTS_PER_SENTENCE * max_passage_count, rng)
    passages_by_text = {}
    for document in run_stages(OpinionExtractor(city).stages, sampled_documents):
        for sentence in document.sentences:
            if sentence.passed_prefilter and not screen_sentence(sentence).is_private:
                known_places = [tuple(spans) for spans in sentence.targets.values()]
                unknown_places = [(span,) for span in sentence.unknown_place_spans]
                passages_by_text[sentence.text] = Passage(sentence.text, (*known_places, *unknown_places))
    if not passages_by_text:
        raise PurlieuError(f"{city.name} has no sentences about its areas yet. Run purlieu build or purlieu ingest.")
    return rng.sample(list(passages_by_text.values()), min(max_passage_count, len(passages_by_text)))


def import_examples(directories: Sequence[Path]) -> list[Example]:
    """Merge the annotations in `directories`, and print the imported and skipped counts to standard error."""
    annotation_sets = [read_brat_directory(directory) for directory in directories]
    examples, conflict_count = merge_annotations(
        example for annotations in annotation_sets for example in annotations.examples
    )
    unlabelled_count = sum(annotations.unlabelled_count for annotations in annotation_sets)
    excluded_count = sum(annotations.excluded_count for annotations in annotation_sets)
    print(
        f"Sentences imported: {len(examples)}. Skipped: {unlabelled_count} unlabelled, "
        f"{excluded_count} uncertain or irrelevant, {conflict_count} with conflicting labels.",
        file=sys.stderr,
    )
    return examples


def serialize_example(example: Example) -> dict[str, object]:
    """Return the JSON record that `brat-import` prints. The implicit target's `place` is None."""
    text = example.passage.text
    place_names = [None, *(text[slice(*spans[0])] for spans in example.passage.places)]
    opinions = [
        {"place": place_names[label.row], "aspect": label.aspect, "polarity": label.polarity}
        for label in sorted(example.labels)
    ]
    return {"text": text, "opinions": opinions}


def _sample_documents(store: Store, max_document_count: int, rng: Random) -> list[Document]:
    query = select(documents.c.public_id, documents.c.text, documents.c.area, documents.c.title)
    with store.engine.connect() as connection:
        document_ids = connection.scalars(select(documents.c.id).order_by(documents.c.id)).all()
        return [
            Document(key=row.public_id, text=row.text, area=row.area, title=row.title)
            for document_id in rng.sample(document_ids, min(len(document_ids), max_document_count))
            for row in connection.execute(query.where(documents.c.id == document_id))
        ]
