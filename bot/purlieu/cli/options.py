"""Options that several commands share."""

from typing import Annotated

import typer

CityOption = Annotated[
    str | None, typer.Option("--city", envvar="PURLIEU_CITY", help="City key, such as london or washington-dc.")
]
