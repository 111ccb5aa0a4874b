from random import Random

import pytest

from purlieu_models.chat.labels import CONTEXTS, TAGS
from purlieu_tools.training.chat.annotation import AnnotationError, extract_marks, parse_line, read_corpus_lines
from purlieu_tools.training.chat.augmentation import Augmenter
from purlieu_tools.training.chat.corpus import build_dataset, build_examples


def test_corpus_lines_have_known_labels():
    marks = [mark for line in read_corpus_lines() for mark in extract_marks(line.annotated_text)[1]]
    assert {mark.tag for mark in marks} == set(TAGS) - {"none", "split"}


@pytest.mark.parametrize("line", ["- asses: hello", "later greet: hello", "- assess+figures: one request", "hello"])
def test_parse_line_rejects_malformed_line(line):
    with pytest.raises(AnnotationError):
        parse_line(line)


def test_build_examples_aligns_marks_with_tokens(london):
    line = parse_line("- recommend: left Catford, [£1,400](budget) and no [clubs](-nightlife)")
    [example] = build_examples(line, london.city)
    assert [(word.word.text, word.tag, word.aspect) for word in example.words if word.tag != "none"] == [
        ("[place]", "mention", None),
        ("[number5]", "budget", None),
        ("clubs", "aspect_avoid", "nightlife"),
    ]


def test_augment_keeps_intent_and_limit_tags(london):
    dataset = build_dataset(london.city, [], [], holds_out=False)
    random = Random(0)
    augmenter = Augmenter(dataset, random)
    for example in random.sample(dataset.training, 1000):
        variant = augmenter.augment(example)
        assert variant.intent == example.intent
        assert variant.context in CONTEXTS
        limit_tags = {word.tag for word in example.words} & {"budget", "work", "exclude", "time", "beds"}
        assert limit_tags <= {word.tag for word in variant.words}
