"""Fetch files pinned by URL and checksum: from the mirror, from the download cache, or from their publisher."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import pooch

from purlieu_knowledge.schemas.sources import PinsFile
from purlieu_knowledge.sources.http_client import MAX_CONCURRENT_REQUESTS, DownloadError, HttpClient, RateLimitError
from purlieu_knowledge.workspace import Workspace, create_private_directory

pooch.get_logger().setLevel("WARNING")


class ChecksumError(DownloadError):
    """A file's SHA-256 differs from that of its pin."""


@dataclass(frozen=True)
class Pin:
    """An external file, identified by URL and checksum."""

    path: str
    """Relative to the mirror, and to the downloads directory."""
    url: str
    sha256: str


def list_pins(pins_file: PinsFile) -> list[Pin]:
    """Return one pin for each file, expanding directory entries."""
    pins = []
    for path, entry in pins_file.root.items():
        if entry.files:
            pins += [Pin(path=path + name, url=entry.url + name, sha256=sha256) for name, sha256 in entry.files.items()]
        else:
            pins.append(Pin(path=path, url=entry.url, sha256=entry.sha256))
    return pins


def select_pins(pins: Sequence[Pin], path: str) -> list[Pin]:
    """Return the pin of the file `path`, or the pins under the directory `path`."""
    directory_prefix = path.rstrip("/") + "/"
    return [pin for pin in pins if pin.path == path or pin.path.startswith(directory_prefix)]


def fetch_pinned_files(workspace: Workspace, pins: Sequence[Pin], client: HttpClient | None = None) -> list[Path]:
    """Return the path of a verified local copy for each of `pins`, in order.

    Raises:
        DownloadError: On the first failure, which also cancels the pending downloads.
    """
    shared_client = client or HttpClient()
    try:
        with ThreadPoolExecutor(MAX_CONCURRENT_REQUESTS) as executor:
            return list(executor.map(lambda pin: _fetch_pinned_file(workspace, pin, shared_client), pins))
    except RateLimitError as error:
        saved_count = sum((workspace.downloads_directory / pin.path).is_file() for pin in pins)
        raise RateLimitError(
            f"{error} It resumes after the {saved_count} of {len(pins)} files that are saved."
        ) from error


def _fetch_pinned_file(workspace: Workspace, pin: Pin, client: HttpClient) -> Path:
    if workspace.mirror and (mirror_path := workspace.mirror / pin.path).is_file():
        if pooch.file_hash(mirror_path) != pin.sha256:
            raise ChecksumError(f"{mirror_path} has the wrong checksum. Replace it, or delete it to download it again.")
        return mirror_path
    output_path = workspace.downloads_directory / pin.path
    create_private_directory(workspace.downloads_directory)
    output_path.parent.mkdir(parents=True, exist_ok=True)
    try:
        pooch.retrieve(pin.url, pin.sha256, output_path.name, output_path.parent, downloader=client.download_file)
    except ValueError as error:
        raise ChecksumError(f"{pin.path} has the wrong checksum: the file at {pin.url} has changed.") from error
    except RateLimitError:
        raise
    except DownloadError as error:
        raise DownloadError(
            f"Can't download {pin.path}: {error} A copy under PURLIEU_MIRROR can be used instead."
        ) from error
    return output_path
