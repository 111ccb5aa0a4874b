from dataclasses import replace
from random import Random

from purlieu_tools.training.augmentation import combine_remarks
from purlieu_tools.training.dataset import TrainingDataset, drop_guest_marker
from purlieu_tools.training.examples import Example, load_synthetic_examples, parse_labels, parse_masked_text
from purlieu_tools.training.preparation import split_synthetic_examples


def build_example(text, label_codes="", **passage_fields):
    return Example(replace(parse_masked_text(text), **passage_fields), parse_labels(label_codes))


def test_dataset_round_trip_preserves_every_field(tmp_path):
    sentihood = [build_example("LOCATION2 beats LOCATION1", "1ge- 2ge+", convention="sentihood")]
    real = [build_example("Café nearby \ud83d", "0di+", is_guest_review=True)]
    dataset = TrainingDataset(sentihood, [], load_synthetic_examples(), [], real, [], [build_example("Hello")])
    dataset.save(tmp_path / "dataset.json.gz")
    assert TrainingDataset.load(tmp_path / "dataset.json.gz") == dataset


def test_split_synthetic_examples_shares_no_text_between_splits():
    train, held_out = split_synthetic_examples(load_synthetic_examples())
    assert held_out
    assert {example.passage.text for example in train}.isdisjoint(example.passage.text for example in held_out)


def test_drop_guest_marker_never_unmarks_bare_remark():
    rng = Random(0)
    bare_remark = build_example("Very noisy", is_guest_review=True)
    area_remark = build_example("Noisy street", "0qu-", is_guest_review=True)
    assert {drop_guest_marker(bare_remark, rng).passage.is_guest_review for _ in range(20)} == {True}
    assert {drop_guest_marker(area_remark, rng).passage.is_guest_review for _ in range(20)} == {True, False}


def test_combine_remarks_merges_labels_of_different_aspects_only():
    remarks = [build_example("Too loud", "0qu-"), build_example("Calm", "0qu+"), build_example("Cheap", "0pr+")]
    combined = combine_remarks(remarks, 50, Random(0))
    assert {example.labels for example in combined} == {parse_labels("0qu- 0pr+"), parse_labels("0qu+ 0pr+")}
