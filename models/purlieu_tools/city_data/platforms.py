"""Step-free access and the Night Tube for each line at each of London's stations, for platforms.csv."""

import pandas as pd
import shapefile

from purlieu_knowledge.geography.gazetteer import normalize_name
from purlieu_tools.city_data.files import GeoDatasets, load_curated_data

_ACCESS_BY_LABEL = {
    "Fully Accessible": "yes",
    "Partially Accessible": "partial",
    # This describes changing trains, and not the way in from the street.
    "Partially Accessible - Interchange Only": "no",
    "Not Accessible": "no",
}


def build_platforms(datasets: GeoDatasets, legs: pd.DataFrame) -> pd.DataFrame:
    """Return a row for each station and line in `legs` that TfL's list or curated/platforms.yml covers."""
    curated = load_curated_data("platforms")
    records = _read_tube_records(datasets, curated["renamed"])
    stops = legs.melt("line", ["from", "to"], value_name="station")[["station", "line"]].drop_duplicates()
    rows = []
    for station, line in sorted(stops.itertuples(index=False)):
        name = station.removesuffix(" station")
        if line in curated["step_free_lines"]:
            access, has_night_tube = "yes", False
        elif record := records.get((normalize_name(name), normalize_name(line.removesuffix(" line")))):
            access = _ACCESS_BY_LABEL.get(record["ACCESSIBIL"], "unknown")
            has_night_tube = record["NIGHT_TUBE"] == "Yes" and line in curated["night_lines"]
        else:
            continue
        corrections = curated["corrections"].get(line, {})
        if name in corrections.get("step_free", ()):
            access = "yes"
        elif name in corrections.get("not_step_free", ()):
            access = "no"
        has_night_tube |= name in corrections.get("night_tube", ())
        has_night_tube &= name not in corrections.get("no_night_tube", ())
        rows.append((station, line, access, "yes" if has_night_tube else "no"))
    return pd.DataFrame(rows, columns=["station", "line", "step_free", "night_tube"])


def _read_tube_records(datasets: GeoDatasets, renamed: dict[str, str]) -> dict[tuple[tuple[str, ...], ...], dict]:
    """Return TfL's records by normalised station name and line name."""
    with datasets.fetch_file("transport/underground_stations_2021.dbf").open("rb") as file:
        records = [record.as_dict() for record in shapefile.Reader(dbf=file).records()]
    return {
        (normalize_name(renamed.get(record["NAME"], record["NAME"].partition(" (")[0])), normalize_name(line)): record
        for record in records
        for line in record["LINES"].split(",")
    }
