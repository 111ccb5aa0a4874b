"""`purlieu lab` commands that replicate the tables of the thesis and the papers."""

from pathlib import Path
from typing import Annotated

import typer

from purlieu_knowledge.workspace import Workspace

app = typer.Typer()

CityOption = Annotated[str | None, typer.Option("--city", envvar="PURLIEU_CITY", help="A built city.")]


@app.command("attributes")
def replicate_attribute_prediction(
    city: CityOption = None,
    all_indicators: Annotated[
        bool, typer.Option("--every-measure/--no-every-measure", help="Predict all the city's measures, by one method.")
    ] = False,
) -> None:
    """Thesis chapter 3: predict official figures from text and position."""
    from purlieu_tools.replication.area_attributes import print_all_indicators_report, print_attribute_report
    from purlieu_tools.replication.area_sample import AreaSample

    sample = AreaSample.load(city)
    if all_indicators:
        print_all_indicators_report(sample)
    else:
        print_attribute_report(sample)


@app.command("aspects")
def replicate_aspect_prediction(city: CityOption = None) -> None:
    """Thesis chapter 4: predict perceived aspects from labelled areas or labelled words."""
    from purlieu_tools.replication.area_aspects import print_aspect_report
    from purlieu_tools.replication.area_sample import AreaSample

    print_aspect_report(AreaSample.load(city))


@app.command("transfer")
def replicate_city_transfer() -> None:
    """Thesis appendix A.4: train in London and test in Washington DC, and the reverse."""
    from purlieu_tools.replication.area_sample import AreaSample
    from purlieu_tools.replication.area_transfer import print_transfer_report

    print_transfer_report(AreaSample.load("london"), AreaSample.load("washington-dc"))


@app.command("thesis")
def replicate_sentiment_tables(
    include_baselines: Annotated[
        bool, typer.Option("--baselines/--no-baselines", help="Without them, only Purlieu's model is scored.")
    ] = True,
    cache_directory: Annotated[
        Path, typer.Option("--work", help="The directory of cached results. Delete it to retrain.")
    ] = Path("results/thesis"),
) -> None:
    """Thesis chapter 6: score the sentiment baselines and Purlieu's model. The baselines need torch."""
    from purlieu_models.sentiment.model import sentiment_model
    from purlieu_tools.replication.sentiment_evaluation import EvaluationSuite
    from purlieu_tools.replication.sentiment_report import print_sentiment_report
    from purlieu_tools.reporting import enable_progress_logging

    enable_progress_logging()
    workspace = Workspace.from_environment()
    suite = EvaluationSuite.load(workspace)
    baselines, augmented_baselines = {}, {}
    if include_baselines:
        from purlieu_tools.replication.sentiment_baselines import BaselineRunner

        runner = BaselineRunner(workspace, suite, cache_directory)
        baselines, augmented_baselines = runner.run_baselines(), runner.run_augmented_baselines()
    print_sentiment_report(suite, baselines, augmented_baselines, suite.run_model(sentiment_model()))


@app.command("cascade")
def replicate_cascade() -> None:
    """Compare a cascade with a flat classifier, with the rejection curve (Agarwal)."""
    from purlieu_tools.replication.tweet_cascade import print_cascade_tables

    print_cascade_tables(Workspace.from_environment())


@app.command("entity-filter")
def replicate_entity_filter() -> None:
    """Score the CRF entity filter (Vu et al.)."""
    from purlieu_tools.replication.entity_filter import print_entity_filter_table

    print_entity_filter_table(Workspace.from_environment())


@app.command("normaliser")
def replicate_normalization() -> None:
    """Score the normaliser on words, emoticons and sentiment (Vu et al.)."""
    from purlieu_tools.replication.normalizer import print_normalizer_tables

    print_normalizer_tables(Workspace.from_environment())


@app.command("prices")
def replicate_price_forecasts() -> None:
    """Test whether sentiment leads prices (Vu et al.), on two shares and London's boroughs. Build London first."""
    from purlieu_tools.replication.price_forecasts import print_price_report

    print_price_report(Workspace.from_environment("london"))
