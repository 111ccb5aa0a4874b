"""The recipes of docs/bot.md and docs/model.md, from the verbatim copies in recipes/."""

import json
import os
import re
import shutil

from .shapes import assert_shape
from .support import CONTRACT_DIRECTORY, build_environment, run_purlieu, run_python

RECIPE_DIRECTORY = CONTRACT_DIRECTORY / "recipes"
CHECKOUT = CONTRACT_DIRECTORY.parents[1]
# The recipe names its imports in a comment, and discards the value of its last line.
SENTIMENT_SCRIPT = """
from purlieu_models.sentiment.labels import Passage
from purlieu_models.sentiment.model import sentiment_model

{recipe}
for finding in model.findings(scores[1]):
    print(finding.aspect, finding.polarity)
print(len(scores))
"""


def append_domain_entry(domain, section, name):
    """Add `name` to the top-level YAML list `section` of the text `domain`."""
    updated, count = re.subn(rf"^{section}:.*\n(?:\s*#.*\n)*( *)- ", rf"\g<0>{name}\n\1- ", domain, flags=re.MULTILINE)
    assert count == 1, f"domain.yml has no block list named {section}"
    return updated


def test_bot_recipe_adds_intent_and_action(create_contract_home, tmp_path):
    for name in ("bot", "actions", "nlu_data"):
        shutil.copytree(CHECKOUT / name, tmp_path / name)
    shutil.copy(CHECKOUT / "config.yml", tmp_path)
    shutil.copy(RECIPE_DIRECTORY / "position.yml", tmp_path / "nlu_data/position.yml")
    shutil.copy(RECIPE_DIRECTORY / "position.py.txt", tmp_path / "actions/purlieu_actions/position.py")
    domain = append_domain_entry((CHECKOUT / "domain.yml").read_text("utf-8"), "intents", "ask_position")
    (tmp_path / "domain.yml").write_text(append_domain_entry(domain, "actions", "action_position"), "utf-8")
    import_paths = [tmp_path / "bot", tmp_path / "actions", os.environ.get("PYTHONPATH")]
    python_path = os.pathsep.join(str(path) for path in import_paths if path)
    environment = build_environment(create_contract_home(), PURLIEU_CITY=None, PYTHONPATH=python_path)

    answer = json.loads(run_purlieu(environment, "ask", "--json", "coordinates for Peckham please").stdout)

    assert_shape(answer, "Answer")
    assert (answer["kind"], answer["areas"]) == ("figures", ["Peckham"])
    assert re.fullmatch(r"Peckham is at 51\.4\d+, -0\.0\d+\.", answer["headline"])


def test_model_recipe_returns_findings(tmp_path):
    script = SENTIMENT_SCRIPT.format(recipe=(RECIPE_DIRECTORY / "sentiment.py.txt").read_text("utf-8"))
    *findings, row_count = run_python(build_environment(tmp_path), "-c", script).stdout.splitlines()
    assert set(findings) >= {"general positive", "price negative"}
    assert row_count == "2"
