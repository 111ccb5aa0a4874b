from dataclasses import replace

import pytest


@pytest.fixture
def workspace(town, new_url):
    """The `town` workspace, once on each database backend."""
    return replace(town, database_url=new_url())
