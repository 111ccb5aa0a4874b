"""Extraction on a Dask cluster. The workers need Purlieu installed, but neither its home nor its database."""

from collections.abc import Sequence
from concurrent.futures import CancelledError, Future
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from purlieu_knowledge.build.pools import ExtractionResults, WorkerPool, extract_batch, load_extractor
from purlieu_knowledge.build.versions import compute_extraction_version
from purlieu_knowledge.errors import PurlieuError
from purlieu_knowledge.geography.city import City
from purlieu_knowledge.values.documents import Document
from purlieu_knowledge.workspace import Workspace

if TYPE_CHECKING:
    from purlieu_knowledge.extraction.pipeline import OpinionExtractor

_EXTRACTION_FILE_NAMES = ("city.yml", "places.csv", "namesakes.yml")
_CONNECT_TIMEOUT_SECONDS = 15


class ClusterUnavailableError(PurlieuError):
    """Dask is not installed, or the scheduler is unreachable or has no workers."""


class WorkerVersionError(PurlieuError):
    """A worker's extraction version differs from the client's."""


@dataclass(frozen=True)
class _WorkerConfig:
    """The inputs from which a worker builds the same extractor as the client."""

    city_key: str
    user_files: tuple[tuple[str, bytes], ...]
    """The name and content of each file in the user's city directory that affects extraction."""
    extraction_version: str


class DaskPool(WorkerPool):
    """The workers of a Dask scheduler."""

    def __init__(self, workspace: Workspace, scheduler_address: str) -> None:
        """Connect to the scheduler, and wait for its first worker.

        Raises:
            ClusterUnavailableError: If Dask is missing, or either step exceeds `_CONNECT_TIMEOUT_SECONDS`.
        """
        try:
            from distributed import Client, KilledWorker
        except ImportError:
            raise ClusterUnavailableError(
                "--scheduler needs the dask extra. Run `make dask` in a checkout, or install purlieu[dask]."
            ) from None
        self._config = _build_worker_config(workspace)
        self.failure_types = (KilledWorker, CancelledError, OSError)
        self.failure_message = (
            f"The Dask scheduler at {scheduler_address} disconnected, or a batch killed several workers. "
            "Run the command again."
        )
        try:
            self._client = Client(scheduler_address, timeout=_CONNECT_TIMEOUT_SECONDS, set_as_default=False)
        except (OSError, ValueError) as error:
            raise ClusterUnavailableError(
                f"There is no Dask scheduler at {scheduler_address}: {error}. Check --scheduler."
            ) from error
        try:
            self._client.wait_for_workers(1, _CONNECT_TIMEOUT_SECONDS)
        except TimeoutError:
            self.close()
            raise ClusterUnavailableError(
                f"The Dask scheduler has no workers. Start some: dask worker {scheduler_address}"
            ) from None
        self.worker_count = sum(self._client.nthreads().values())

    def submit_batch(self, documents: Sequence[Document]) -> Future[ExtractionResults]:
        if self._client.status != "running":
            raise ConnectionError(f"The Dask client's status is {self._client.status}.")
        # The futures of `Client.get_executor` fail if a worker dies during the transfer of a result. These retry.
        return self._client.submit(_extract_in_worker, self._config, documents, pure=False)

    def close(self) -> None:
        self._client.close()


def _build_worker_config(workspace: Workspace) -> _WorkerConfig:
    paths = (workspace.user_cities_directory / workspace.city / name for name in _EXTRACTION_FILE_NAMES)
    return _WorkerConfig(
        city_key=workspace.city,
        user_files=tuple((path.name, path.read_bytes()) for path in paths if path.exists()),
        extraction_version=compute_extraction_version(City.open(workspace)),
    )


def _extract_in_worker(config: _WorkerConfig, documents: Sequence[Document]) -> ExtractionResults:
    extractor, _ = _load_worker_extractor(config)
    return extract_batch(extractor, documents)


@lru_cache(maxsize=2)
def _load_worker_extractor(config: _WorkerConfig) -> tuple[OpinionExtractor, TemporaryDirectory[str]]:
    """Return an extractor and its temporary home directory, which is deleted when the cache entry is evicted."""
    home = TemporaryDirectory()
    workspace = Workspace(Path(home.name), config.city_key)
    city_directory = workspace.user_cities_directory / config.city_key
    city_directory.mkdir(parents=True)
    for name, content in config.user_files:
        (city_directory / name).write_bytes(content)
    extractor = load_extractor(workspace)
    if compute_extraction_version(extractor.city) != config.extraction_version:
        raise WorkerVersionError(
            "A Dask worker has another version of Purlieu or of its sentiment model. "
            "Install this version on every worker, and restart them."
        )
    return extractor, home
