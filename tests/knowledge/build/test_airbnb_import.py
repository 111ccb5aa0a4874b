from dataclasses import replace

import pytest

from purlieu_knowledge.build.airbnb_import import add_airbnb_city
from purlieu_knowledge.build.runner import run_build
from purlieu_knowledge.errors import PurlieuError
from purlieu_knowledge.knowledge_base import KnowledgeBase


def test_add_airbnb_city_creates_city_from_listings(town, write_file, build_listings_file, read_disk_bytes):
    district = "Alto, Baixo/Rio, Vale"
    content = build_listings_file((district, "Alto", 10.02), (district, "Rio", 10.01), ("FOZ", "town", 9.98))
    path = write_file("listings.csv.gz", content)
    workspace = replace(town, city="porto-novo")
    add_airbnb_city(workspace, path)
    run_build(workspace)

    knowledge_base = KnowledgeBase.open(workspace)
    city = knowledge_base.city
    assert (city.name, city.currency) == ("Porto Novo", "€")
    assert {area.name: area.latitude for area in city.areas} == {"Alto": 10.02, "Baixo/Rio": 10.01, "Foz": 9.98}
    assert city.gazetteer.resolve_area("Vale").area.name == "Alto"
    [price] = knowledge_base.profiles["Foz"].indicators.values()
    assert (price.indicator_id, price.value, price.unit) == ("nightly_price", 1200, "€ a night")
    assert knowledge_base.get_verdict("Foz", "price").verdict == "unknown"
    assert knowledge_base.get_verdict("Foz", "quiet").positive_count == 4
    assert b"wilhelmina" not in read_disk_bytes(workspace)
    assert add_airbnb_city(workspace, path)[0].stored_count == 0


@pytest.mark.parametrize(
    "content", ["listing_id,comments\n1,Nice", "id,host_id,neighbourhood,latitude,longitude\n1,2,Alto,10,20"]
)
def test_add_airbnb_city_creates_nothing_from_wrong_file(town, write_file, content):
    with pytest.raises(PurlieuError, match=r"listings\.csv\.gz"):
        add_airbnb_city(replace(town, city="new"), write_file("a.csv", content))
    assert [directory.name for directory in town.user_cities_directory.iterdir()] == ["tinytown"]
