"""`purlieu lab` commands that train, score and time the sentiment model and the prefilter."""

from pathlib import Path
from typing import Annotated

import typer

from purlieu_knowledge.workspace import Workspace

app = typer.Typer()


@app.command("sentiment-train")
def train_sentiment_model(
    output_directory: Annotated[Path, typer.Option("--out", help="The output directory for the model.")] = Path(
        "results/sentiment/model"
    ),
    checkpoint_directory: Annotated[
        Path, typer.Option("--work", help="The directory of checkpoints, from which a run resumes.")
    ] = Path("results/sentiment"),
    is_preparation_only: Annotated[
        bool, typer.Option("--prepare-only", help="Write the dataset to the checkpoint directory, and stop.")
    ] = False,
) -> None:
    """Train the sentiment model from scratch, export it, and score it. Needs torch, and uses a GPU if there is one."""
    from purlieu_models.sentiment.model import SentimentModel
    from purlieu_tools.training.dataset import DATASET_FILENAME
    from purlieu_tools.training.preparation import prepare_dataset
    from purlieu_tools.training.scoring import print_sentihood_table

    workspace = Workspace.from_environment()
    dataset_path = checkpoint_directory / DATASET_FILENAME
    if not dataset_path.exists():
        prepare_dataset(workspace).save(dataset_path)
    if is_preparation_only:
        return

    from purlieu_tools.training.pipeline import train_model
    from purlieu_tools.training.plan import TrainingPlan

    student_name = train_model(TrainingPlan(), checkpoint_directory, output_directory)
    print(f"Exported the student {student_name} to {output_directory}.")
    print_sentihood_table(workspace, SentimentModel(output_directory), "test")


@app.command("sentiment-score")
def score_sentiment_model(
    use_dev_set: Annotated[
        bool, typer.Option("--dev", help="Use SentiHood's dev set instead of its test set.")
    ] = False,
) -> None:
    """Score the configured sentiment model on SentiHood, and on the held-out real sentences."""
    from purlieu_models.sentiment.model import sentiment_model
    from purlieu_tools.training.scoring import print_held_out_tables, print_sentihood_table

    workspace = Workspace.from_environment()
    print_sentihood_table(workspace, sentiment_model(), "dev" if use_dev_set else "test")
    print_held_out_tables(workspace, sentiment_model())


@app.command("sentiment-speed")
def benchmark_sentiment_model(
    sample_size: Annotated[int, typer.Option("--sample", min=1, help="The number of sentences for BERT-pair.")] = 48,
) -> None:
    """Time the sentiment model and BERT-pair on SentiHood's test sentences, one thread each. Needs torch."""
    from purlieu_models.sentiment.model import sentiment_model
    from purlieu_tools.benchmarks.inference import print_throughput_table
    from purlieu_tools.training.sentihood import load_sentihood

    passages = [example.passage for example in load_sentihood(Workspace.from_environment(), "test")]
    print_throughput_table(sentiment_model(), passages, sample_size)


@app.command("chat-train")
def train_chat_model(
    output_directory: Annotated[Path, typer.Option("--out", help="The output directory for the model.")] = Path(
        "results/chat"
    ),
    holds_out: Annotated[
        bool, typer.Option("--validate", help="Hold out a twelfth of the corpus, and score it.")
    ] = False,
) -> None:
    """Train the chat model from its pretrained encoder, and export it. Needs torch, and uses a GPU if there is one."""
    from random import Random

    from purlieu_tools.reporting import enable_progress_logging
    from purlieu_tools.training.chat.export import CALIBRATION_SAMPLE_COUNT, export_network
    from purlieu_tools.training.chat.preparation import prepare_dataset
    from purlieu_tools.training.chat.trainer import PRETRAINED_MODEL, TrainingOptions, train_network

    enable_progress_logging()
    dataset = prepare_dataset(Workspace.from_environment(), holds_out=holds_out)
    network = train_network(PRETRAINED_MODEL, dataset, TrainingOptions())
    export_network(network, Random(0).sample(dataset.training, CALIBRATION_SAMPLE_COUNT), output_directory)


@app.command("train-gate")
def retrain_prefilter() -> None:
    """Rebuild the common-word lexicon, and retrain the prefilter against the bundled sentiment model."""
    from purlieu_tools.training.prefilter import train_prefilter

    train_prefilter(Workspace.from_environment())
