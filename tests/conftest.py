"""Fixtures that all test packages share: the cities, their knowledge bases and the bot."""

import os
from pathlib import Path

import pytest
from hypothesis import settings

from purlieu_knowledge.workspace import Workspace

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")

MIRROR_DIRECTORY = os.environ.get("PURLIEU_MIRROR")
# Isolate the tests from the developer's environment variables.
for name in [name for name in os.environ if name.startswith(("PURLIEU_", "SLACK_")) and name != "PURLIEU_ENCODER"]:
    del os.environ[name]


@pytest.fixture(scope="session")
def mirror():
    """The directory of external data sets. A test that uses it is skipped if PURLIEU_MIRROR is unset."""
    if not MIRROR_DIRECTORY:
        pytest.skip("PURLIEU_MIRROR is not set")
    return Path(MIRROR_DIRECTORY).resolve()


@pytest.fixture(scope="session")
def home(tmp_path_factory, pytestconfig):
    """A PURLIEU_HOME whose Rasa models persist between runs. They are keyed by a hash of their inputs."""
    home_directory = tmp_path_factory.mktemp("home")
    (home_directory / "rasa").symlink_to(pytestconfig.cache.mkdir("rasa"))
    return home_directory


@pytest.fixture(scope="session")
def marlowick_workspace(home):
    """The fictional city, built by the real pipeline. Tests share it, so its store is read-only."""
    from purlieu_knowledge.build.runner import run_build

    workspace = Workspace(home, "marlowick")
    run_build(workspace)
    return workspace


@pytest.fixture(scope="session")
def marlowick(marlowick_workspace):
    from purlieu_knowledge.knowledge_base import KnowledgeBase

    return KnowledgeBase.open(marlowick_workspace)


@pytest.fixture(scope="session")
def london_workspace(home):
    """London, with its indicators and no documents."""
    return Workspace(home, "london")


@pytest.fixture(scope="session")
def london(london_workspace):
    from purlieu_knowledge.knowledge_base import KnowledgeBase

    return KnowledgeBase.open(london_workspace)


@pytest.fixture(scope="session")
def bot(marlowick_workspace):
    """The bot for Marlowick. Rasa is slow to start, so tests share it and use distinct conversation ids."""
    import asyncio

    from purlieu.bot import Bot

    bot = asyncio.run(Bot.start(marlowick_workspace))
    yield bot
    bot.close()


@pytest.fixture
def london_bot(bot, london):
    """A bot for London that reuses the shared Rasa model for the duration of one test."""
    from purlieu.bot import Bot
    from purlieu_actions.context import set_knowledge_base

    set_knowledge_base(london)
    yield Bot(london, bot.turn_runner, bot.conversation_store)
    set_knowledge_base(bot.knowledge_base)
