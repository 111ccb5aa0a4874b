"""Running a build in a subprocess while the server answers."""

import os
import subprocess
import sys
import threading

from purlieu_knowledge.build.loading import list_stale_sources, list_unlisted_sources
from purlieu_knowledge.build.locations import list_stale_location_sources
from purlieu_knowledge.build.temporary_files import clear_download_directory
from purlieu_knowledge.build.versions import compute_extraction_version, compute_publish_version
from purlieu_knowledge.geography.city import City
from purlieu_knowledge.store.dialect import Lock
from purlieu_knowledge.store.metadata import EXTRACTED_VERSION, PUBLISHED_VERSION
from purlieu_knowledge.store.store import Store
from purlieu_knowledge.workspace import Workspace

RETRY_EXIT_CODE = 75
"""The exit code of a build whose downloads were rate-limited."""
_RETRY_DELAY_SECONDS = 30 * 60
_SINGLE_THREAD_ENVIRONMENT = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}


class BackgroundBuild:
    """A build subprocess, which exits when this process does. Its output goes to build.log.

    This process holds the build lock for it, so the build's state is "loading" before the subprocess has started up.
    A rate-limited build is started again after a delay.
    """

    def __init__(self, workspace: Workspace, lock: Lock) -> None:
        """Start the subprocess. `lock` must be acquired, and is released when the subprocess exits."""
        self._workspace = workspace
        self._stop_event = threading.Event()
        self._process = self._start_process()
        self._monitor_thread = threading.Thread(target=self._monitor_process, args=[lock], daemon=True)
        self._monitor_thread.start()

    def stop(self) -> None:
        """Kill the subprocess. The next build resumes from its last commit."""
        self._stop_event.set()
        self._process.kill()
        self.wait()

    def wait(self) -> None:
        """Block until the last subprocess has exited and the lock is released."""
        self._monitor_thread.join()

    def _start_process(self) -> subprocess.Popen[bytes]:
        with (self._workspace.state_directory / "build.log").open("w") as log_file:
            return subprocess.Popen(
                [sys.executable, "-m", "purlieu_knowledge.build"],
                env=os.environ | self._workspace.to_environment() | _SINGLE_THREAD_ENVIRONMENT,
                stdin=subprocess.PIPE,
                stdout=log_file,
                stderr=log_file,
            )

    def _monitor_process(self, lock: Lock) -> None:
        while True:
            with self._process:
                exit_code = self._process.wait()
            lock.release()
            if exit_code != RETRY_EXIT_CODE or self._stop_event.wait(_RETRY_DELAY_SECONDS) or not lock.acquire():
                return
            self._process = self._start_process()
            if self._stop_event.is_set():
                self._process.kill()


def start_background_build(workspace: Workspace) -> BackgroundBuild | None:
    """Start a build, or return None if the store is up to date or another build is running."""
    city = City.open(workspace)
    store = Store.open(workspace)
    clear_download_directory(workspace)
    lock = store.create_lock("build")
    should_start = not _is_up_to_date(city, store) and lock.acquire()
    store.engine.dispose()
    return BackgroundBuild(workspace, lock) if should_start else None


def _is_up_to_date(city: City, store: Store) -> bool:
    return (
        store.get_progress().state == "finished"
        and store.get_metadata(PUBLISHED_VERSION) == compute_publish_version(city)
        and store.get_metadata(EXTRACTED_VERSION) == compute_extraction_version(city)
        and not list_stale_sources(city, store)
        and not list_unlisted_sources(city, store)
        and not list_stale_location_sources(city, store)
    )
