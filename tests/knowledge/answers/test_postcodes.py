import numpy as np
import pandas as pd
import pytest

from purlieu_knowledge.answers import answer_query
from purlieu_knowledge.values.queries import Commute, Query, SearchConstraints


def ask_about_postcode(knowledge_base, kind, postcode, **fields):
    return answer_query(knowledge_base, Query(kind, (postcode.split()[0],), postcode=postcode, **fields))


def compute_grid_metres(points, origin):
    return np.hypot(points.easting - origin.easting, points.northing - origin.northing)


@pytest.mark.parametrize("kind", ["overview", "assess", "figures", "evidence", "trends", "similar", "nearby"])
def test_answer_query_resolves_area_from_postcode_position(marlowick, kind):
    # The district MW3 resolves to Elvermere.
    answer = ask_about_postcode(marlowick, kind, "MW3 3AB", aspects=("safety",))
    assert (answer.areas, answer.location.name) == (("Dunnerby",), "MW3 3AB")


def test_answer_query_uses_district_without_postcode_table(london):
    answer = ask_about_postcode(london, "overview", "SE15 4ST")
    assert (answer.areas, answer.location) == (("Peckham",), None)
    assert "SE15" in answer.notes[0]


def test_answer_query_reports_postcode_outside_city(london):
    assert answer_query(london, Query("nearby", postcode="M1 1AE")).kind == "unknown_place"


def test_figures_give_flood_zone_of_postcode(london_with_locations):
    answer = ask_about_postcode(london_with_locations, "figures", "SE1 7PB", text="does it flood?")
    assert "zone 3" in answer.headline


def test_answers_agree_with_published_files_for_random_postcodes(london_with_locations, mirror):
    postcodes = pd.read_parquet(mirror / "geo/postcodes/postcodes_2026.parquet").set_index("postcode")
    surgeries = pd.read_parquet(mirror / "geo/amenities/points_2026.parquet").query("type == 'gp'")
    sales = pd.read_parquet(mirror / "geo/housing/sales_2025.parquet").query("propertytype == 'F'")
    sales = sales.join(postcodes[["easting", "northing"]], on="postcode")
    council_tax = pd.read_parquet(mirror / "geo/housing/ward_profile_2026.parquet").set_index("ward_code")
    for postcode, row in postcodes.sample(40, random_state=0).iterrows():
        query = Query("nearby", postcode=postcode, categories=("gp",))
        answer = answer_query(london_with_locations, query)
        assert (answer.location.latitude, answer.location.longitude) == (row.lat, row.lon)
        assert answer.places[0].metres == pytest.approx(compute_grid_metres(surgeries, row).min(), rel=0.01, abs=5)

        answer = answer_query(london_with_locations, Query("figures", postcode=postcode, topic="council tax"))
        assert answer.sections[0].lines[0].indicator.value == round(council_tax.council_tax_band_d[row.ward_code])

        prices = sales.price[compute_grid_metres(sales, row) <= 1000]
        query = Query("listing", constraints=SearchConstraints(home="flat"), postcode=postcode, asking_amount=400_000)
        if len(prices) > 25:
            assert answer_query(london_with_locations, query).listing.typical == pytest.approx(
                prices.median(), rel=0.04
            )


def test_assess_times_commute_from_postcode(marlowick):
    constraints = SearchConstraints(commute=(Commute("Tarnmouth station"),))
    assert ask_about_postcode(marlowick, "assess", "MW3 3AB", constraints=constraints).headline.startswith("MW3 3AB to")
