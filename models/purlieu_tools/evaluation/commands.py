"""`purlieu lab` commands that evaluate the product's components."""

from dataclasses import astuple
from pathlib import Path
from typing import Annotated

import typer

from purlieu_knowledge.workspace import Workspace

app = typer.Typer()


@app.command("diet")
def evaluate_nlu(
    stock_rasa: Annotated[
        Path, typer.Argument(exists=True, metavar="RASA", help="The rasa executable that `make stock` installs.")
    ],
    examples_directory: Annotated[
        Path, typer.Option("--examples", exists=True, help="The directory of training examples.")
    ] = Path("nlu_data"),
    epoch_count: Annotated[int, typer.Option("--epochs", min=1, help="The number of epochs for DIET.")] = 100,
) -> None:
    """Score our pipeline and Rasa's default (DIET) on a held-out fifth of the same examples."""
    from purlieu_tools.evaluation.nlu import compare_with_diet
    from purlieu_tools.reporting import print_table

    scores = compare_with_diet(stock_rasa.absolute(), examples_directory, epoch_count)
    columns = ("pipeline", "intent accuracy", "intent macro F1", "entity F1", "with roles", "training CPU seconds")
    rows = [(name, *astuple(score)[1:]) for name, score in scores.items()]
    print_table(f"{scores['Purlieu'].example_count} held-out examples", columns, rows, decimals=1)


@app.command("journeys")
def evaluate_journeys() -> None:
    """Score London's journey times against a timetable router, on destinations held out from calibration."""
    from purlieu_tools.evaluation.journeys import print_journey_report

    print_journey_report(Workspace.from_environment())


@app.command("linking")
def evaluate_linking() -> None:
    """Score entity linking by F1 and BDM (Nebhi)."""
    from purlieu_tools.evaluation.linking import print_linking_table

    print_linking_table(Workspace.from_environment())


@app.command("predictions")
def evaluate_imputation(
    city: Annotated[str | None, typer.Option("--city", envvar="PURLIEU_CITY", help="A built city.")] = None,
) -> None:
    """Cross-validate the product's predicted scores, and measure the coverage of their intervals."""
    from purlieu_tools.evaluation.imputation import print_imputation_report
    from purlieu_tools.replication.area_sample import AreaSample

    print_imputation_report(AreaSample.load(city))


@app.command("trends")
def evaluate_trends() -> None:
    """Score trend detection: recall of simulated bursts, and false positives on text with shuffled dates."""
    from purlieu_tools.evaluation.trends import print_trend_report

    print_trend_report(Workspace.from_environment())
