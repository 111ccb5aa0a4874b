"""The grades and results of the state schools around a point."""

import numpy as np
import pandas as pd
from scipy.spatial.distance import cdist

from purlieu_knowledge.sources.locations.uk_schools import read_state_schools
from purlieu_tools.city_data.files import GeoDatasets
from purlieu_tools.city_data.geometry import Boundaries, project_to_grid

_PRIMARY_RADIUS_METRES = 1000
_SECONDARY_RADIUS_METRES = 2000
_GRAMMAR_RADIUS_METRES = 5000
_MIN_SCHOOL_COUNT = 3
_GRADES = ("Outstanding", "Good", "Requires improvement", "Inadequate")


def compute_school_indicators(datasets: GeoDatasets, boundaries: Boundaries, coordinates: np.ndarray) -> pd.DataFrame:
    """Return a row for each of `coordinates`, from the schools on its own river bank.

    Each indicator covers the schools within a radius, or the nearest `_MIN_SCHOOL_COUNT` if that is more, so no value
    is missing. Selective schools are only counted, because living nearby gives no admission to them.
    """
    schools = read_state_schools(
        datasets.fetch_file("amenities/points_2026.parquet"), datasets.fetch_file("schools/schools_2026.json")
    )
    school_coordinates = project_to_grid(schools["latitude"], schools["longitude"])
    is_same_bank = boundaries.is_south_of_river(coordinates)[:, None] == boundaries.is_south_of_river(
        school_coordinates
    )
    distances = np.where(is_same_bank, cdist(coordinates, school_coordinates), np.inf)

    def select_nearby(is_eligible: pd.Series, radius_metres: int) -> np.ndarray:
        eligible_distances = np.where(is_eligible, distances, np.inf)
        min_radii = np.partition(eligible_distances, _MIN_SCHOOL_COUNT - 1, axis=1)[:, [_MIN_SCHOOL_COUNT - 1]]
        return eligible_distances <= np.maximum(radius_metres, min_radii)

    grades = schools["grade"].fillna(schools["partial_grade"])
    is_outstanding = (grades == "Outstanding").to_numpy()
    is_good_or_better = grades.isin(_GRADES[:2]).to_numpy()
    is_primary = schools["category"] == "primary_school"
    is_comprehensive = (schools["category"] == "secondary_school") & ~schools["is_selective"]
    primaries = select_nearby(is_primary & grades.isin(_GRADES), _PRIMARY_RADIUS_METRES)
    secondaries = select_nearby(is_comprehensive & schools["attainment_8"].notna(), _SECONDARY_RADIUS_METRES)
    columns = {
        "primaries": primaries.sum(axis=1),
        "primaries_good": (primaries & is_good_or_better).sum(axis=1),
        "primaries_outstanding": (primaries & is_outstanding).sum(axis=1),
        "secondaries": secondaries.sum(axis=1),
        "secondaries_outstanding": (secondaries & is_outstanding).sum(axis=1),
        "attainment_8": secondaries @ schools["attainment_8"].fillna(0).to_numpy() / secondaries.sum(axis=1),
        "grammar_schools": ((distances <= _GRAMMAR_RADIUS_METRES) & schools["is_selective"].to_numpy()).sum(axis=1),
    }
    return pd.DataFrame(columns)
