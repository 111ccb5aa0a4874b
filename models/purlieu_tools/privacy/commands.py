"""`purlieu lab` commands that train and score the privacy tagger."""

from pathlib import Path
from typing import Annotated

import typer

from purlieu_knowledge.workspace import Workspace

app = typer.Typer()


@app.command("privacy-train")
def train_privacy_tagger(
    output_directory: Annotated[Path, typer.Option("--out", help="The output directory for the model.")] = Path(
        "results/privacy/model"
    ),
    work_directory: Annotated[
        Path, typer.Option("--work", help="The directory that caches the teacher's labels.")
    ] = Path("results/privacy"),
) -> None:
    """Train the privacy tagger and export it. Needs torch, a built London, and about 3 CPU-minutes."""
    from purlieu_knowledge.store.store import Store
    from purlieu_tools.privacy.training import train_tagger
    from purlieu_tools.reporting import enable_progress_logging

    enable_progress_logging()
    train_tagger(Store.open(Workspace.from_environment("london")), work_directory, output_directory)


@app.command("privacy-score")
def score_privacy_screening(
    path: Annotated[
        Path, typer.Argument(exists=True, dir_okay=False, help="JSON Lines with the keys text and private.")
    ],
    city: Annotated[str | None, typer.Option("--city", envvar="PURLIEU_CITY", help="The city of the text.")] = None,
) -> None:
    """Count the private sentences that screening shows, and the harmless ones that it hides."""
    from purlieu_knowledge.geography.city import City
    from purlieu_tools.privacy.scoring import count_screening_errors, load_labelled_texts
    from purlieu_tools.reporting import print_table

    rows = count_screening_errors(City.open(Workspace.from_environment(city)), load_labelled_texts(path))
    print_table("An error shows a private text, or hides a harmless one.", ("label", "texts", "errors"), rows)
