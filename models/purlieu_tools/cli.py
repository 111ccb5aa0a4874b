"""The `purlieu lab` command group.

The main CLI imports this module, so each `commands` module imports its heavy dependencies inside its commands.
"""

import typer

from purlieu_tools.annotation.commands import app as annotation_app
from purlieu_tools.benchmarks.commands import app as benchmarks_app
from purlieu_tools.city_data.commands import app as city_data_app
from purlieu_tools.evaluation.commands import app as evaluation_app
from purlieu_tools.privacy.commands import app as privacy_app
from purlieu_tools.replication.commands import app as replication_app
from purlieu_tools.training.commands import app as training_app

app = typer.Typer(no_args_is_help=True, help="Training, the papers' tables and the benchmarks.")
app.add_typer(annotation_app)
app.add_typer(benchmarks_app)
app.add_typer(city_data_app)
app.add_typer(evaluation_app)
app.add_typer(privacy_app)
app.add_typer(replication_app)
app.add_typer(training_app)
