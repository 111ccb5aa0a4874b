"""Score entity linking, with and without disambiguation, on the model-labelled mentions in mentions.csv.

The metrics are those of Nebhi (2012, table 3): F1, and F1 weighted by the Balanced Distance Metric (BDM) of Maynard et
al. (2008), which gives partial credit to a concept that is near the correct one in the ontology.
"""

import csv
import operator
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean

from purlieu_knowledge.extraction.annotations import Mention
from purlieu_knowledge.extraction.pipeline import OpinionExtractor, run_stages
from purlieu_knowledge.geography.city import City
from purlieu_knowledge.values.documents import Document
from purlieu_knowledge.workspace import Workspace
from purlieu_tools.reporting import print_table
from purlieu_tools.training.documents import iter_sources

type Concept = tuple[str, ...]
"""The path from the root of the ontology to a concept."""

MENTIONS_PATH = Path(__file__).with_name("mentions.csv")

_SUBAREA_SENSES = ("station", "feature")
_NON_GAZETTEER_CONCEPTS: dict[str, Concept] = {
    "street": ("place", "street"),
    "venue": ("place", "venue"),
    "spot": ("place", "venue"),
    "abroad": ("place", "abroad"),
    "club": ("organisation", "club"),
    "government": ("organisation", "government"),
    "event": ("event",),
    "person": ("person",),
}
# The paper's F1 and BDM-F1 for each system.
_PUBLISHED_SCORES = {"by popularity": (0.65, 0.69), "in context": (0.86, 0.90)}


class Ontology:
    """A tree of concepts."""

    def __init__(self, concepts: Iterable[Concept]) -> None:
        self._children: dict[Concept, set[Concept]] = defaultdict(set)
        nodes = {concept[:depth] for concept in concepts for depth in range(1, len(concept) + 1)}
        for node in nodes:
            self._children[node[:-1]].add(node)
        self._leaves = [node for node in nodes if node not in self._children]
        self._mean_branching_factor = fmean(map(len, self._children.values()))

    def compute_bdm(self, gold: Concept, predicted: Concept) -> float:
        """Return a score from 0, if the concepts share only the root, to 1 if they are equal."""
        if gold == predicted:
            return 1.0
        concepts = (gold, predicted)
        shared_depth = sum(gold[:depth] == predicted[:depth] for depth in range(1, min(map(len, concepts)) + 1))
        path_nodes = {concept[:depth] for concept in concepts for depth in range(shared_depth, len(concept))}
        relative_branching = fmean(len(self._children[node]) for node in path_nodes) / self._mean_branching_factor
        similarity = relative_branching * shared_depth / self._compute_mean_leaf_depth(())
        distance = sum((len(concept) - shared_depth) / self._compute_mean_leaf_depth(concept) for concept in concepts)
        return similarity / (similarity + distance)

    def _compute_mean_leaf_depth(self, ancestor: Concept) -> float:
        return fmean(len(leaf) for leaf in self._leaves if leaf[: len(ancestor)] == ancestor)


@dataclass(frozen=True)
class LinkingResult:
    """One labelled mention, and each system's prediction. A concept of None means a common word."""

    city: City
    split: str
    gold: Concept | None
    predictions: dict[str, Concept | None]


def print_linking_table(workspace: Workspace) -> None:
    """Print each system's scores on the tuning and held-out mentions."""
    results = list(link_labelled_mentions(workspace))
    ontology = _build_ontology({result.city for result in results})
    rows: list[list[object]] = []
    for system, published_scores in _PUBLISHED_SCORES.items():
        for split in ("tuning", "held-out"):
            pairs = [(result.gold, result.predictions[system]) for result in results if result.split == split]
            area_pairs = [(_get_area_concept(gold), _get_area_concept(predicted)) for gold, predicted in pairs]
            scores = (compute_f1(pairs), compute_f1(pairs, ontology.compute_bdm), compute_f1(area_pairs))
            rows.append([system, split, len(pairs), *scores, *published_scores])
    columns = ("linking", "mentions", "n", "F1", "BDM-F1", "F1, right area or none", "paper F1", "paper BDM-F1")
    print_table("Linking. The paper's figures are from other data: news tweets.", columns, rows)


def link_labelled_mentions(workspace: Workspace) -> Iterator[LinkingResult]:
    """Link each labelled mention to the most popular place of that name, and with the product's linker."""
    rows_by_document = defaultdict(list)
    with MENTIONS_PATH.open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            rows_by_document[row["city"], row["source"], row["document"]].append(row)

    for city, source, documents in iter_sources(workspace):
        extractor = OpinionExtractor(city)
        for document in documents:
            for row in rows_by_document.get((city.key, source, document.key), ()):
                start, end = int(row["start"]), int(row["end"])
                candidates = city.gazetteer.lookup(document.text[start:end])
                mention = _find_overlapping_mention(extractor, document, start, end)
                predictions = {
                    "by popularity": build_concept(city, "area", candidates[0].name) if candidates else None,
                    "in context": build_concept(city, mention.sense, mention.place.name) if mention else None,
                }
                yield LinkingResult(city, row["split"], build_concept(city, row["sense"], row["place"]), predictions)


def build_concept(city: City, sense: str, place_name: str) -> Concept | None:
    """Return the concept of `place_name` used in `sense`, or None if that sense is not an entity."""
    if sense != "area" and sense not in _SUBAREA_SENSES:
        return _NON_GAZETTEER_CONCEPTS.get(sense)
    place = city.gazetteer[place_name]
    borough_path = [place.borough] if place.kind == "area" and place.borough else []
    area_concept = ("place", "city", city.key, *borough_path, place.name)
    return area_concept if sense == "area" else (*area_concept, sense)


def compute_f1(
    pairs: list[tuple[Concept | None, Concept | None]], score_pair: Callable[[Concept, Concept], float] = operator.eq
) -> float:
    """Return F1 over (gold, predicted) `pairs`. With BDM as `score_pair`, this is the paper's augmented F1."""
    total_score = sum(score_pair(gold, predicted) for gold, predicted in pairs if gold and predicted)
    concept_count = sum(bool(concept) for pair in pairs for concept in pair)
    return 2 * total_score / concept_count


def _build_ontology(cities: Iterable[City]) -> Ontology:
    gazetteer_concepts = [
        build_concept(city, sense, place.name)
        for city in cities
        for place in city.gazetteer
        if place.has_profile
        for sense in _SUBAREA_SENSES
    ]
    return Ontology([*filter(None, gazetteer_concepts), *_NON_GAZETTEER_CONCEPTS.values()])


def _find_overlapping_mention(extractor: OpinionExtractor, document: Document, start: int, end: int) -> Mention | None:
    [annotated_document] = run_stages((extractor.sentence_splitter, *extractor.linking_stages), [document])
    for sentence in annotated_document.sentences:
        for mention in sentence.mentions:
            if sentence.start + mention.start < end and start < sentence.start + mention.end:
                return mention
    return None


def _get_area_concept(concept: Concept | None) -> Concept | None:
    """Reduce `concept` to its area, which is all that extraction uses, or to None if it is outside the gazetteer."""
    if not concept or "city" not in concept:
        return None
    return concept[:-1] if concept[-1] in _SUBAREA_SENSES else concept
