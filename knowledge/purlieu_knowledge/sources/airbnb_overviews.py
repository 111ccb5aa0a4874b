"""Sample the hosts' neighbourhood overviews in a large Inside Airbnb listings file.

A central area has hundreds of hosts who name the same few things, so a sample gives nearly the same result as the
whole file for a fraction of the extraction time.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from purlieu_knowledge.sources.airbnb import COLUMNS, parse_listings
from purlieu_knowledge.sources.base import ParseContext
from purlieu_knowledge.tabular.table import Table
from purlieu_knowledge.text import tokenize_lowercase
from purlieu_knowledge.values.documents import Document

MAX_HOSTS_PER_AREA = 25
_MIN_NEW_WORDS = 4
# A shorter overview rarely names anything.
_MIN_DETAILED_CHARS = 200
# A host with more overviews than this is usually an agency, with no first-hand knowledge of the area.
_MAX_INDIVIDUAL_LISTINGS = 3


def parse_overview_sample(paths: Sequence[Path], context: ParseContext) -> Iterator[Document]:
    """Yield up to `MAX_HOSTS_PER_AREA` overviews for each area. Descriptions of the accommodation are not read."""
    documents = [
        document for path in paths for document in parse_listings(Table(path, COLUMNS), context, overviews_only=True)
    ]
    documents_by_area = defaultdict(list)
    for document in _sort_by_preference(documents):
        if document.area:
            documents_by_area[document.area].append(document)

    selected_texts: set[str] = set()
    for area_documents in documents_by_area.values():
        for document in _select_novel_documents(item for item in area_documents if item.text not in selected_texts):
            selected_texts.add(document.text)
            yield document
    context.skipped_counts["not needed for the sample"] += len(documents) - len(selected_texts)


def _sort_by_preference(documents: Sequence[Document]) -> list[Document]:
    """Sort detailed overviews first, then those of individual hosts, then the newest listings."""
    texts_by_author = defaultdict(set)
    for document in documents:
        texts_by_author[document.author].add(document.text)

    def compute_sort_key(document: Document) -> tuple[bool, bool, int, str]:
        is_individual = len(texts_by_author[document.author]) <= _MAX_INDIVIDUAL_LISTINGS
        # A key ends with the listing's id, and ids increase over time.
        return len(document.text) >= _MIN_DETAILED_CHARS, is_individual, len(document.key), document.key

    return sorted(documents, key=compute_sort_key, reverse=True)


def _select_novel_documents(documents: Iterable[Document]) -> Iterator[Document]:
    """Yield one document per author, skipping any with fewer than `_MIN_NEW_WORDS` words that no earlier one has."""
    vocabulary: set[str] = set()
    authors: set[str] = set()
    for document in documents:
        author = document.author or document.key
        if author in authors:
            continue
        new_words = set(tokenize_lowercase(document.text)) - vocabulary
        if len(new_words) >= _MIN_NEW_WORDS:
            vocabulary |= new_words
            authors.add(author)
            yield document
            if len(authors) == MAX_HOSTS_PER_AREA:
                return
