"""Temporary storage for downloads and for batches that wait to be written."""

import pickle
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from shutil import rmtree
from tempfile import TemporaryFile

from filelock import FileLock, Timeout

from purlieu_knowledge.workspace import Workspace


@contextmanager
def spool_to_disk[T](items: Iterable[T], directory: Path) -> Iterator[Iterator[T]]:
    """Consume all of `items` into an anonymous file in `directory`, and yield an iterator over them.

    This bounds memory use, and moves the work of producing the items out of the write transaction.
    """
    with TemporaryFile(dir=directory) as file:
        item_count = 0
        for item in items:
            pickle.dump(item, file)
            item_count += 1
        file.seek(0)
        yield (pickle.load(file) for _ in range(item_count))


@contextmanager
def open_download_directory(workspace: Workspace, wait: bool = True) -> Iterator[Path]:
    """Lock and yield the directory for live downloads. It is deleted on exit, because the files contain real names.

    Raises:
        filelock.Timeout: If `wait` is false and another process is using the directory.
    """
    directory = workspace.state_directory / "live"
    with FileLock(directory.with_suffix(".lock"), timeout=-1 if wait else 0):
        directory.mkdir(0o700, exist_ok=True)
        try:
            yield directory
        finally:
            rmtree(directory)


def clear_download_directory(workspace: Workspace) -> None:
    """Delete the live downloads that a killed process left. Do nothing if a running process is using them."""
    with suppress(Timeout), open_download_directory(workspace, wait=False):
        pass
