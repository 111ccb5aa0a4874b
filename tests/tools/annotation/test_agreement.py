import pytest

from purlieu_models.sentiment.labels import Passage
from purlieu_tools.annotation.agreement import align_annotations, compute_agreement, merge_annotations
from purlieu_tools.training.examples import Example, parse_labels


def build_examples(*label_codes):
    return [Example(Passage(str(index)), parse_labels(codes)) for index, codes in enumerate(label_codes)]


def test_compute_agreement_matches_manual_kappa():
    classes = align_annotations(
        build_examples("0sa+", "0sa+", "0sa-", "", "0pr+"), build_examples("0sa+", "0sa-", "0sa-", "")
    )
    results = {row.subset: (row.opinion_count, row.kappa) for row in compute_agreement(classes)}
    # Observed agreement is 3/4, and chance agreement is (2*1 + 1*2 + 1*1) / 16.
    assert results["safety"] == (3, pytest.approx((12 - 5) / (16 - 5)))
    assert results["price"] == (0, None)


def test_merge_annotations_drops_sentence_with_conflicting_labels():
    first_examples, second_examples = build_examples("0pr-", "0ge+"), build_examples("", "0ge+")
    assert merge_annotations([*first_examples, *second_examples]) == ([first_examples[1]], 1)
