import datetime

from purlieu_knowledge.store.documents import PreparedDocument, insert_documents, upsert_source
from purlieu_knowledge.store.extractions import MAX_PRIORITY, enqueue_all_documents, stream_queued_batches
from purlieu_knowledge.store.store import Store
from purlieu_knowledge.values.documents import Document


def round_trip_documents(workspace, documents):
    """Insert `documents` with fingerprints 1, 2 and so on, and return them as the extraction queue yields them."""
    store = Store.open(workspace)
    batch = [PreparedDocument(document, fingerprint, "id") for fingerprint, document in enumerate(documents, start=1)]
    with store.begin_write() as connection:
        upsert_source(connection, "forum", title="Forum", is_news=False)
        insert_documents(connection, "forum", batch)
        enqueue_all_documents(connection)
    return [document for _, [document] in stream_queued_batches(store, MAX_PRIORITY, batch_size=1)]


def test_insert_documents_preserves_every_field(workspace):
    document = Document(
        key="7",
        text="It is quiet.",
        author_role="host",
        author="hash",
        date=datetime.date(2024, 1, 5),
        url="https://forum.example/7",
        area="Ashby",
        title="Is Ashby quiet?",
    )
    assert round_trip_documents(workspace, [document]) == [document]
