"""Fetch a city's Wikivoyage pages through the MediaWiki API and its TextExtracts module."""

import datetime
import re
import time
from collections.abc import Iterator
from itertools import count
from typing import Any

from purlieu_knowledge.geography.city import City
from purlieu_knowledge.sources.geotags import resolve_area_name
from purlieu_knowledge.sources.http_client import DownloadError, HttpClient
from purlieu_knowledge.values.documents import Document

_MAX_LAG_SECONDS = 5
_MAX_LAG_RETRIES = 4
API_URL = "https://en.wikivoyage.org/w/api.php"
CREDIT = "Wikivoyage (CC BY-SA 4.0)"

_HEADING = re.compile(r"^== *([^=\n]+?) *==$", re.MULTILINE)
_SUBHEADING = re.compile(r"^===.*===$", re.MULTILINE)
# The other sections list hotels, addresses and destinations outside the district.
_INCLUDED_SECTIONS = ("introduction", "understand", "get in", "get around", "buy", "eat", "drink", "stay safe")
_PAGE_PARAMETERS = {"prop": "extracts|info|revisions", "explaintext": 1, "inprop": "url", "rvprop": "timestamp"}


def fetch_wikivoyage_documents(
    city: City, client: HttpClient, title: str, api_url: str = API_URL
) -> Iterator[Document]:
    """Yield a document for each included section of the page `title` and of its subpages, "`title`/District".

    Raises:
        DownloadError: If a request fails, or there is neither such a page nor a subpage.
    """
    batches = _query_api(
        client, api_url, list="allpages", apprefix=f"{title}/", apfilterredir="nonredirects", aplimit="max"
    )
    district_titles = [page["title"] for batch in batches for page in batch.get("allpages", ())]
    for page_title in (title, *district_titles):
        # TextExtracts returns the full text of only one page per request.
        [page] = next(_query_api(client, api_url, titles=page_title, redirects=1, **_PAGE_PARAMETERS))["pages"]
        if "extract" in page:
            yield from _parse_page(city, page)
        elif not district_titles:
            raise DownloadError(f"Wikivoyage has no page called {title}. Set live.wikivoyage in sources.yml.")


def _parse_page(city: City, page: dict[str, Any]) -> Iterator[Document]:
    # A page that covers several areas ("Ashby-Belmont") resolves to none, so only explicit mentions count.
    area = resolve_area_name(city, page["title"].rpartition("/")[2]) if "/" in page["title"] else None
    revision_date = datetime.date.fromisoformat(page["revisions"][0]["timestamp"][:10])
    headings_and_bodies = ["Introduction", *_HEADING.split(page["extract"])]
    for heading, body in zip(headings_and_bodies[::2], headings_and_bodies[1::2], strict=True):
        text = _SUBHEADING.sub("", body).strip()
        if text and heading.lower() in _INCLUDED_SECTIONS:
            yield Document(
                key=f"{page['title']}#{heading}".replace(" ", "_"),
                text=text,
                author_role="guide",
                author="Wikivoyage",
                date=revision_date,
                url=page["fullurl"],
                area=area,
            )


def _query_api(client: HttpClient, api_url: str, **parameters: Any) -> Iterator[dict[str, Any]]:
    """Yield the `query` object of each response, following the API's continuation parameters."""
    continuation: dict[str, Any] | None = {}
    while continuation is not None:
        payload = _request_json(client, api_url, parameters | continuation)
        if "error" in payload:
            raise DownloadError(f"{api_url} returned an error: {payload['error'].get('info')}")
        yield payload.get("query", {})
        continuation = payload.get("continue")


def _request_json(client: HttpClient, api_url: str, parameters: dict[str, Any]) -> Any:
    """Send one query, and repeat it while the API reports that its replicas lag, as Wikimedia asks of batch clients."""
    for retry_count in count():
        response = client.get(
            api_url, action="query", format="json", formatversion=2, maxlag=_MAX_LAG_SECONDS, **parameters
        )
        try:
            payload = response.json()
        except ValueError as error:
            raise DownloadError(f"{api_url} returned invalid JSON. Try again later.") from error
        if payload.get("error", {}).get("code") != "maxlag" or retry_count == _MAX_LAG_RETRIES:
            break
        time.sleep(_MAX_LAG_SECONDS)
    return payload
