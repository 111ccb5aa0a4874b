import numpy as np
import pandas as pd
import pytest
import shapely
from hypothesis import given
from hypothesis import strategies as st

from purlieu_tools.city_data.areas import load_wikipedia_areas, parse_grid_reference
from purlieu_tools.city_data.census import load_2011_indicators, load_2021_indicators
from purlieu_tools.city_data.crime import CrimeRecords
from purlieu_tools.city_data.lsoas import Lsoas, compute_nearest_weights, compute_weighted_means


@given(st.lists(st.integers(0, 3000), min_size=1, max_size=40))
def test_compute_nearest_weights_selects_ten_within_1_km_or_nearest(distances_metres):
    [weights] = compute_nearest_weights(np.array([distances_metres]))
    expected = [distance for distance in sorted(distances_metres)[:10] if distance <= 1000] or [min(distances_metres)]
    assert sorted(np.array(distances_metres)[weights == 1]) == expected


def test_compute_weighted_means_skips_missing_values():
    weights = pd.DataFrame([[1, 1, 1], [0, 1, 0]], columns=["a", "b", "c"])
    means = compute_weighted_means(weights, pd.DataFrame({"price": {"a": 10, "c": 30}}))["price"]
    assert means[0] == 20
    assert np.isnan(means[1])


def test_load_2021_matches_census_totals(lsoas_2021):
    assert (len(lsoas_2021.codes), lsoas_2021.residents.sum()) == (4994, 8_799_631)


def test_compute_point_weights_reproduces_independently_computed_values(geo_datasets, lsoas_2021):
    references = load_wikipedia_areas(geo_datasets)["reference"][["Camden Town", "Brixton", "Richmond", "Peckham"]]
    coordinates = shapely.get_coordinates(references.map(parse_grid_reference))
    lsoas_2011 = Lsoas.load_2011(geo_datasets)
    crime_rates = CrimeRecords(geo_datasets, lsoas_2021).compute_annual_rates()
    values_2021 = load_2021_indicators(geo_datasets, lsoas_2021).join(crime_rates)
    values_2011 = load_2011_indicators(geo_datasets, lsoas_2011)

    means = compute_weighted_means(lsoas_2021.compute_point_weights(coordinates), values_2021)
    means = means.join(compute_weighted_means(lsoas_2011.compute_point_weights(coordinates), values_2011))

    expected = {
        "deprivation_decile": [3.3, 3.0, 8.0, 3.0],
        "deprivation": [24.5, 35.7, 9.0, 33.5],
        "crime_rate": [106.6, 213.1, 83.1, 161.7],
        "transport_access": [21.3, 23.9, 13.2, 23.5],
        "no2": [28.8, 24.7, 21.8, 24.7],
    }
    for indicator_id, expected_values in expected.items():
        assert list(means[indicator_id]) == pytest.approx(expected_values, abs=0.06), indicator_id
    assert list(means["price_local"]) == pytest.approx([1_096_465, 539_018, 1_123_526, 571_553], abs=1)
