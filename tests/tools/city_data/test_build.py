import shutil

import pandas as pd

from purlieu_knowledge.geography.city import BUNDLED_CITIES_DIRECTORY
from purlieu_tools.city_data.build import derive_london


def read_places_without_popularity(city_directory):
    """Popularity depends on the source parsers, which may change without making places.csv stale."""
    return pd.read_csv(city_directory / "places.csv").drop(columns="popularity")


def test_derive_london_reproduces_bundled_files(geo_datasets, tmp_path):
    bundled_directory = BUNDLED_CITIES_DIRECTORY / "london"
    output_directory = tmp_path / "london"
    shutil.copytree(bundled_directory, output_directory, ignore=shutil.ignore_patterns("*.csv", "*.json"))

    derive_london(geo_datasets.workspace, output_directory)

    for name in (
        "figures.csv",
        "network.csv",
        "platforms.csv",
        "homes.csv",
        "series/crime_monthly.csv",
        "series/rent_monthly.csv",
    ):
        expected_lines = (bundled_directory / name).read_text().splitlines()
        assert (output_directory / name).read_text().splitlines() == expected_lines, name
    pd.testing.assert_frame_equal(
        read_places_without_popularity(output_directory), read_places_without_popularity(bundled_directory)
    )
