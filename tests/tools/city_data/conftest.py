import pytest

from purlieu_knowledge.workspace import Workspace
from purlieu_tools.city_data.files import GeoDatasets
from purlieu_tools.city_data.lsoas import Lsoas


@pytest.fixture(scope="session")
def geo_datasets(mirror, tmp_path_factory):
    return GeoDatasets(Workspace(tmp_path_factory.mktemp("city_data"), mirror=mirror))


@pytest.fixture(scope="session")
def lsoas_2021(geo_datasets):
    return Lsoas.load_2021(geo_datasets)
