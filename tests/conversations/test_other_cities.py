"""One trained Rasa model serves any city and any custom aspects."""

import json
import shutil
from contextlib import contextmanager
from uuid import uuid4

from purlieu.bot import Bot
from purlieu_actions.context import set_knowledge_base
from purlieu_knowledge.build.runner import run_build
from purlieu_knowledge.knowledge_base import KnowledgeBase
from purlieu_knowledge.workspace import Workspace

WASHINGTON_MESSAGES = [
    "hello",
    "what can you do?",
    "Help me choose",
    "1 bedroom for $2,400 a month, quiet, 30 minutes to Dupont Circle, in the north, zone 2",
    "Why?",
    "Is Georgetown safe and cheap?",
    "How is the transport?",
    "Tell me about Adams Morgan",
    "Compare Georgetown and Petworth",
    "Areas like Georgetown",
    "Figures for Petworth",
    "Quotes about Petworth",
    "How has Petworth changed?",
    "Is Peckham safe?",
    "somewhere with no immigrants",
    "will it rain?",
]
LONDON_TERMS = ("London", "£", "TfL", "Ofsted", "Met Police", "tube")


@contextmanager
def switch_workspace(bot, workspace):
    """Yield a bot that shares the Rasa model of `bot`, but uses the knowledge base of `workspace`."""
    knowledge_base = KnowledgeBase.open(workspace)
    set_knowledge_base(knowledge_base)
    try:
        yield Bot(knowledge_base, bot.turn_runner, bot.conversation_store)
    finally:
        set_knowledge_base(bot.knowledge_base)


async def test_reply_contains_no_london_terms_in_washington(bot, home):
    sender = uuid4().hex
    with switch_workspace(bot, Workspace(home, "washington-dc")) as washington_bot:
        answers = [answer for message in WASHINGTON_MESSAGES for answer in await washington_bot.reply(sender, message)]
    assert {"recommend", "assess", "overview", "compare", "unknown_place"} <= {answer.kind for answer in answers}
    serialized_answers = json.dumps([answer.to_dict() for answer in answers], ensure_ascii=False)
    assert [term for term in LONDON_TERMS if term in serialized_answers] == []


async def test_reply_recognises_custom_aspect_after_rebuild(bot, marlowick_workspace, tmp_path):
    workspace = Workspace(tmp_path, "marlowick")
    shutil.copytree(marlowick_workspace.home / "state" / "marlowick", tmp_path / "state" / "marlowick")
    with switch_workspace(bot, workspace) as custom_bot:
        [initial_answer] = await custom_bot.reply(uuid4().hex, "Best areas for boating")
        (tmp_path / "aspects.yml").write_text("boating: boats, marina, harbour, river")
        run_build(workspace)
        custom_bot.knowledge_base.refresh()
        [search_answer] = await custom_bot.reply(uuid4().hex, "Best areas for boating")
        [area_answer] = await custom_bot.reply(uuid4().hex, "Is there a marina in Tarnmouth?")
    assert "boating" not in initial_answer.aspects
    assert (search_answer.kind, search_answer.aspects) == ("recommend", ("boating",))
    assert (area_answer.kind, area_answer.aspects) == ("assess", ("boating",))
