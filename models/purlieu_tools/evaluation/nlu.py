"""Compare Purlieu's NLU pipeline with Rasa's default (DIET), using Rasa's command line on one train/test split."""

import json
import os
import random
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import yaml

from purlieu_tools.benchmarks.processes import ProcessFailedError, get_child_cpu_seconds

# The entity types that the examples annotate. DIET has no training data for the others that Purlieu extracts.
_SCORED_ENTITY_TYPES = ("place", "city", "budget", "bedrooms", "minutes")
# The default pipeline of Rasa 3.6, without the response selector, which has no training data here.
_DIET_CONFIG_TEMPLATE = """
recipe: default.v1
assistant_id: default
language: en
pipeline:
  - name: WhitespaceTokenizer
  - name: RegexFeaturizer
  - name: LexicalSyntacticFeaturizer
  - name: CountVectorsFeaturizer
  - {name: CountVectorsFeaturizer, analyzer: char_wb, min_ngram: 1, max_ngram: 4}
  - {name: DIETClassifier, epochs: EPOCHS, constrain_similarities: true, random_seed: 0}
  - name: EntitySynonymMapper
  - {name: FallbackClassifier, threshold: 0.3, ambiguity_threshold: 0.1}
"""

JsonObject = dict[str, Any]


@dataclass(frozen=True)
class NluScore:
    """One pipeline's results. Accuracy and F1 scores are percentages."""

    example_count: int
    intent_accuracy: float
    intent_f1: float
    entity_f1: float
    role_f1: float
    """Entity F1 when a place must also have the correct role."""
    training_cpu_seconds: float


def compare_with_diet(stock_rasa: Path, examples_directory: Path, epochs: int) -> dict[str, NluScore]:
    """Train and test both pipelines, and return their scores by name.

    Args:
        stock_rasa: The `rasa` executable of an environment that has TensorFlow.
        examples_directory: A directory of Rasa NLU files.
        epochs: The number of training epochs for DIET.
    """
    intent_blocks: list[JsonObject] = []
    for path in sorted(examples_directory.glob("*.yml")):
        intent_blocks += yaml.safe_load(path.read_bytes()).get("nlu", ())
    with TemporaryDirectory() as temporary_directory:
        work_directory = Path(temporary_directory)
        for split_name, split_blocks in zip(("train", "test"), split_examples(intent_blocks), strict=True):
            content = yaml.safe_dump({"version": "3.1", "nlu": split_blocks}, sort_keys=False)
            (work_directory / f"{split_name}.yml").write_text(content, "utf-8")
        (work_directory / "diet.yml").write_text(_DIET_CONFIG_TEMPLATE.replace("EPOCHS", str(epochs)))
        purlieu_rasa = [sys.executable, "-m", "purlieu", "rasa"]
        return {
            "Purlieu": _evaluate_pipeline("ours", purlieu_rasa, [], work_directory),
            "DIET": _evaluate_pipeline("stock", [str(stock_rasa)], ["--config", "diet.yml"], work_directory),
        }


def split_examples(intent_blocks: Sequence[JsonObject]) -> tuple[list[JsonObject], list[JsonObject]]:
    """Split the examples of each block at random, 80% for training and 20% for testing."""
    rng = random.Random(0)
    train_blocks, test_blocks = [], []
    for block in intent_blocks:
        examples = block["examples"].splitlines()
        rng.shuffle(examples)
        # `rasa test` treats a prediction of nlu_fallback as an abstention, and scores the second intent instead.
        test_size = 0 if block["intent"] == "nlu_fallback" else len(examples) // 5
        train_blocks.append(block | {"examples": "\n".join(examples[test_size:])})
        if test_size:
            test_blocks.append(block | {"examples": "\n".join(examples[:test_size])})
    return train_blocks, test_blocks


def compute_entity_f1(messages: Sequence[JsonObject], *, match_roles: bool) -> float:
    """Return the entity F1 of `messages`, as a percentage.

    A prediction matches an annotation of the same type that it overlaps. If `match_roles` is true, a place must also
    have the same role.
    """
    match_count = entity_count = 0
    for message in messages:
        annotations = [entity for entity in message["entities"] if entity["entity"] in _SCORED_ENTITY_TYPES]
        predictions = [entity for entity in message["predicted_entities"] if entity["entity"] in _SCORED_ENTITY_TYPES]
        entity_count += len(annotations) + len(predictions)
        for annotation in annotations:
            match_count += any(_is_entity_match(annotation, prediction, match_roles) for prediction in predictions)
    # Rasa writes no entity results for an extractor that predicts no entity, as DIET does after few epochs.
    return 200 * match_count / entity_count if entity_count else 0.0


def _is_entity_match(annotation: JsonObject, prediction: JsonObject, match_roles: bool) -> bool:
    overlaps = annotation["start"] < prediction["end"] and prediction["start"] < annotation["end"]
    if not overlaps or annotation["entity"] != prediction["entity"]:
        return False
    if match_roles and annotation["entity"] == "place":
        # The examples annotate `near` only where it affects the answer, so it is equivalent to no role.
        return (annotation.get("role") or "near") == (prediction.get("role") or "near")
    return True


def _evaluate_pipeline(
    run_name: str, rasa_command: list[str], config_options: list[str], work_directory: Path
) -> NluScore:
    """Train on train.yml and test on test.yml. The model and reports go in the subdirectory `run_name`."""
    train_options = [*config_options, "--nlu", "train.yml", "--out", run_name, "--fixed-model-name", "nlu"]
    test_options = ["--model", f"{run_name}/nlu.tar.gz", "--nlu", "test.yml", "--out", run_name]
    start_cpu_seconds = get_child_cpu_seconds()
    _run_rasa([*rasa_command, "train", "nlu", *train_options], work_directory)
    training_cpu_seconds = get_child_cpu_seconds() - start_cpu_seconds
    _run_rasa([*rasa_command, "test", "nlu", *test_options, "--successes", "--no-plot"], work_directory)

    intent_report = json.loads((work_directory / run_name / "intent_report.json").read_bytes())
    messages = _load_entity_results(work_directory / run_name)
    return NluScore(
        example_count=intent_report["macro avg"]["support"],
        # Recall weighted by support equals accuracy.
        intent_accuracy=100 * intent_report["weighted avg"]["recall"],
        intent_f1=100 * intent_report["macro avg"]["f1-score"],
        entity_f1=compute_entity_f1(messages, match_roles=False),
        role_f1=compute_entity_f1(messages, match_roles=True),
        training_cpu_seconds=training_cpu_seconds,
    )


def _load_entity_results(report_directory: Path) -> list[JsonObject]:
    # A message with both correct and incorrect entities appears in both files, so deduplicate by text.
    messages_by_text: dict[str, JsonObject] = {}
    for outcome in ("successes", "errors"):
        for path in report_directory.glob(f"[A-Z]*_{outcome}.json"):
            messages_by_text |= {message["text"]: message for message in json.loads(path.read_bytes())}
    return list(messages_by_text.values())


def _run_rasa(command: list[str], work_directory: Path) -> None:
    environment = os.environ | {
        # The examples use the place names of the fictional city.
        "PURLIEU_CITY": "marlowick",
        "PURLIEU_HOME": str(work_directory / "home"),
        "RASA_TELEMETRY_ENABLED": "false",
    }
    result = subprocess.run(command, cwd=work_directory, env=environment, capture_output=True, text=True)
    if result.returncode:
        raise ProcessFailedError(command, result.returncode, result.stderr)
