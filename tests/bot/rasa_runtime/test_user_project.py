"""An installed user adds an intent, an action, a rule on a typed slot and a response, in PURLIEU_PROJECT."""

from pathlib import Path
from uuid import uuid4

import pytest

from purlieu.bot import Bot
from purlieu.rasa_runtime.project import Project
from purlieu_actions.context import set_knowledge_base
from purlieu_knowledge.errors import PurlieuError

RECIPE_DIRECTORY = Path(__file__).parents[2] / "contract/recipes"
DOMAIN = """
intents: [ask_position, book_viewing]
actions: [action_position]
responses:
  utter_greet: [{text: "Acme Lettings, {city}."}]
  utter_book: [{text: "Viewings up to {budget}."}]
  utter_ask_budget_first: [{text: Tell me your budget first., metadata: {kind: clarify}}]
"""
VIEWING_DATA = """
nlu:
  - intent: book_viewing
    examples: |
      - book a viewing
      - can I arrange a viewing
      - I'd like to book viewings
      - schedule a viewing please
      - set up a viewing for me
rules:
  - rule: Book within the budget
    condition: [{slot_was_set: [{budget: 1000}]}]
    steps: [{intent: book_viewing}, {action: utter_book}]
  - rule: Ask for a budget
    condition: [{slot_was_set: [{budget: null}]}]
    steps: [{intent: book_viewing}, {action: utter_ask_budget_first}]
"""


async def test_bot_uses_user_project(bot, marlowick_workspace, tmp_path, monkeypatch):
    for name in ("actions", "nlu_data"):
        (tmp_path / name).mkdir()
    (tmp_path / "domain.yml").write_text(DOMAIN)
    (tmp_path / "nlu_data/viewing.yml").write_text(VIEWING_DATA)
    (RECIPE_DIRECTORY / "position.yml").copy(tmp_path / "nlu_data/position.yml")
    (RECIPE_DIRECTORY / "position.py.txt").copy(tmp_path / "actions/position.py")
    monkeypatch.setenv("PURLIEU_PROJECT", str(tmp_path))
    messages = ["hello", "coordinates for Dunnerby please", "how quiet is Dunnerby?", "could I book a viewing?"]
    messages += ["Set the budget to £1,500", "could I book a viewing?"]

    user_bot, sender = await Bot.start(marlowick_workspace), uuid4().hex
    try:
        answers = [(await user_bot.reply(sender, message))[0] for message in messages]
    finally:
        user_bot.close()
        set_knowledge_base(bot.knowledge_base)

    assert [answer.kind for answer in answers] == [
        "smalltalk",
        "figures",
        "assess",
        "clarify",
        "recommend",
        "smalltalk",
    ]
    assert (answers[0].headline, answers[-1].headline) == ("Acme Lettings, Marlowick.", "Viewings up to 1500.")


def test_find_rejects_user_project_without_domain(tmp_path, monkeypatch):
    monkeypatch.setenv("PURLIEU_PROJECT", str(tmp_path))
    with pytest.raises(PurlieuError, match="PURLIEU_PROJECT"):
        Project.find()
