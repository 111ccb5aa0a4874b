from sqlalchemy import func, select

from purlieu_knowledge.store import schema
from purlieu_knowledge.store.store import Store
from purlieu_tools.benchmarks.stores import replicate_documents, temporary_store


def count_opinions_and_authors(workspace):
    store = Store.open(workspace)
    opinions = schema.opinions.join(schema.sentences).join(schema.documents)
    authors = select(schema.documents.c.author).distinct().subquery()
    return [store.fetch_scalar(select(func.count()).select_from(rows)) for rows in (opinions, authors)]


def test_replicate_documents_multiplies_opinions_and_authors(marlowick_workspace):
    original_counts = count_opinions_and_authors(marlowick_workspace)
    assert all(original_counts)
    with temporary_store(marlowick_workspace, copy=True) as scaled_workspace:
        replicate_documents(scaled_workspace, factor=3)
        assert count_opinions_and_authors(scaled_workspace) == [3 * count for count in original_counts]
