import sys
from pathlib import Path

import pytest

from purlieu.bot import Bot
from purlieu.conversation_store import ConversationStore
from purlieu.rasa_runtime.project import Project
from purlieu_knowledge.workspace import Workspace


@pytest.fixture(scope="session")
def toy_project():
    """A minimal Rasa project with a form, an action that raises and an action that blocks."""
    directory = Path(__file__).with_name("toy")
    sys.path.append(str(directory))
    return Project(directory)


@pytest.fixture(scope="session")
def toy_home(tmp_path_factory):
    return tmp_path_factory.mktemp("toy")


@pytest.fixture
def create_toy_bot(toy_project, toy_home):
    from purlieu.rasa_runtime.turn_runner import TurnRunner

    bots = []

    def create_toy_bot(**runner_options):
        store = ConversationStore(Workspace(toy_home, "toy"), ttl_seconds=3600, capacity=1000)
        turn_runner = TurnRunner(toy_project, toy_home, store, actions_package="toy_actions", **runner_options)
        bots.append(Bot(knowledge_base=None, turn_runner=turn_runner, conversation_store=store))
        return bots[-1]

    yield create_toy_bot
    for bot in bots:
        bot.close()


@pytest.fixture
def toy_bot(create_toy_bot):
    return create_toy_bot()


@pytest.fixture
def toy_actions(toy_bot):
    """The actions module, with its events reset. Any blocked action is released after the test."""
    import toy_actions

    toy_actions.block_started.clear()
    toy_actions.block_released.clear()
    yield toy_actions
    toy_actions.block_released.set()
