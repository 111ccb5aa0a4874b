import pytest

from purlieu_tools.evaluation.linking import Ontology, compute_f1


def test_compute_bdm_gives_partial_credit_only_with_shared_ancestor():
    ontology = Ontology([("place", "a"), ("place", "b"), ("body", "c"), ("body", "d")])
    # Branching is uniform and every leaf has depth 2, so the similarity is 1/2 and each of the two distances is 1/2.
    assert ontology.compute_bdm(("place", "a"), ("place", "b")) == pytest.approx(1 / 3)
    assert ontology.compute_bdm(("place", "a"), ("body", "c")) == 0
    assert ontology.compute_bdm(("place", "a"), ("place", "a")) == 1


def test_compute_f1_counts_spurious_and_missing_mentions():
    assert compute_f1([(("a",), ("a",)), (("a",), None), (None, ("b",)), (None, None)]) == 0.5
