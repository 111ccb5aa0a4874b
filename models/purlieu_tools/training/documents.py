"""Load the bundled cities' source documents, which the label files refer to by key."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cache

from purlieu_knowledge.geography.city import City
from purlieu_knowledge.sources.catalog import list_source_names, load_documents
from purlieu_knowledge.values.documents import Document
from purlieu_knowledge.workspace import Workspace

CITY_KEYS = ("london", "washington-dc")


@cache
def load_documents_by_key(workspace: Workspace, city_key: str, source: str) -> Mapping[str, Document]:
    """Load and cache one source's documents. `city_key` overrides the city of `workspace`."""
    workspace = replace(workspace, city=city_key)
    return {document.key: document for document in load_documents(workspace, City.open(workspace), source)}


def iter_sources(workspace: Workspace) -> Iterator[tuple[City, str, list[Document]]]:
    """Yield the city, the name and the documents of each source, de-duplicated by text."""
    for city_key in CITY_KEYS:
        city = City.open(replace(workspace, city=city_key))
        for source in list_source_names(city):
            documents = load_documents_by_key(workspace, city_key, source).values()
            documents_by_text = {document.text: document for document in documents}
            yield city, source, list(documents_by_text.values())
