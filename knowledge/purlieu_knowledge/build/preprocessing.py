"""Validation, pseudonymisation and fingerprinting of documents before they are stored."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import batched

from sqlalchemy import select

from purlieu_knowledge.extraction.spam_filter import is_spam
from purlieu_knowledge.store.documents import PreparedDocument
from purlieu_knowledge.store.fingerprints import compute_content_hash, compute_fingerprint, is_repost
from purlieu_knowledge.store.hashing import KeyedHasher
from purlieu_knowledge.store.schema import documents as documents_table
from purlieu_knowledge.store.store import Store
from purlieu_knowledge.text_repair import repair_text
from purlieu_knowledge.values.documents import Document

MAX_DOCUMENT_LENGTH = 50_000
DUPLICATE_REASON = "a copy of another document"
_MAX_FIELD_LENGTH = 2_000
_BATCH_SIZE = 250
_SERIAL_AUTHOR_ID = re.compile(r"(?:\D{0,2}|(?:user|resp|person|tenant)\D*)\d+", re.IGNORECASE)


class DocumentPreprocessor:
    """Prepares one version of `source`, which may span several files, and gives its documents unique keys."""

    def __init__(self, store: Store, hasher: KeyedHasher, source: str) -> None:
        self._store = store
        self._hasher = hasher
        self._source = source
        # These hold hashes, which take less memory than the strings.
        self._key_counts: Counter[int] = Counter()
        self._content_hashes: set[int] = set()

    def prepare_batches(
        self, documents: Iterable[Document], skipped_counts: Counter[str]
    ) -> Iterator[list[PreparedDocument]]:
        """Yield batches of the valid `documents`. `skipped_counts` is incremented, by reason, for each invalid one."""
        for batch in batched(self._filter_documents(documents, skipped_counts), _BATCH_SIZE, strict=False):
            unscoped_names = self._find_unscoped_names(batch)
            yield [self._prepare_document(document, unscoped_names) for document in batch]

    def has_key(self, key: str) -> bool:
        """Return whether a document with `key` has been prepared."""
        return hash(key) in self._key_counts

    def _filter_documents(self, documents: Iterable[Document], skipped_counts: Counter[str]) -> Iterator[Document]:
        for document in documents:
            if reason := _find_skip_reason(document):
                skipped_counts[reason] += 1
                continue
            if content_hash := compute_content_hash(document.text):
                if is_repost(document.text) and hash(content_hash) in self._content_hashes:
                    skipped_counts[DUPLICATE_REASON] += 1
                    continue
                self._content_hashes.add(hash(content_hash))
            yield document

    def _prepare_document(self, document: Document, unscoped_names: set[str]) -> PreparedDocument:
        key = document.key
        while self.has_key(key):
            self._key_counts[hash(document.key)] += 1
            key = f"{document.key}~{self._key_counts[hash(document.key)]}"
        self._key_counts[hash(key)] = 1

        name_hash = self._hasher.hash_name(document.author) if document.author else None
        if not document.author:
            author_hash = self._hasher.hash_anonymous_author(self._source, key)
        else:
            is_unscoped = document.has_global_author or document.author in unscoped_names
            author_hash = self._hasher.hash_name(document.author, None if is_unscoped else self._source)
        prepared = PreparedDocument(
            document=replace(document, key=key, author=author_hash, has_global_author=False),
            fingerprint=compute_fingerprint(document, name_hash),
            public_id=self._hasher.compute_public_id(self._source, key),
        )
        text, title = repair_text(document.text), document.title and repair_text(document.title)
        if (text, title) == (document.text, document.title):
            return prepared
        return replace(
            prepared,
            document=replace(prepared.document, text=text, title=title),
            fingerprint=compute_fingerprint(replace(document, text=text), name_hash),
            unrepaired=prepared,
        )

    def _find_unscoped_names(self, batch: Sequence[Document]) -> set[str]:
        """Return the authors in `batch` who are stored with an unscoped hash, as all were up to revision 0002.

        They keep that hash, so that they still count once. A serial id keeps it only in the source that has it.
        """
        names_by_hash = {self._hasher.hash_name(item.author): item.author for item in batch if item.author}
        query = select(documents_table.c.author, documents_table.c.source).distinct()
        return {
            names_by_hash[name_hash]
            for name_hash, source in self._store.fetch_rows(query.where(documents_table.c.author.in_(names_by_hash)))
            if source == self._source or not _SERIAL_AUTHOR_ID.fullmatch(names_by_hash[name_hash])
        }


def _find_skip_reason(document: Document) -> str | None:
    if not document.text:
        return "with no text"
    if len(document.text) > MAX_DOCUMENT_LENGTH:
        return f"over {MAX_DOCUMENT_LENGTH:,} characters"
    if any(len(value or "") > _MAX_FIELD_LENGTH for value in (document.key, document.title, document.url)):
        return f"with an id, title or address of over {_MAX_FIELD_LENGTH:,} characters"
    if is_spam(document.text):
        return "spam"
    return None
