"""The `purlieu lab` commands that write the bundled cities' files."""

import typer

app = typer.Typer()


@app.command("derive-cities")
def derive_cities() -> None:
    """Rewrite the bundled cities' places, indicators, transport network and outlines from the pinned datasets."""
    from purlieu_knowledge.geography.city import BUNDLED_CITIES_DIRECTORY
    from purlieu_knowledge.workspace import Workspace
    from purlieu_tools.city_data.build import derive_london, derive_washington

    for city_key, derive_city in (("london", derive_london), ("washington-dc", derive_washington)):
        output_directory = BUNDLED_CITIES_DIRECTORY / city_key
        derive_city(Workspace.from_environment(city_key), output_directory)
        typer.echo(f"Wrote {output_directory}")


@app.command("fit-journeys")
def fit_journeys() -> None:
    """Fit London's travel.yml to a timetable router's times. Run derive-cities afterwards to update the figures."""
    from purlieu_knowledge.geography.city import BUNDLED_CITIES_DIRECTORY, City
    from purlieu_knowledge.workspace import Workspace
    from purlieu_tools.city_data.files import GeoDatasets
    from purlieu_tools.city_data.timetable import load_timetable_cells
    from purlieu_tools.city_data.travel_rates import fit_travel_rates, write_travel_rates

    city = City(BUNDLED_CITIES_DIRECTORY / "london")
    cells = load_timetable_cells(GeoDatasets(Workspace.from_environment("london")), city)
    write_travel_rates(city.directory, fit_travel_rates(city, cells))
    typer.echo(f"Wrote {city.directory / 'travel.yml'}")
