import gzip
import json

import pytest

from purlieu_knowledge.build.delete import delete_source
from purlieu_knowledge.build.live_sources import add_live_sources


def handle_wikivoyage_request(query):
    """Serve a page list in two parts, and the content of each page."""
    if "list" not in query:
        title = query["titles"]
        page = {
            "title": title,
            "fullurl": f"https://guide.example/{title}",
            "revisions": [{"timestamp": "2025-02-03T10:00:00Z"}],
            "extract": f"\n== Sleep ==\nHotels.\n\n== Stay safe ==\n\n=== Crime ===\nTake care in {title}.",
        }
        body = {"query": {"pages": [page]}}
    elif "apcontinue" in query:
        body = {"query": {"allpages": [{"title": "Tinytown/Belmont"}]}}
    else:
        title = "Tinytown/Ashby-Corley"
        body = {"query": {"allpages": [{"title": title}]}, "continue": {"apcontinue": title, "continue": "-||"}}
    return 200, {}, json.dumps(body).encode()


@pytest.fixture
def live_server(town, write_file, web_server, build_listings_file):
    """A loopback server that `town` uses in place of Wikivoyage and Inside Airbnb."""
    url = web_server.url
    settings = f"live: {{wikivoyage_api: '{url}/api.php', inside_airbnb_index: '{url}/get-the-data/'}}"
    write_file("home/cities/tinytown/sources.yml", settings)
    latest_snapshot = "país/norte/tinytown/2025-03-01"
    snapshots = ("país/norte/tinytown/2024-12-01", latest_snapshot, "país/sul/bigtown/2025-06-01")
    links = "".join(f'<a href="{url}/{snapshot}/data/listings.csv.gz">listings</a>' for snapshot in snapshots)
    web_server.pages |= {
        "/api.php": handle_wikivoyage_request,
        "/get-the-data/": links.encode(),
        f"/{latest_snapshot}/data/listings.csv.gz": build_listings_file(("Ashby", "Ashby", 10)),
        f"/{latest_snapshot}/data/reviews.csv.gz": gzip.compress(b"listing_id,id,comments\n0,7,Great location"),
    }
    return web_server


def test_add_live_sources_keeps_listings_without_reviews(town, live_server):
    for path in [path for path in live_server.pages if path.endswith("reviews.csv.gz")]:
        del live_server.pages[path]
    jobs, failures = add_live_sources(town)
    assert (jobs[-1].title, jobs[-1].stored_count, len(failures)) == ("Airbnb", 4, 1)


def test_add_live_sources_follows_pagination_and_uses_latest_snapshot(town, live_server, load_column):
    jobs, failures = add_live_sources(town)
    assert failures == []
    assert [(job.title, job.stored_count) for job in jobs] == [
        ("Wikivoyage (CC BY-SA 4.0)", 3),
        ("Airbnb", 4),
        ("Airbnb", 1),
    ]
    rows = list(zip(*(load_column(town, column) for column in ("text", "voice", "area", "url")), strict=True))
    assert load_column(town, "area")[1] is None
    assert rows[2] == ("Take care in Tinytown/Belmont.", "guide", "Belmont", "https://guide.example/Tinytown/Belmont")
    assert rows[-1] == ("Great location", "visitor", "Ashby", None)


def test_add_live_sources_continues_after_failure_and_skips_deleted_source(town, live_server):
    live_server.pages["/api.php"] = b"<html>Down for repairs</html>"
    jobs, [failure] = add_live_sources(town)
    assert failure.startswith("wikivoyage:")
    assert [job.stored_count for job in jobs] == [4, 1]
    delete_source(town, "inside-airbnb")
    jobs, _ = add_live_sources(town)
    assert jobs == []
