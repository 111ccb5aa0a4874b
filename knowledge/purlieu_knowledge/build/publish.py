"""Publishing: deriving quotes, profiles, trends and search indexes from the stored opinions.

Each step recomputes only the places whose text has changed, with the same result as a full recomputation. A running
server detects the new data by the store's revision.
"""

from purlieu_knowledge.build.temporary_files import clear_download_directory
from purlieu_knowledge.build.versions import compute_index_version, compute_publish_version
from purlieu_knowledge.geography.city import City
from purlieu_knowledge.profiles.builder import refresh_profiles
from purlieu_knowledge.profiles.custom_aspects import extract_custom_aspect_opinions
from purlieu_knowledge.quotes.highlights import refresh_highlights
from purlieu_knowledge.quotes.indexing import update_embedding_index, update_full_text_index
from purlieu_knowledge.quotes.ranking import rank_quotes
from purlieu_knowledge.store.metadata import PUBLISHED_VERSION, VACUUM_PENDING
from purlieu_knowledge.store.search_index import get_last_sentence_id
from purlieu_knowledge.store.store import Store
from purlieu_knowledge.trends.opinion_trends import refresh_trends


def run_partial_publish(city: City, store: Store) -> None:
    """Update the ranked quotes, highlights, verdicts and full-text index. This is fast enough to repeat in a build."""
    with store.create_lock("publishing"):
        _run_fast_steps(city, store)


def run_full_publish(city: City, store: Store) -> None:
    """Run the partial publish, update the trends, embeddings and predictions, and run any pending vacuum."""
    clear_download_directory(store.workspace)
    with store.create_lock("publishing"):
        try:
            _run_fast_steps(city, store)
            refresh_trends(city, store, compute_index_version(city))
            update_embedding_index(city, store)
            refresh_profiles(city, store, predict=True)
        finally:
            if store.get_metadata(VACUUM_PENDING):
                store.dialect.vacuum_database(store.engine)
        # Cleared only on success, because the output of a failed step may still contain deleted text.
        store.set_metadata(VACUUM_PENDING, False)
        store.set_metadata(PUBLISHED_VERSION, compute_publish_version(city))


def _run_fast_steps(city: City, store: Store) -> None:
    version = compute_index_version(city)
    # Read first, so that only sentences that already have their custom-aspect opinions are indexed.
    last_sentence_id = get_last_sentence_id(store)
    extract_custom_aspect_opinions(city, store)
    rank_quotes(city, store, version)
    refresh_highlights(city, store, version)
    refresh_profiles(city, store)
    update_full_text_index(city, store, version, last_sentence_id)
