"""The extraction queue, and the storage of extracted sentences, mentions and opinions."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from sqlalchemy import func, select, tuple_
from sqlalchemy.engine import Connection

from purlieu_knowledge.store.documents import row_to_document
from purlieu_knowledge.store.metadata import BUILD_PROGRESS, ProgressRecord
from purlieu_knowledge.store.schema import documents, extraction_queue, mentions, opinions, sentences
from purlieu_knowledge.store.store import Store
from purlieu_knowledge.values.documents import Document, Opinion, Sentence

MAX_PRIORITY = 2**31 - 1
"""The largest priority value. Documents with smaller values are extracted first."""

_PRIORITY = extraction_queue.c.turn
_DOCUMENT_ID = extraction_queue.c.document


def enqueue_documents(connection: Connection, priorities_by_id: Mapping[int, int]) -> None:
    rows = [{"document": document_id, "turn": priority} for document_id, priority in priorities_by_id.items()]
    if rows:
        connection.execute(extraction_queue.insert(), rows)


def enqueue_all_documents(connection: Connection) -> None:
    """Queue every document, with its id as its priority. Each keeps its opinions until it is extracted again."""
    unqueued = select(documents.c.id, documents.c.id).where(
        ~documents.c.duplicate, documents.c.id.not_in(select(_DOCUMENT_ID))
    )
    connection.execute(extraction_queue.insert().from_select(["document", "turn"], unqueued))


def count_queued_documents(store: Store, max_priority: int = MAX_PRIORITY) -> int:
    return store.fetch_scalar(select(func.count()).where(extraction_queue.c.turn <= max_priority))


def stream_queued_batches(
    store: Store, max_priority: int, batch_size: int
) -> Iterator[tuple[list[int], list[Document]]]:
    """Yield the ids and the documents of each batch in the queue, in priority order."""
    query = (
        select(_PRIORITY, documents)
        .join_from(extraction_queue, documents)
        .where(extraction_queue.c.turn <= max_priority)
        .order_by(_PRIORITY, _DOCUMENT_ID)
        .limit(batch_size)
    )
    # Keyset pagination, because the caller dequeues documents while it iterates.
    cursor = (-1, -1)
    while rows := store.fetch_rows(query.where(tuple_(_PRIORITY, _DOCUMENT_ID) > cursor)).all():
        cursor = (rows[-1].turn, rows[-1].id)
        yield [row.id for row in rows], [row_to_document(row) for row in rows]


def complete_extraction(connection: Connection, sentences_by_document: Mapping[int, Sequence[Sentence]]) -> None:
    """Dequeue these document ids and replace their sentences. Documents that were deleted meanwhile are ignored."""
    document_ids = sorted(connection.scalars(select(_DOCUMENT_ID).where(_DOCUMENT_ID.in_(sentences_by_document))))
    connection.execute(extraction_queue.delete().where(_DOCUMENT_ID.in_(document_ids)))
    connection.execute(sentences.delete().where(sentences.c.document.in_(document_ids)))
    insert_sentences(connection, {document_id: sentences_by_document[document_id] for document_id in document_ids})


def insert_sentences(connection: Connection, sentences_by_document: Mapping[int, Sequence[Sentence]]) -> None:
    """Insert sentences with their mentions and opinions. These document ids must have no sentences yet."""
    new_sentences: list[Sentence] = []
    sentence_rows = []
    for document_id, document_sentences in sentences_by_document.items():
        new_sentences += document_sentences
        sentence_rows += [_sentence_to_row(sentence, document_id) for sentence in document_sentences]
    if not sentence_rows:
        return
    connection.execute(sentences.insert(), sentence_rows)

    # Ids are assigned in insertion order, so the sorted ids align with `new_sentences`.
    id_query = select(sentences.c.id).where(sentences.c.document.in_(sentences_by_document))
    mention_rows = []
    opinion_rows = []
    for sentence_id, sentence in zip(sorted(connection.scalars(id_query)), new_sentences, strict=True):
        for area in sentence.areas:
            mention_rows.append({"sentence": sentence_id, "area": area, "named": area in sentence.named_areas})
        opinion_rows += [_opinion_to_row(opinion, sentence_id) for opinion in sentence.opinions]
    if mention_rows:
        connection.execute(mentions.insert(), mention_rows)
    if opinion_rows:
        connection.execute(opinions.insert(), opinion_rows)


def update_progress(store: Store, changes: ProgressRecord | None = None) -> None:
    """Apply `changes` to the stored build progress, and recount the extracted and total documents."""
    with store.begin_write() as connection:
        record = store.get_metadata(BUILD_PROGRESS, connection)
        if changes:
            record.update(changes)
        document_count = connection.execute(select(func.count()).select_from(documents)).scalar_one()
        record["read"] = document_count - count_queued_documents(store)
        record["total"] = document_count + record.get("to_come", 0)
        store.set_metadata(BUILD_PROGRESS, record, connection)


def _sentence_to_row(sentence: Sentence, document_id: int) -> dict[str, Any]:
    return {"document": document_id, "start": sentence.start, "text": sentence.text, "quotable": sentence.quotable}


def _opinion_to_row(opinion: Opinion, sentence_id: int) -> dict[str, Any]:
    return {
        "sentence": sentence_id,
        "area": opinion.area,
        "aspect": opinion.aspect,
        "polarity": opinion.polarity,
        "confidence": opinion.confidence,
    }
