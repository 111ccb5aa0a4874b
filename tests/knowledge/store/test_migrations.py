import pytest
from alembic import command
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import select

from purlieu_knowledge.build.delete import delete_document
from purlieu_knowledge.build.ingest import ingest_files
from purlieu_knowledge.build.ingest_jobs import DEFAULT_SOURCE_TITLE
from purlieu_knowledge.build.runner import run_build
from purlieu_knowledge.build.versions import compute_extraction_version
from purlieu_knowledge.errors import StoreConfigurationError
from purlieu_knowledge.geography.city import City
from purlieu_knowledge.knowledge_base import KnowledgeBase
from purlieu_knowledge.quotes.search import find_quotes
from purlieu_knowledge.store.dialect import SEARCH_INDEX
from purlieu_knowledge.store.documents import count_documents_by_source
from purlieu_knowledge.store.fingerprints import hash_to_integer
from purlieu_knowledge.store.hashing import KeyedHasher
from purlieu_knowledge.store.metadata import DELETED_SOURCES, EXTRACTED_VERSION, PUBLISHED_VERSION, MetadataKey
from purlieu_knowledge.store.quote_search import QuoteSearch
from purlieu_knowledge.store.schema import documents, metadata, metadata_entries
from purlieu_knowledge.store.store import Store
from purlieu_knowledge.store.tombstones import is_source_deleted

REVISION_0001_ROWS = (
    "sources VALUES ('s', 'S', false, NULL)",
    "documents VALUES (1, 's', 'k', 'a', 'resident', '2020-01-02', NULL, NULL, NULL, 'Ashby has safe streets.', 1)",
    "sentences (document, start, text, quotable) VALUES (1, 0, 'Ashby has safe streets.', true)",
    "mentions VALUES (1, 'Ashby', true)",
    "opinions VALUES (1, 'Ashby', 'safety', 'positive', 0.99)",
    "quotes VALUES ('Ashby', 'safety', 'positive', 0, 1, 'Ashby', false)",
)


def test_upgrade_schema_matches_table_definitions(workspace):
    options = {"include_name": lambda name, *_: not (name or "").startswith((SEARCH_INDEX, "sqlite_"))}
    with Store.open(workspace).engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection, opts=options), metadata) == []


def test_upgrade_schema_rejects_newer_revision(workspace):
    with Store.open(workspace).begin_write() as connection:
        connection.exec_driver_sql("UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(StoreConfigurationError, match="9999"):
        Store.open(workspace)


def test_upgrade_schema_from_0001_restores_quotes_after_build(workspace, monkeypatch):
    upgrade = command.upgrade
    with monkeypatch.context() as patch:
        patch.setattr(command, "upgrade", lambda config, _: upgrade(config, "0001"))
        store = Store.open(workspace)
    store.set_metadata(EXTRACTED_VERSION, compute_extraction_version(City.open(workspace)))
    store.set_metadata(PUBLISHED_VERSION, "old version")
    with store.begin_write() as connection:
        for row in REVISION_0001_ROWS:
            connection.exec_driver_sql(f"INSERT INTO {row}")

    knowledge_base = KnowledgeBase.open(workspace)
    assert knowledge_base.store.get_metadata(PUBLISHED_VERSION) == ""
    run_build(workspace)
    [quote] = find_quotes(knowledge_base, QuoteSearch("Ashby", aspect="safety", author_role="resident", since=2020))
    assert [match.text for match in find_quotes(knowledge_base, QuoteSearch(words="street"))] == [quote.text]


def test_upgrade_schema_from_0002_hides_authors_and_file_names(workspace, write_file, monkeypatch):
    hasher = KeyedHasher(bytes(range(32)))
    upgrade = command.upgrade
    with monkeypatch.context() as patch:
        patch.setattr(command, "upgrade", lambda config, _: upgrade(config, "0002"))
        store = Store.open(workspace)
    if store.dialect.SHARED:
        store.set_metadata(MetadataKey("authors_key", str), hasher.key.hex())
    else:
        (workspace.state_directory / "authors.key").write_bytes(hasher.key)
    store.set_metadata(DELETED_SOURCES, ["doe-complaint"])
    urls_by_key = {"7": "https://site.example/jane-doe/1", "7~4f88913274": "https://site.example/1"}
    with store.begin_write() as connection:
        connection.exec_driver_sql("INSERT INTO sources VALUES ('my-file', 'My file', false, NULL)")
        fingerprint = hash_to_integer("9 None My landlord.")
        connection.exec_driver_sql(f"INSERT INTO forgotten VALUES ({fingerprint})")
        connection.exec_driver_sql("INSERT INTO sources VALUES ('poll', 'Our poll', false, NULL)")
        connection.exec_driver_sql(
            "INSERT INTO documents (source, key, author, voice, text, fingerprint) "
            f"VALUES ('poll', '8', '{hasher.hash_name('1')}', 'resident', 'Text', 2)"
        )
        for key, url in urls_by_key.items():
            connection.exec_driver_sql(
                "INSERT INTO documents (source, key, author, voice, url, text, fingerprint) "
                f"VALUES ('my-file', '{key}', '{hasher.hash_name('Jane Doe')}', 'resident', '{url}', 'Text {key}', 1)"
            )

    store = Store.open(workspace)
    assert store.fetch_rows(select(documents.c.public_id, documents.c.url).order_by(documents.c.key)).all() == [
        (hasher.compute_public_id("my-file", "7"), None),
        (hasher.compute_public_id("my-file", "7~4f88913274"), "https://site.example/1"),
        (hasher.compute_public_id("poll", "8"), None),
    ]
    assert store.fetch_scalar(select(documents.c.author).where(documents.c.key == "8")) == hasher.hash_name("1", "poll")
    assert count_documents_by_source(store) == [("my-file", DEFAULT_SOURCE_TITLE, 2), ("poll", "Our poll", 1)]
    assert is_source_deleted(store, "doe-complaint")
    assert "doe-complaint" not in str(store.fetch_rows(select(metadata_entries)).all())
    [job] = ingest_files(
        workspace, [write_file("My file.csv", "id,text\n7,Another file with this name\n8,My landlord.")]
    )
    assert (job.source, job.stored_count) == ("my-file-2", 1)
    assert delete_document(workspace, "my-file:7") == 2
