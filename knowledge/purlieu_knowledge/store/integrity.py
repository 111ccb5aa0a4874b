"""Detection of a corrupt database, for health checks."""

import threading
import time
from collections.abc import Callable
from pathlib import Path

from purlieu_knowledge.errors import StoreUnavailableError

_MAX_WAIT_SECONDS = 2
_MIN_THROTTLED_SECONDS = 0.5
_INTERVAL_FACTOR = 20
"""The interval after a slow check, as a multiple of its duration. This bounds the time spent on checks."""


class IntegrityMonitor:
    """Runs a check of the whole database in a thread, and caches the result until there is a reason to doubt it.

    Args:
        check_integrity: Raises `StoreUnavailableError` if the database is corrupt.
        file_path: The database's file, if it is local. It is checked again whenever it has been modified.
    """

    def __init__(self, check_integrity: Callable[[], None], file_path: Path | None) -> None:
        self._check_integrity = check_integrity
        self._file_path = file_path
        self._checked_modification_time: int | None = None
        self._is_check_requested = False
        self._error: StoreUnavailableError | None = None
        self._next_check_time = 0.0
        self._thread: threading.Thread | None = None
        self._lock = threading.Lock()

    def request_check(self) -> None:
        self._is_check_requested = True

    def raise_if_corrupt(self) -> None:
        """Start a check if one is due, wait briefly for it, and raise the error of the last completed check."""
        modification_time = self._file_path.stat().st_mtime_ns if self._file_path else None
        with self._lock:
            is_due = self._is_check_requested or self._error or modification_time != self._checked_modification_time
            is_running = self._thread and self._thread.is_alive()
            if is_due and not is_running and time.monotonic() >= self._next_check_time:
                self._is_check_requested, self._checked_modification_time = False, modification_time
                self._thread = threading.Thread(target=self._run_check, daemon=True)
                self._thread.start()
                self._thread.join(_MAX_WAIT_SECONDS)
        if error := self._error:
            raise StoreUnavailableError(str(error)) from error

    def _run_check(self) -> None:
        start_time = time.monotonic()
        try:
            self._check_integrity()
            self._error = None
        except StoreUnavailableError as error:
            self._error = error
        duration = time.monotonic() - start_time
        if duration >= _MIN_THROTTLED_SECONDS:
            self._next_check_time = time.monotonic() + _INTERVAL_FACTOR * duration
