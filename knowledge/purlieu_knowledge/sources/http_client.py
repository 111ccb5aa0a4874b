"""The HTTP client for source downloads."""

import os
from http import HTTPStatus
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import requests
from requests.adapters import HTTPAdapter
from urllib3.util import Retry

from purlieu_knowledge.errors import PurlieuError

MAX_CONCURRENT_REQUESTS = 8
CONNECT_TIMEOUT_SECONDS = 3.05
READ_TIMEOUT_SECONDS = 30

_CHUNK_BYTES = 2**16
_RETRY_STATUSES = (429, 500, 502, 503, 504)
_RETRY = Retry(
    total=4,
    connect=1,
    read=1,
    other=0,
    backoff_factor=0.5,
    status_forcelist=_RETRY_STATUSES,
    raise_on_status=False,
    retry_after_max=60,
)


class DownloadError(PurlieuError):
    """A request failed, or its response can't be used."""


class RateLimitError(DownloadError):
    """A host still refuses requests for exceeding its rate limit, after the retries."""


def build_user_agent() -> str:
    """Return the User-Agent header. It includes `PURLIEU_CONTACT`, without which Wikimedia allows fewer requests."""
    contact = " ".join(os.environ.get("PURLIEU_CONTACT", "").encode("ascii", "ignore").decode().split())
    comment = "; ".join(filter(None, ("open-source neighbourhood guide", contact)))
    return f"Purlieu/0.1 ({comment}) python-requests/{requests.__version__}"


class HttpClient:
    """Retries with backoff, honouring Retry-After. After a host exhausts the retries, requests to it fail at once."""

    def __init__(self) -> None:
        self._session = requests.Session()
        self._session.headers["User-Agent"] = build_user_agent()
        for scheme in ("http://", "https://"):
            self._session.mount(scheme, HTTPAdapter(pool_maxsize=MAX_CONCURRENT_REQUESTS, max_retries=_RETRY))
        self._unreachable_hosts: set[str] = set()
        self.rate_limited_hosts: set[str] = set()

    def get(self, url: str, stream: bool = False, **query_parameters: Any) -> requests.Response:
        """Send a GET request.

        Raises:
            RateLimitError: If the host is limiting this client's requests.
            DownloadError: If the host is unreachable, or the response has another error status.
        """
        host = urlsplit(url).netloc
        self._raise_if_host_failed(host)
        try:
            response = self._session.get(
                url, params=query_parameters, stream=stream, timeout=(CONNECT_TIMEOUT_SECONDS, READ_TIMEOUT_SECONDS)
            )
        except (requests.ConnectionError, requests.Timeout) as error:
            self._unreachable_hosts.add(host)
            raise _build_unreachable_error(host) from error
        except requests.RequestException as error:
            raise DownloadError(f"The request for {url} failed: {error}") from error
        if response.ok:
            return response
        response.close()
        if response.status_code == HTTPStatus.TOO_MANY_REQUESTS or response.headers.get("X-RateLimit-Remaining") == "0":
            self.rate_limited_hosts.add(host)
        elif response.status_code in _RETRY_STATUSES:
            self._unreachable_hosts.add(host)
        self._raise_if_host_failed(host)
        raise DownloadError(f"{url} returned {response.status_code} {response.reason}.")

    def download_file(self, url: str, output_path: str | Path, *_pooch_arguments: object) -> None:
        """Stream `url` to `output_path`. The signature is that of a pooch downloader.

        Raises:
            DownloadError: If the request fails or the transfer is interrupted.
        """
        try:
            with self.get(url, stream=True) as response, Path(output_path).open("wb") as file:
                file.writelines(response.iter_content(_CHUNK_BYTES))
        except requests.RequestException as error:
            raise DownloadError(f"The download of {url} was interrupted. Try again.") from error

    def _raise_if_host_failed(self, host: str) -> None:
        if host in self.rate_limited_hosts:
            raise RateLimitError(f"{host} is rate-limiting downloads. Run `purlieu build` again in 30 minutes.")
        if host in self._unreachable_hosts:
            raise _build_unreachable_error(host)


def _build_unreachable_error(host: str) -> DownloadError:
    return DownloadError(f"{host} is unreachable, or fails repeatedly. Check the network.")
