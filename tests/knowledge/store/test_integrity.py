import pytest

from purlieu_knowledge.errors import StoreUnavailableError
from purlieu_knowledge.store.store import Store


def test_check_integrity_accepts_intact_store(workspace):
    store = Store.open(workspace)
    assert store.dialect.check_integrity(store.engine) is None


def test_ping_raises_while_a_page_is_corrupt(town):
    store = Store.open(town)
    with store.engine.connect() as connection:
        connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")
        page_size = connection.exec_driver_sql("PRAGMA page_size").scalar()
        page_number = connection.exec_driver_sql("SELECT rootpage FROM sqlite_master WHERE name = 'sentences'").scalar()
    store.ping()
    with store.file_path.open("r+b", buffering=0) as file:
        intact_content = file.read()
        file.seek((page_number - 1) * page_size)
        file.write(bytes(page_size))
        with pytest.raises(StoreUnavailableError):
            store.ping()
        file.seek(0)
        file.write(intact_content)
        store.ping()


def test_open_rejects_empty_file(town):
    town.state_directory.mkdir(parents=True)
    (town.state_directory / "knowledge.db").touch()
    with pytest.raises(StoreUnavailableError, match=r"knowledge\.db"):
        Store.open(town)


def test_open_makes_existing_state_private(town):
    store = Store.open(town)
    paths = [town.state_directory, *town.state_directory.glob("knowledge.db*")]
    for path in paths:
        path.chmod(0o755)
    Store.open(store.workspace)
    assert {path.stat().st_mode & 0o077 for path in paths} == {0}
