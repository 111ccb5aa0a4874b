"""The commands, flags and environment variables of docs/cli.md."""

import json
import re

import pytest

from .shapes import assert_shape
from .support import build_environment, load_snapshot, run_purlieu, run_python

COMMANDS = load_snapshot("commands")
# Runs `python -m purlieu COMMAND --help` for each argument, in one process to pay for the imports once.
PRINT_HELP_SCRIPT = """
import contextlib, io, json, runpy, sys

results = {}
for command in sys.argv[1:]:
    sys.argv, output, exit_code = [*command.split(), "--help"], io.StringIO(), 0
    try:
        with contextlib.redirect_stdout(output):
            runpy.run_module("purlieu", run_name="__main__")
    except SystemExit as error:
        exit_code = error.code or 0
    results[command] = exit_code, output.getvalue()
print(json.dumps(results))
"""


@pytest.fixture(scope="module")
def help_results(create_contract_home):
    environment = build_environment(create_contract_home(), COLUMNS=400, TERMINAL_WIDTH=400, TERM="dumb")
    return json.loads(run_python(environment, "-c", PRINT_HELP_SCRIPT, *COMMANDS).stdout.splitlines()[-1])


@pytest.mark.parametrize("command", COMMANDS)
def test_help_lists_recorded_flags(help_results, command):
    exit_code, output = help_results[command]
    assert exit_code == 0
    assert set(re.findall(r"[\w-]+", output)) >= {command.split()[-1], *COMMANDS[command]} - {"purlieu"}


def test_ask_prints_answer_as_json(contract_environment):
    environment = contract_environment | {"PURLIEU_HOME": "", "PURLIEU_CITY": ""}
    arguments = ["--home", contract_environment["PURLIEU_HOME"], "ask", "--city", "marlowick", "--json"]
    [line] = run_purlieu(environment, *arguments, "is", "Quillgate", "safe?").stdout.splitlines()
    answer = json.loads(line)
    assert "SectionQuote" in assert_shape(answer, "Answer")
    assert (answer["kind"], answer["areas"]) == ("assess", ["Quillgate"])


def test_chat_answers_each_input_line(contract_environment):
    output = run_purlieu(contract_environment, "chat", stdin="is Quillgate safe?\nwhat about Elvermere?\n").stdout
    assert "Quillgate" in output
    assert "Elvermere" in output


def test_analyse_prints_json_for_each_input_line(contract_environment):
    lines = 'Quillgate is very safe.\n{"text": "The area is very safe.", "area": "Elvermere"}\n'
    output = run_purlieu(contract_environment, "analyse", "--scores", stdin=lines).stdout
    analyses = [json.loads(line) for line in output.splitlines()]
    assert "Probabilities" in assert_shape(analyses, "[Analysis]")
    assert [analysis["opinions"][0]["place"] for analysis in analyses] == ["Quillgate", "Elvermere"]


@pytest.mark.parametrize("variable", ["PURLIEU_CONVERSATION_HOURS", "PURLIEU_MAX_CONVERSATIONS"])
def test_invalid_setting_is_named_in_error(contract_environment, variable):
    result = run_purlieu(contract_environment | {variable: "many"}, "ask", "hello", check=False)
    assert result.returncode != 0
    assert variable in result.stderr
