"""The areas of a built city that have enough text for the experiments, in each of the thesis's representations."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Literal, Self

import numpy as np
from sqlalchemy import select

from purlieu_knowledge.errors import PurlieuError
from purlieu_knowledge.geography.city import City
from purlieu_knowledge.geography.distance import compute_haversine_km
from purlieu_knowledge.profiles.imputation import (
    MIN_TRAINING_AREAS,
    AreaEmbeddings,
    assign_spatial_groups,
    compute_area_embeddings,
    project_area_positions,
)
from purlieu_knowledge.store.embeddings import load_sentence_vectors
from purlieu_knowledge.store.opinions import MentionRecord, load_mentions_by_area
from purlieu_knowledge.store.schema import documents
from purlieu_knowledge.store.store import Store
from purlieu_knowledge.workspace import Workspace
from purlieu_tools.replication.area_features import (
    TermCounts,
    Weighting,
    compute_rbf_features,
    count_terms,
    extract_context_window,
    weight_terms,
)

_MIN_SENTENCES_PER_AREA = 40
# Most areas in the thesis have fewer sentences than this. A few hotel districts here have twenty times as many.
_MAX_SENTENCES_PER_AREA = 1000

type CorpusName = Literal["documents", "bigrams", "contexts"]

TERM_REPRESENTATIONS: dict[str, tuple[CorpusName, Weighting]] = {
    "tf-idf": ("documents", "tf-idf"),
    "n-gram tf-idf": ("bigrams", "tf-idf"),
    "binary": ("documents", "binary"),
    "context tf-idf": ("contexts", "tf-idf"),
    "context binary": ("contexts", "binary"),
    "context PMI": ("contexts", "pmi"),
}
EMBEDDING_REPRESENTATION = "sentence embeddings"


class AreaSample:
    """The areas with at least `_MIN_SENTENCES_PER_AREA` sentences.

    Arrays have a row for each of `names`, except those whose name starts with `city_`.

    Attributes:
        city_rows: The index in `city.areas` of each sampled area.
        city_groups: The cross-validation group of each of `city.areas`.
        rbf_features: The proximity of each sampled area to each other one.
    """

    def __init__(self, city: City, store: Store) -> None:
        """Raises `PurlieuError` if fewer than `MIN_TRAINING_AREAS` areas have enough text."""
        self.city = city
        self.store = store
        self._mentions = load_mentions_by_area(store)
        self._corpora: dict[CorpusName, TermCounts] = {}
        sentence_counts = np.array([len(self._mentions.get(area.name, ())) for area in city.areas])
        self.city_rows = np.flatnonzero(sentence_counts >= _MIN_SENTENCES_PER_AREA)
        if len(self.city_rows) < MIN_TRAINING_AREAS:
            raise PurlieuError(
                f"{city.name} has {len(self.city_rows)} areas with at least {_MIN_SENTENCES_PER_AREA} sentences, and "
                f"{MIN_TRAINING_AREAS} are required. Run: purlieu build {city.key}"
            )
        self.names = [city.areas[row].name for row in self.city_rows]
        self.positions_km = project_area_positions(city)[self.city_rows]
        self.city_groups = assign_spatial_groups(city)
        self.groups = self.city_groups[self.city_rows]
        latitudes, longitudes = city.positions[self.city_rows].T
        distances_km = compute_haversine_km(latitudes[:, None], longitudes[:, None], latitudes, longitudes)
        self.rbf_features = compute_rbf_features(distances_km)

    @classmethod
    def load(cls, city_key: str | None) -> Self:
        """Load the sample of `city_key`, or of the default city if it is None."""
        workspace = Workspace.from_environment(city_key)
        return cls(City.open(workspace), Store.open(workspace))

    def get_indicator_values(self, indicator_id: str, names: Iterable[str] | None = None) -> np.ndarray:
        """Return the value for each of `names`, which defaults to the sample, with NaN where it is missing."""
        indicators = (self.city.indicator_values[name].get(indicator_id) for name in names or self.names)
        return np.array([indicator.value if indicator else np.nan for indicator in indicators])

    def get_corpus(self, name: CorpusName) -> TermCounts:
        """Return the term counts of whole documents, of those with bigrams, or of context windows. They are cached."""
        if name not in self._corpora:
            texts = self.context_texts if name == "contexts" else self._iterate_document_texts()
            self._corpora[name] = count_terms(texts, include_bigrams=name == "bigrams")
        return self._corpora[name]

    def build_features(self, representation: str, train_rows: np.ndarray) -> np.ndarray:
        """Return features for every row. `representation` is in `TERM_REPRESENTATIONS` or is the embedding one."""
        if representation == EMBEDDING_REPRESENTATION:
            return self.city_embeddings.means[self.city_rows]
        corpus_name, weighting = TERM_REPRESENTATIONS[representation]
        return weight_terms(self.get_corpus(corpus_name), weighting, train_rows).values

    @cached_property
    def document_counts(self) -> np.ndarray:
        return np.array([len({mention.document_id for mention in self._mentions[name]}) for name in self.names])

    @cached_property
    def author_counts(self) -> np.ndarray:
        return np.array([len({mention.author for mention in self._mentions[name]}) for name in self.names])

    @cached_property
    def context_texts(self) -> list[list[str]]:
        """The context window of each sampled mention, by area."""
        return [[self._extract_context(mention) for mention in mentions] for mentions in self._sampled_mentions]

    @cached_property
    def city_embeddings(self) -> AreaEmbeddings:
        """The embedding of each of `city.areas`."""
        vectors = load_sentence_vectors(self.store)
        if not vectors:
            raise PurlieuError(f"{self.city.name} has no sentence embeddings. Run: purlieu build {self.city.key}")
        vectors_by_area = []
        for area in self.city.areas:
            keys = [(area.name, mention.sentence_id) for mention in self._mentions.get(area.name, ())]
            vectors_by_area.append([vectors[key] for key in keys if key in vectors])
        return compute_area_embeddings(vectors_by_area)

    def _extract_context(self, mention: MentionRecord) -> str:
        text = self._document_texts[mention.document_id]
        return extract_context_window(text, mention.start, mention.start + len(mention.text))

    def _iterate_document_texts(self) -> Iterator[list[str]]:
        """Yield, for each area, the texts of the distinct documents that hold its sampled mentions."""
        for mentions in self._sampled_mentions:
            document_ids = {mention.document_id for mention in mentions}
            yield [self._document_texts[document_id] for document_id in document_ids]

    @cached_property
    def _sampled_mentions(self) -> list[list[MentionRecord]]:
        """A seeded random sample of up to `_MAX_SENTENCES_PER_AREA` mentions of each area."""
        rng = np.random.default_rng(0)
        samples = []
        for name in self.names:
            mentions = self._mentions[name]
            samples.append([mentions[index] for index in rng.permutation(len(mentions))[:_MAX_SENTENCES_PER_AREA]])
        return samples

    @cached_property
    def _document_texts(self) -> dict[int, str]:
        required_ids = {mention.document_id for mentions in self._sampled_mentions for mention in mentions}
        with self.store.engine.connect() as connection:
            rows = connection.execute(select(documents.c.id, documents.c.text))
            return {document_id: text for document_id, text in rows if document_id in required_ids}
