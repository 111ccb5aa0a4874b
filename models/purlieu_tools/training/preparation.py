"""Build the training dataset from SentiHood, the label files and the source documents."""

from random import Random

from purlieu_knowledge.workspace import Workspace
from purlieu_tools.training.dataset import TrainingDataset
from purlieu_tools.training.examples import Example, load_synthetic_examples
from purlieu_tools.training.labelled_corpus import load_real_examples
from purlieu_tools.training.sentihood import load_sentihood
from purlieu_tools.training.unlabelled_corpus import load_unlabelled_passages

SYNTHETIC_HELD_OUT_FRACTION = 0.08


def prepare_dataset(workspace: Workspace) -> TrainingDataset:
    """Load every split, downloading the source files if necessary."""
    synthetic_train, synthetic_held_out = split_synthetic_examples(load_synthetic_examples())
    return TrainingDataset(
        sentihood_train=load_sentihood(workspace, "train"),
        sentihood_dev=load_sentihood(workspace, "dev"),
        synthetic_train=synthetic_train,
        synthetic_held_out=synthetic_held_out,
        real_train=load_real_examples(workspace, "first", "second"),
        real_held_out=load_real_examples(workspace, "held-out"),
        unlabelled=list(map(Example, load_unlabelled_passages(workspace, Random(0)))),
    )


def split_synthetic_examples(examples: list[Example]) -> tuple[list[Example], list[Example]]:
    """Return the training and the held-out examples. Examples with the same text are on the same side."""
    train: list[Example] = []
    held_out: list[Example] = []
    for example in examples:
        is_held_out = Random(example.passage.text.lower().rstrip(".")).random() < SYNTHETIC_HELD_OUT_FRACTION
        (held_out if is_held_out else train).append(example)
    return train, held_out
