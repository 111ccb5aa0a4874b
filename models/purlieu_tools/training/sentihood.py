"""Load SentiHood (Saeidi, Bouchard, Liakata and Riedel, 2016)."""

import json
from typing import Literal

from purlieu_knowledge.workspace import Workspace
from purlieu_tools.datasets import fetch_dataset
from purlieu_tools.training.examples import Example, Label, parse_masked_text


def load_sentihood(workspace: Workspace, split: Literal["train", "dev", "test"]) -> list[Example]:
    """Load one split, dropping any opinion whose target is not in its sentence."""
    path = fetch_dataset(workspace, f"sentihood/sentihood-{split}.json")
    examples = []
    for record in json.loads(path.read_bytes()):
        passage = parse_masked_text(" ".join(record["text"].split()), "sentihood")
        labels = [
            Label(int(opinion["target_entity"][-1]), opinion["aspect"], opinion["sentiment"].lower())
            for opinion in record["opinions"]
        ]
        examples.append(Example(passage, frozenset(label for label in labels if label.row <= len(passage.places))))
    return examples
