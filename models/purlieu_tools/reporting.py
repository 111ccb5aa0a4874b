"""Print result tables and progress logs."""

import logging
from collections.abc import Iterable, Sequence

from rich import box
from rich.console import Console
from rich.table import Table

MAX_TABLE_WIDTH = 200


def print_table(title: str, columns: Sequence[str], rows: Iterable[Sequence[object]], decimals: int = 2) -> None:
    """Print `rows` as a Markdown table, with floats rounded to `decimals` and None as a dash."""
    table = Table(*columns, box=box.MARKDOWN)
    for row in rows:
        table.add_row(*(_format_cell(value, decimals) for value in row))
    console = Console(width=MAX_TABLE_WIDTH, markup=False, highlight=False)
    console.print(title)
    console.print(table)


def enable_progress_logging() -> None:
    """Write this package's INFO messages to standard error."""
    logging.basicConfig(format="%(message)s")
    logging.getLogger("purlieu_tools").setLevel(logging.INFO)


def _format_cell(value: object, decimals: int) -> str:
    if value is None:
        return "-"
    return f"{value:.{decimals}f}" if isinstance(value, float) else str(value)
