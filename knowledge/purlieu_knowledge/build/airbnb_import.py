"""`purlieu build --airbnb`: creating a city from one Inside Airbnb listings file."""

import csv
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import yaml

from purlieu_knowledge.build.executors import ProgressCallback, Workers, ignore_progress
from purlieu_knowledge.build.ingest import run_ingest_jobs
from purlieu_knowledge.build.ingest_jobs import IngestJob, create_ingest_jobs
from purlieu_knowledge.errors import PurlieuError
from purlieu_knowledge.geography.city import BUNDLED_CITIES_DIRECTORY, City
from purlieu_knowledge.sources.airbnb import has_listing_text, is_listings_table, parse_listings
from purlieu_knowledge.sources.airbnb_city import compute_nightly_prices, derive_places, infer_currency
from purlieu_knowledge.sources.base import ParseContext, ParseOptions
from purlieu_knowledge.sources.formats import KNOWN_COLUMNS
from purlieu_knowledge.store.store import Store
from purlieu_knowledge.tabular.errors import MissingColumnError
from purlieu_knowledge.tabular.table import Table
from purlieu_knowledge.values.places import Place
from purlieu_knowledge.workspace import Workspace

AIRBNB_SOURCE = "inside-airbnb"
_CITY_KEY_PATTERN = re.compile(r"\w[\w-]{0,60}")


def add_airbnb_city(
    workspace: Workspace,
    listings: Path,
    currency: str | None = None,
    restore: bool = False,
    workers: Workers = None,
    on_progress: ProgressCallback = ignore_progress,
) -> list[IngestJob]:
    """Create the city's directory if it has none, and ingest the hosts' text. The next build publishes it.

    Args:
        workspace: The city to create or add to.
        listings: The path of listings.csv.gz. The file is not copied.
        currency: The currency symbol. The default is inferred from the listings.
        restore: Whether to accept documents that were deleted earlier.
        workers: Where extraction runs.
        on_progress: Called after each batch.
    """
    table = Table(listings, KNOWN_COLUMNS)
    if not is_listings_table(table):
        raise table.build_missing_column_error(
            "latitude and host_id", "--airbnb takes Inside Airbnb's listings.csv.gz."
        )
    if not has_listing_text(table):
        raise MissingColumnError(
            listings.name,
            "this is Inside Airbnb's summary file, which has no text. Download the detailed file, listings.csv.gz.",
        )
    parent_directories = (BUNDLED_CITIES_DIRECTORY, workspace.user_cities_directory)
    if not any((parent / workspace.city / "places.csv").exists() for parent in parent_directories):
        _create_city_directory(workspace, table, currency or infer_currency(table))
    city = City.open(workspace)
    store = Store.open(workspace)
    if currency and currency != city.currency:
        settings_path = workspace.user_cities_directory / city.key / "city.yml"
        raise PurlieuError(
            f"{city.name} already exists, so --currency {currency} can't apply. Set it in {settings_path}."
        )
    jobs = create_ingest_jobs(city, store, [listings], ParseOptions(), source=AIRBNB_SOURCE)
    run_ingest_jobs(city, store, jobs, restore=restore, workers=workers, on_progress=on_progress)
    return jobs


def _create_city_directory(workspace: Workspace, table: Table, currency: str) -> None:
    if not _CITY_KEY_PATTERN.fullmatch(workspace.city):
        raise PurlieuError(f"{workspace.city} isn't a valid city name. Use letters and hyphens, as in new-york.")
    city_directory = workspace.user_cities_directory / workspace.city
    if city_directory.exists() and any(city_directory.iterdir()):
        raise PurlieuError(
            f"{city_directory} already has files, but no places.csv. Move them elsewhere, and restore them afterwards."
        )
    workspace.user_cities_directory.mkdir(parents=True, exist_ok=True)
    # Write to a staging directory and rename it, so that a failure leaves no partial city.
    with TemporaryDirectory(prefix=".", dir=workspace.user_cities_directory) as temporary_directory:
        staging_directory = Path(temporary_directory) / workspace.city
        staging_directory.mkdir()
        _write_yaml(staging_directory / "city.yml", {"name": _format_city_name(workspace.city), "currency": currency})
        _write_csv(staging_directory / "places.csv", [_place_to_row(place) for place in derive_places(table)])
        _write_nightly_prices(staging_directory, table, currency)
        staging_directory.replace(city_directory)


def _format_city_name(city_key: str) -> str:
    return " ".join(word.upper() if word == "dc" else word.title() for word in city_key.split("-"))


def _write_nightly_prices(city_directory: Path, table: Table, currency: str) -> None:
    """Write the `nightly_price` indicator, unless the currency, the scrape date or the prices are unknown."""
    context = ParseContext(City(city_directory, user_directory=city_directory))
    # Parsing also fills `context.listing_areas`.
    date_counts = Counter(document.date for document in parse_listings(table, context) if document.date)
    if not currency or not date_counts:
        return
    prices = compute_nightly_prices(table, context.listing_areas)
    if not prices:
        return
    [(scrape_date, _)] = date_counts.most_common(1)
    indicator = {
        "name": "typical Airbnb price of a one-bedroom home",
        "unit": f"{currency} a night",
        "period": f"{scrape_date:%b %Y}",
        "source": "Inside Airbnb",
        "aspects": ["price"],
        "words": ["airbnb price", "nightly price", "price a night", "price per night"],
    }
    _write_yaml(city_directory / "measures.yml", {"nightly_price": indicator})
    rows = [{"place": area, "nightly_price": prices[area]} for area in sorted(prices)]
    _write_csv(city_directory / "figures.csv", rows)


def _place_to_row(place: Place) -> dict[str, Any]:
    return {
        "name": place.name,
        "kind": place.kind,
        "latitude": place.latitude,
        "longitude": place.longitude,
        "borough": place.borough,
        "area": place.area,
        "zone": place.zone,
        "regions": "|".join(place.regions),
        "aliases": "|".join(place.aliases),
        "popularity": place.popularity,
        "everyday_word": "yes" if place.is_common_word else "",
    }


def _write_yaml(path: Path, content: Mapping[str, Any]) -> None:
    path.write_text(yaml.safe_dump(content, allow_unicode=True, sort_keys=False), "utf-8")


def _write_csv(path: Path, rows: Sequence[Mapping[str, Any]]) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, fieldnames=list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)
