from purlieu_models.sentiment.labels import Passage
from purlieu_tools.training.examples import (
    Example,
    Label,
    TrainingExample,
    format_masked_text,
    load_synthetic_examples,
    parse_labels,
    parse_masked_text,
)


def test_format_masked_text_numbers_each_mention_by_its_place():
    passage = Passage("Brill beats Ashby, so Brill", (((12, 17),), ((0, 5), (22, 27))))
    assert format_masked_text(passage) == "LOCATION2 beats LOCATION1, so LOCATION2"


def test_select_places_renumbers_rows():
    example = Example(parse_masked_text("LOCATION1 or LOCATION2"), parse_labels("0tr+ 1sa- 2pr+")).select_places([2])
    assert example.passage.places == (((13, 22),),)
    assert example.labels == {Label(0, "transit-location", "positive"), Label(1, "price", "positive")}


def test_training_example_gives_zero_weight_to_cells_that_sentihood_does_not_label():
    example = Example(parse_masked_text("LOCATION1 is cheap", "sentihood"), parse_labels("1pr+"))
    targets = TrainingExample.from_example(example).targets
    assert not targets[0].any()
    assert not targets[:, :, 12:].any()
    assert targets[1, 1, :2].tolist() == [[1, 0, 0], [0, 1, 0]]
    assert targets[1, 0, :2].tolist() == [[0, 0, 0], [0, 0.25, 0]]


def test_load_synthetic_examples_labels_only_mentioned_places():
    examples = load_synthetic_examples()
    assert examples
    for example in examples:
        assert all(example.passage.places), example
        assert all(label.row <= len(example.passage.places) for label in example.labels), example
