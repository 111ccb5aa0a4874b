"""Census small areas (LSOAs), and the weights that aggregate them to named areas and boroughs."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd
from scipy.spatial.distance import cdist

from purlieu_tools.city_data.files import GeoDatasets
from purlieu_tools.city_data.geometry import format_borough_name, project_to_grid

MAX_LSOAS_PER_AREA = 10
MAX_LSOA_DISTANCE_METRES = 1000
_LONDON_BOROUGH_CODE_PREFIX = "E09"


def compute_nearest_weights(distances_metres: np.ndarray) -> np.ndarray:
    """Give weight 1 to each row's 10 nearest columns within 1 km (Saeidi 2017), and always to its nearest column."""
    nearest_columns = np.argsort(distances_metres, axis=1, kind="stable")[:, :MAX_LSOAS_PER_AREA]
    is_selected = np.take_along_axis(distances_metres, nearest_columns, axis=1) <= MAX_LSOA_DISTANCE_METRES
    is_selected[:, 0] = True
    weights = np.zeros(distances_metres.shape)
    np.put_along_axis(weights, nearest_columns, is_selected, axis=1)
    return weights


def compute_weighted_means(weights: pd.DataFrame, values: pd.DataFrame) -> pd.DataFrame:
    """Average `values` (LSOAs by indicators) with `weights` (places by LSOAs), ignoring missing values."""
    values = values.reindex(weights.columns)
    return (weights @ values.fillna(0)) / (weights @ values.notna().astype(float))


@dataclass(frozen=True)
class Lsoas:
    """London's LSOAs in one census. The 2011 and 2021 sets share codes but not boundaries, so never join them.

    Attributes:
        boroughs: The borough's short name, by LSOA code.
        residents: The population, by LSOA code.
        coordinates: The centroids on the National Grid, in the same order.
    """

    boroughs: pd.Series
    residents: pd.Series
    coordinates: np.ndarray

    @classmethod
    def load_2021(cls, datasets: GeoDatasets) -> Self:
        england = datasets.read_csv("lsoa/imd_2025.csv", index_col=0)
        london = england[england.iloc[:, 1].str.startswith(_LONDON_BOROUGH_CODE_PREFIX)]
        residents = datasets.read_csv("census2021/age_bands.csv", index_col="geography code")["Age: Total"]
        return cls._join_centroids(datasets, boroughs=london.iloc[:, 2], residents=residents)

    @classmethod
    def load_2011(cls, datasets: GeoDatasets) -> Self:
        boroughs = datasets.read_csv("lsoa/imd_2019_london.csv", index_col=0)["Local Authority District name (2019)"]
        atlas = datasets.read_csv("lsoa/atlas_2011_subset.csv", index_col=0)
        return cls._join_centroids(datasets, boroughs, residents=atlas["2011 Census Population;Age Structure;All Ages"])

    @classmethod
    def _join_centroids(cls, datasets: GeoDatasets, boroughs: pd.Series, residents: pd.Series) -> Self:
        centroids = datasets.read_csv("lsoa/centroids_2011_2021.csv", index_col="LSOACD").loc[boroughs.index]
        return cls(boroughs, residents[boroughs.index], project_to_grid(centroids["latitude"], centroids["longitude"]))

    @property
    def codes(self) -> pd.Index:
        return self.boroughs.index

    def compute_point_weights(self, coordinates: np.ndarray, mask: np.ndarray | bool = True) -> pd.DataFrame:
        """Return a row of weights for each point. `mask`, with shape (points, LSOAs), marks the eligible LSOAs."""
        distances = np.where(mask, cdist(coordinates, self.coordinates), np.inf)
        return pd.DataFrame(compute_nearest_weights(distances), columns=self.codes)

    def compute_borough_weights(self) -> pd.DataFrame:
        """Return a row of weights for each borough: the population of each LSOA inside it, and 0 elsewhere."""
        membership = pd.get_dummies(self.boroughs.map(format_borough_name), dtype=float)
        return membership.mul(self.residents, axis=0).T
