from collections import Counter, defaultdict

import pytest

from purlieu_knowledge.geography.city import City
from purlieu_knowledge.sources.catalog import load_documents, load_sources
from purlieu_knowledge.sources.downloads import Pin
from purlieu_knowledge.workspace import Workspace


@pytest.mark.parametrize("city_key", ["london", "washington-dc"])
def test_load_sources_pins_every_file_of_real_city(tmp_path, city_key):
    sources = load_sources(City.open(Workspace(tmp_path, city_key)))
    assert {type(file) for source in sources.values() for file in source.files} == {Pin}


def test_load_documents_applies_periods(tmp_path, mirror):
    workspace = Workspace(tmp_path, "london", mirror)
    role_counts_by_month = defaultdict(Counter)
    for document in load_documents(workspace, City.open(workspace), "reddit-threads"):
        role_counts_by_month[f"{document.date:%Y-%m}"][document.author_role] += 1
    assert "2022-08" not in role_counts_by_month
    for month, expected_role in (("2022-01", "resident"), ("2023-03", "visitor")):
        assert role_counts_by_month[month][expected_role] > 0.9 * role_counts_by_month[month].total()
