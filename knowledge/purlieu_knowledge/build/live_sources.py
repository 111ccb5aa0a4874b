"""`purlieu build --live`: downloading and ingesting sources that change, and so cannot be pinned by checksum."""

from pathlib import Path

from purlieu_knowledge.build.airbnb_import import AIRBNB_SOURCE
from purlieu_knowledge.build.executors import ProgressCallback, Workers, ignore_progress
from purlieu_knowledge.build.ingest import run_ingest_jobs
from purlieu_knowledge.build.ingest_jobs import IngestJob, create_ingest_jobs
from purlieu_knowledge.build.temporary_files import open_download_directory
from purlieu_knowledge.errors import PurlieuError
from purlieu_knowledge.geography.city import City
from purlieu_knowledge.schemas.sources import SourcesFile
from purlieu_knowledge.sources import airbnb, wikivoyage
from purlieu_knowledge.sources.base import ParseContext, ParseOptions
from purlieu_knowledge.sources.http_client import DownloadError, HttpClient
from purlieu_knowledge.store.store import Store
from purlieu_knowledge.store.tombstones import is_source_deleted
from purlieu_knowledge.workspace import Workspace

_WIKIVOYAGE_SOURCE = "wikivoyage"


def add_live_sources(
    workspace: Workspace,
    restore: bool = False,
    workers: Workers = None,
    on_progress: ProgressCallback = ignore_progress,
) -> tuple[list[IngestJob], list[str]]:
    """Ingest Wikivoyage and Inside Airbnb independently of each other. The next build publishes the result.

    A deleted source is skipped unless `restore` is set.

    Returns:
        The completed jobs, and an error message for each source that failed.
    """
    city = City.open(workspace)
    store = Store.open(workspace)
    if city.fictional:
        raise PurlieuError(f"{city.name} is fictional, so it has no live sources.")
    settings = city.load_file("sources.yml", SourcesFile).live
    http_client = HttpClient()
    failures = []

    def download_file(url: str, download_directory: Path) -> Path:
        on_progress(f"Downloading {url}", 0, 0)
        path = download_directory / url.rpartition("/")[2]
        http_client.download_file(url, path)
        return path

    def create_wikivoyage_jobs(_download_directory: Path) -> list[IngestJob]:
        page_title = settings.wikivoyage or city.name
        api_url = settings.wikivoyage_api or wikivoyage.API_URL
        job = IngestJob(
            label="Wikivoyage",
            source=_WIKIVOYAGE_SOURCE,
            title=wikivoyage.CREDIT,
            documents=wikivoyage.fetch_wikivoyage_documents(city, http_client, page_title, api_url),
            context=ParseContext(city),
        )
        return [job]

    def create_airbnb_jobs(download_directory: Path) -> list[IngestJob]:
        city_slug = settings.inside_airbnb or city.key
        index_url = settings.inside_airbnb_index or airbnb.INDEX_URL
        listings_url, reviews_url = airbnb.find_latest_urls(http_client, city_slug, index_url)
        paths = [download_file(listings_url, download_directory)]
        try:
            paths.append(download_file(reviews_url, download_directory))
        except DownloadError as error:
            # Some cities publish no reviews.
            failures.append(f"{AIRBNB_SOURCE}: the listings were downloaded, but not the reviews. {error}")
        return create_ingest_jobs(city, store, paths, ParseOptions(), source=AIRBNB_SOURCE)

    completed_jobs = []
    for source, create_jobs in ((_WIKIVOYAGE_SOURCE, create_wikivoyage_jobs), (AIRBNB_SOURCE, create_airbnb_jobs)):
        if not restore and is_source_deleted(store, source):
            continue
        with open_download_directory(workspace) as download_directory:
            try:
                jobs = create_jobs(download_directory)
                run_ingest_jobs(city, store, jobs, restore=restore, workers=workers, on_progress=on_progress)
            except PurlieuError as error:
                failures.append(f"{source}: {error}")
            else:
                completed_jobs += jobs
    return completed_jobs, failures
