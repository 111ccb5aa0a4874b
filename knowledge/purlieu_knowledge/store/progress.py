"""The progress of a build."""

from dataclasses import dataclass
from typing import Literal

BuildState = Literal["never started", "loading", "interrupted", "failed", "finished"]


@dataclass(frozen=True)
class BuildProgress:
    """A snapshot of the current or last build.

    Attributes:
        extracted_count: The number of stored documents that have been extracted.
        total_count: The number of stored documents, plus an estimate for the sources that are not loaded yet.
        running: Whether any process holds the build lock.
        failures: An error message for each source that failed to load. The other sources remain in the store.
        started: Whether a build has ever started.
        ended: Whether the last build ran to completion.
    """

    extracted_count: int = 0
    total_count: int = 0
    running: bool = False
    failures: tuple[str, ...] = ()
    started: bool = False
    ended: bool = False

    @property
    def state(self) -> BuildState:
        if self.running:
            return "loading"
        if self.failures:
            return "failed"
        if self.ended:
            return "finished"
        return "interrupted" if self.started else "never started"
