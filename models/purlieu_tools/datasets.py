"""Fetch the external datasets that pins.yml lists, and verify their checksums."""

from functools import cache
from pathlib import Path

from purlieu_knowledge.errors import PurlieuError
from purlieu_knowledge.schemas.loading import load_file
from purlieu_knowledge.schemas.sources import PinsFile
from purlieu_knowledge.sources.downloads import Pin, fetch_pinned_files, list_pins, select_pins
from purlieu_knowledge.workspace import Workspace

PINS_PATH = Path(__file__).with_name("pins.yml")


def fetch_datasets(workspace: Workspace, path: str) -> list[Path]:
    """Return verified local copies of the pinned files under `path`, such as "papers/stocknet/tweets/BP".

    Raises:
        PurlieuError: If no pin matches `path`.
    """
    pins = select_pins(_load_pins(), path)
    if not pins:
        raise PurlieuError(f"{PINS_PATH.name} has no pin for the path {path!r}.")
    return fetch_pinned_files(workspace, pins)


def fetch_dataset(workspace: Workspace, path: str) -> Path:
    """Return a verified local copy of the pinned file `path`, such as "sentihood/sentihood-train.json"."""
    [local_path] = fetch_datasets(workspace, path)
    return local_path


@cache
def _load_pins() -> list[Pin]:
    return list_pins(load_file(PinsFile, PINS_PATH))
