"""Process-wide configuration: logging without user text, thread counts and garbage collection."""

import gc
import logging
import os
import traceback
from typing import Any

from purlieu_knowledge.errors import StoreUnavailableError

_THREAD_COUNT_VARIABLES = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS")
# Matched by name, because sqlite3 and psycopg each define their own classes.
_DATABASE_ERROR_NAMES = ("OperationalError", "DatabaseError")


class RedactingFormatter(logging.Formatter):
    """Formats an exception as its traceback and type. Its message is omitted, because it often contains user text."""

    def format(self, record: logging.LogRecord) -> str:
        # Another handler may have cached the unredacted traceback on the record.
        record.exc_text = None
        return super().format(record)

    def formatException(self, exc_info: Any) -> str:
        error_type, error, error_traceback = exc_info
        text = "".join(traceback.format_tb(error_traceback)) + error_type.__name__
        # A database driver's message, such as "disk is full", contains no values and is needed for diagnosis.
        if type(error.__cause__).__name__ in _DATABASE_ERROR_NAMES or isinstance(error, StoreUnavailableError):
            text += f": {error.__cause__}"
        return text


def configure_process(log_level: int) -> None:
    """Configure a process that runs the bot. Call this before importing NumPy, which reads the thread counts."""
    configure_logging(log_level)
    # A turn's arrays are small, so additional BLAS threads would only busy-wait.
    for variable in _THREAD_COUNT_VARIABLES:
        os.environ.setdefault(variable, "1")
    # Start-up allocates a million long-lived objects, which the default thresholds would rescan repeatedly.
    gc.set_threshold(50_000, 20, 20)


def configure_logging(level: int) -> None:
    """Log to standard error: Purlieu's records at `level` and above, and other libraries' errors."""
    handler = logging.StreamHandler()
    handler.setFormatter(RedactingFormatter("%(message)s"))
    # The root logger's level is not sufficient, because one of Rasa's dependencies lowers it.
    handler.addFilter(lambda record: record.levelno >= logging.ERROR or record.name.startswith("purlieu"))
    logging.basicConfig(handlers=[handler], level=logging.ERROR, force=True)
    logging.captureWarnings(True)
    logging.getLogger("purlieu").setLevel(level)
