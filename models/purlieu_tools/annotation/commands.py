"""`purlieu lab` commands that export, import and fine-tune on BRAT annotations."""

import json
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from purlieu_knowledge.errors import PurlieuError
from purlieu_knowledge.workspace import Workspace

app = typer.Typer()

DirectoriesArgument = Annotated[list[Path], typer.Argument(help="Labelled BRAT directories.")]


class OutputDirectoryError(PurlieuError):
    """An output directory can't be created, or isn't empty."""


@app.command("brat-export")
def export_brat(
    output_directory: Annotated[Path, typer.Argument(help="A new or empty directory.")],
    city: Annotated[str | None, typer.Option("--city", envvar="PURLIEU_CITY", help="The city to sample.")] = None,
    count: Annotated[int, typer.Option("--count", min=1, max=99_999, help="The maximum number of sentences.")] = 500,
    seed: Annotated[int, typer.Option("--seed", help="The random seed of the sample.")] = 0,
) -> None:
    """Write a sample of a city's sentences as BRAT files, with their places marked."""
    from purlieu_tools.annotation.brat import write_brat_directory
    from purlieu_tools.annotation.exchange import sample_passages

    _ensure_empty_directory(output_directory)
    passages = sample_passages(Workspace.from_environment(city), count, seed)
    write_brat_directory(output_directory, passages)
    print(f"Sentences written to {output_directory}: {len(passages)}.")


@app.command("brat-import")
def import_brat(directories: DirectoriesArgument) -> None:
    """Validate labelled BRAT directories, and print their sentences and opinions as JSON Lines."""
    from purlieu_tools.annotation.exchange import import_examples, serialize_example

    for example in import_examples(directories):
        print(json.dumps(serialize_example(example)))


@app.command("kappa")
def print_kappa(first_directory: Path, second_directory: Path) -> None:
    """Print Cohen's kappa between two annotators' BRAT directories."""
    from purlieu_tools.annotation.agreement import align_annotations, compute_agreement
    from purlieu_tools.annotation.brat import read_brat_directory
    from purlieu_tools.reporting import print_table

    first_examples = read_brat_directory(first_directory).examples
    second_examples = read_brat_directory(second_directory).examples
    rows = compute_agreement(align_annotations(first_examples, second_examples))
    title = "On the sentences that both labelled. SentiHood's annotators reached 0.70 to 0.78, on other data."
    print_table(title, ("aspect", "opinions from either", "kappa"), rows)


@app.command("fine-tune")
def fine_tune_on_annotations(
    directories: DirectoriesArgument,
    output_directory: Annotated[Path, typer.Option("--out", help="A new or empty directory for the model.")],
    epoch_count: Annotated[int, typer.Option("--epochs", min=1, help="The number of training epochs.")] = 6,
) -> None:
    """Import labelled BRAT directories, and fine-tune the bundled sentiment model on them. Needs torch."""
    if not find_spec("torch"):
        raise PurlieuError("Fine-tuning needs torch. Run make lab, then use .venv-lab/bin/purlieu.")
    from purlieu_tools.annotation.exchange import import_examples
    from purlieu_tools.reporting import print_table
    from purlieu_tools.training.fine_tuning import fine_tune_and_evaluate

    _ensure_empty_directory(output_directory)
    report = fine_tune_and_evaluate(import_examples(directories), output_directory, epoch_count)
    print_table(
        f"On {report.held_out_count} held-out sentences.",
        ("model", "precision", "recall", "F1", "wrong polarity"),
        [("bundled", *report.bundled), ("fine-tuned", *report.fine_tuned)],
    )
    if report.fine_tuned.f1 <= report.bundled.f1:
        print("F1 is no higher than the bundled model's. Label more sentences before you rely on this model.")
    print(f"To use it, set PURLIEU_SENTIMENT_MODEL to {output_directory.resolve()} and run purlieu build.")


def _ensure_empty_directory(directory: Path) -> None:
    """Create `directory`, refusing a non-empty one so that labels and models are never overwritten."""
    try:
        directory.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise OutputDirectoryError(f"Can't create the directory {directory}: {error.strerror}.") from error
    if any(directory.iterdir()):
        raise OutputDirectoryError(f"{directory} isn't empty. Pass a new or empty directory.")
