"""The `purlieu` command. Each subcommand imports its dependencies lazily, so that `--help` is fast."""

import os
import sys
from pathlib import Path
from typing import Annotated

import typer

from purlieu.cli import analyse, chat, data, export
from purlieu_knowledge.errors import PurlieuError
from purlieu_tools.cli import app as lab_app

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
for module in (chat, analyse, data, export):
    app.add_typer(module.app)
app.add_typer(lab_app, name="lab")


@app.callback(help="What a neighbourhood is like, from official figures and real quotes.")
def apply_global_options(
    home: Annotated[Path | None, typer.Option("--home", envvar="PURLIEU_HOME", help="Directory for all state.")] = None,
    mirror: Annotated[
        Path | None,
        typer.Option(
            "--mirror", envvar="PURLIEU_MIRROR", help="Directory to search for source files before downloading."
        ),
    ] = None,
    database_url: Annotated[
        str | None,
        typer.Option("--database-url", envvar="PURLIEU_DATABASE_URL", help="URL of a PostgreSQL or SQLite database."),
    ] = None,
) -> None:
    """Copy the global options to the environment, so that subprocesses inherit them."""
    variables = {"PURLIEU_HOME": home, "PURLIEU_MIRROR": mirror, "PURLIEU_DATABASE_URL": database_url}
    for name, value in variables.items():
        if value:
            os.environ[name] = str(value)


def main() -> None:
    """Run the command, printing user errors without a traceback."""
    try:
        app()
    except (PurlieuError, OSError) as error:
        sys.exit(str(error))
