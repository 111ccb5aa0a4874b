from random import Random

from purlieu_tools.training.augmentation import (
    add_distractor_place,
    augment_examples,
    concatenate_examples,
    drop_fragment,
    expand_to_place_list,
    swap_adjective,
)
from purlieu_tools.training.examples import Example, parse_labels, parse_masked_text

PRICE_EXAMPLE = Example(parse_masked_text("LOCATION1 is cheap"), parse_labels("1pr+"))
SAFETY_EXAMPLE = Example(parse_masked_text("I found LOCATION1 rough"), parse_labels("1sa-"))


def generate_labels_by_text(augmentation, examples):
    generated = augment_examples(examples, 200, Random(0), [augmentation])
    return {example.passage.text: example.labels for example in generated}


def test_expand_to_place_list_copies_labels_to_each_place():
    labels_by_text = generate_labels_by_text(expand_to_place_list, [PRICE_EXAMPLE])
    assert labels_by_text["LOCATION1 and LOCATION2 are cheap"] == parse_labels("1pr+ 2pr+")


def test_concatenate_examples_keeps_labels_with_their_place():
    labels_by_text = generate_labels_by_text(concatenate_examples, [PRICE_EXAMPLE, SAFETY_EXAMPLE])
    assert labels_by_text["LOCATION1 is cheap but I found LOCATION2 rough"] == parse_labels("1pr+ 2sa-")


def test_add_distractor_place_adds_no_label():
    labels_by_text = generate_labels_by_text(add_distractor_place, [PRICE_EXAMPLE])
    assert {text.count("LOCATION2") for text in labels_by_text} == {1}
    assert set(labels_by_text.values()) == {PRICE_EXAMPLE.labels}


def test_swap_adjective_inverts_polarity_only_for_antonym():
    labels_by_text = generate_labels_by_text(swap_adjective, [PRICE_EXAMPLE])
    assert labels_by_text["LOCATION1 is affordable"] == parse_labels("1pr+")
    assert labels_by_text["LOCATION1 is pricey"] == parse_labels("1pr-")


def test_drop_fragment_keeps_clauses_that_mention_a_place():
    assert drop_fragment(parse_masked_text("Well, LOCATION1 is cheap"), Random(0)) == PRICE_EXAMPLE.passage
    assert drop_fragment(parse_masked_text("LOCATION1 is cheap but LOCATION2 isn't"), Random(0)) is None
