import pytest

from .support import build_environment, find_free_port, run_purlieu, start_server


@pytest.fixture(scope="session")
def create_contract_home(tmp_path_factory, pytestconfig):
    """Return a factory of PURLIEU_HOME directories that share one cache of trained Rasa models.

    The product keys each model by a hash of its inputs, so the cache persists between runs unless pytest's is disabled.
    """
    create_directory = pytestconfig.cache.mkdir if hasattr(pytestconfig, "cache") else tmp_path_factory.mktemp
    model_cache = create_directory("contract-rasa")

    def create_home():
        home = tmp_path_factory.mktemp("contract-home")
        (home / "rasa").symlink_to(model_cache)
        return home

    return create_home


@pytest.fixture(scope="session")
def contract_environment(create_contract_home):
    """The environment of a newly built Marlowick. Tests share it, so none may change its store."""
    environment = build_environment(create_contract_home())
    run_purlieu(environment, "build", "marlowick", "--workers", 1)
    return environment


@pytest.fixture(scope="session")
def contract_client(contract_environment):
    port = find_free_port()
    environment = contract_environment | {
        "PURLIEU_CITY": "overridden-by-the-flag",
        "PURLIEU_HOST": "127.0.0.1",
        "PURLIEU_PORT": str(port),
        "PURLIEU_RATE_LIMIT": "40/day",
        "PURLIEU_TRUSTED_PROXIES": "127.0.0.1",
        "PURLIEU_ALLOWED_ORIGINS": "https://example.org,https://example.net",
    }
    with start_server(environment, port, "--city", "marlowick") as client:
        yield client
