from itertools import pairwise

import pytest

from purlieu_knowledge.geography.city import BUNDLED_CITIES_DIRECTORY, City

LONDON = City(BUNDLED_CITIES_DIRECTORY / "london")
INDICATOR_VALUES = LONDON.indicator_values


def find_areas_without(indicator_id):
    return {area.name for area in LONDON.areas if indicator_id not in INDICATOR_VALUES[area.name]}


@pytest.mark.parametrize(
    "indicator_id",
    [
        "rent_room",
        "rent_1",
        "rent_2",
        "price_all",
        "transport_access",
        "deprivation",
        "primaries",
        "attainment_8",
        "noise",
    ],
)
def test_london_search_indicators_cover_every_area_and_borough(indicator_id):
    assert all(values[indicator_id].value > 0 for values in INDICATOR_VALUES.values())


@pytest.mark.parametrize("indicator_id", ["restaurants", "shops", "pubs", "park_share", "diversity", "children"])
def test_london_other_indicators_cover_90_percent_of_areas(indicator_id):
    assert len(find_areas_without(indicator_id)) < len(LONDON.areas) / 10


def test_london_estimated_rents_increase_with_bedroom_count():
    for name, values in INDICATOR_VALUES.items():
        rent_ids = ("rent_studio", "rent_1", "rent_2", "rent_3", "rent_4")
        for smaller, larger in pairwise(values[rent_id] for rent_id in rent_ids if rent_id in values):
            assert smaller.value < larger.value or not (smaller.is_estimate or larger.is_estimate), name


@pytest.mark.parametrize(
    ("area", "district", "price", "one_bedroom_rent"),
    [("Brixton", "SW2", 505_000, 1650), ("Peckham", "SE15", 510_000, 1575)],
)
def test_london_prices_and_rents_are_published_district_medians(area, district, price, one_bedroom_rent):
    sale, rent = INDICATOR_VALUES[area]["price_all"], INDICATOR_VALUES[area]["rent_1"]
    assert (sale.value, sale.scope, sale.is_estimate) == (price, district, False)
    assert (rent.value, rent.scope, rent.is_estimate) == (one_bedroom_rent, district, False)


@pytest.mark.parametrize(
    ("area", "indicator_id", "expected_value"),
    [("Wandsworth", "council_tax_d", 1028), ("Brixton", "broadband", 93)],
)
def test_london_household_indicators_match_published_values(area, indicator_id, expected_value):
    assert INDICATOR_VALUES[area][indicator_id].value == expected_value


def test_london_rent_uses_wider_scope_for_small_sample():
    assert INDICATOR_VALUES["Mayfair"]["rent_1"].scope == "W1"
    assert INDICATOR_VALUES["Mayfair"]["rent_1"].is_estimate
    assert INDICATOR_VALUES["Harefield"]["rent_1"].scope == "Hillingdon (borough)"


def test_london_crime_is_missing_outside_met_police_area():
    assert find_areas_without("crime_rate") == {
        area.name for area in LONDON.areas if area.borough == "City of London (borough)"
    }
    assert "crime_rate" not in INDICATOR_VALUES["City of London (borough)"]
    assert LONDON.get_series("Barbican", "crime_monthly") is None


def test_london_adjusted_crime_discounts_visitors():
    raw, adjusted = INDICATOR_VALUES["Soho"]["crime_rate"], INDICATOR_VALUES["Soho"]["crime_adjusted"]
    assert raw.value > 20 * raw.median
    assert adjusted.median < adjusted.value < 2 * adjusted.median
    assert INDICATOR_VALUES["Richmond"]["crime_adjusted"].rank < 0.2


def test_london_coverage_gaps_are_missing_values():
    assert {"Downe", "Chingford"} <= find_areas_without("park_share")
    assert INDICATOR_VALUES["Peckham"]["primaries"].value > 5


def test_london_borough_populations_sum_to_census_total():
    assert (
        sum(values["population_total"].value for values in INDICATOR_VALUES.values() if "population_total" in values)
        == 8_799_631
    )


@pytest.mark.parametrize(
    ("indicator_id", "area"),
    [("community_jewish", "Golders Green"), ("community_sikh", "Southall"), ("community_bangladeshi", "Whitechapel")],
)
def test_london_community_shares_rank_known_areas_highest(indicator_id, area):
    assert INDICATOR_VALUES[area][indicator_id].rank > 0.97


def test_london_monthly_crime_sums_to_annual_rate():
    months = LONDON.get_series("Peckham", "crime_monthly").points
    assert (len(months), months[0][0], months[-1][0]) == (24, "2024-03", "2026-02")
    assert sum(rate for _, rate in months[-12:]) == pytest.approx(
        INDICATOR_VALUES["Peckham"]["crime_rate"].value, abs=1
    )


def test_london_rent_series_has_borough_scope():
    series = LONDON.get_series("Brixton", "rent_monthly")
    assert (series.scope, series.points[-1]) == ("Lambeth (borough)", ("2025-09", 2454))


def test_london_park_share_is_measured_from_homes():
    assert all(
        INDICATOR_VALUES[area]["park_share"].rank > 0.7 for area in ("Putney", "Balham", "Tooting Bec", "Clapham")
    )
    assert all(INDICATOR_VALUES[area]["park_share"].rank < 0.2 for area in ("City of London", "Wapping"))
