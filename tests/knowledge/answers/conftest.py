import pytest

from purlieu_knowledge.build.locations import list_stale_location_sources, load_location_source
from purlieu_knowledge.knowledge_base import KnowledgeBase
from purlieu_knowledge.workspace import Workspace


@pytest.fixture(scope="session")
def washington(home):
    """A knowledge base with no indicators, travel times or text."""
    return KnowledgeBase.open(Workspace(home, "washington-dc"))


@pytest.fixture(scope="session")
def london_with_locations(tmp_path_factory, mirror):
    """London with its postcodes, named places and sales, and no text."""
    knowledge_base = KnowledgeBase.open(Workspace(tmp_path_factory.mktemp("locations"), "london", mirror))
    for source in list_stale_location_sources(knowledge_base.city, knowledge_base.store):
        load_location_source(knowledge_base.store, source)
    return knowledge_base
