"""The commands that run the bot, as subprocesses. Rasa takes seconds to start, so each test makes several checks."""

import json
import os
import re
import signal
import socket
import subprocess
import sys
from http.client import HTTPConnection
from pathlib import Path

import pytest

PURLIEU_COMMAND = [sys.executable, "-m", "purlieu"]


@pytest.fixture
def subprocess_options(marlowick_workspace, tmp_path):
    variables = {"PURLIEU_HOME": str(marlowick_workspace.home), "PURLIEU_CITY": "marlowick"}
    return {"env": os.environ | variables, "cwd": tmp_path, "text": True}


@pytest.fixture
def run_purlieu(subprocess_options):
    def run_purlieu(*arguments, stdin=""):
        command = [*PURLIEU_COMMAND, *arguments]
        return subprocess.run(command, input=stdin, capture_output=True, timeout=300, **subprocess_options)

    return run_purlieu


def start_post_request(port, path, body):
    """Send a request and return its connection, without waiting for the response."""
    connection = HTTPConnection("127.0.0.1", port, timeout=120)
    connection.request("POST", path, json.dumps(body))
    return connection


def test_ask_prints_only_the_answer(bot, run_purlieu, area_name):
    result = run_purlieu("ask", "is", area_name, "safe and cheap?", "--json")
    answer = json.loads(result.stdout)
    assert (answer["areas"], answer["aspects"]) == ([area_name], ["safety", "price"])
    assert (result.returncode, result.stderr) == (0, "")


async def test_chat_keeps_context_and_prints_only_the_answers(bot, run_purlieu, area_name):
    messages = [f"is {area_name} safe?", "is it quiet?"]
    answers = [(await bot.reply("test:chat", message))[0] for message in messages]
    assert answers[1].areas == (area_name,)

    result = run_purlieu("chat", stdin="\n\n".join([*messages, "quit", "hello"]))
    expected = "".join(f"{answer.text}\n\nTry: {' · '.join(answer.suggestions)}\n\n" for answer in answers)
    assert (result.returncode, result.stdout, result.stderr) == (0, expected, "")


def test_serve_binds_loopback_and_completes_requests_after_sigterm(bot, subprocess_options, area_name):
    command = [*PURLIEU_COMMAND, "serve", "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, **subprocess_options) as process:
        try:
            ready_message = process.stderr.readline()
            port = int(re.fullmatch(r".*Marlowick at http://127\.0\.0\.1:(\d+)\n", ready_message)[1])
            # The first analysis loads a model, so it is still in progress when the signal arrives.
            analyse_request = start_post_request(port, "/api/analyse", {"text": f"{area_name} is safe."})
            chat_body = {"sender": "last", "message": f"is {area_name} safe?"}
            assert start_post_request(port, "/webhooks/rest/webhook", chat_body).getresponse().status == 200
            process.send_signal(signal.SIGTERM)
            assert analyse_request.getresponse().status == 200
            assert (process.wait(60), process.stderr.read()) == (0, "")
        finally:
            process.kill()
    assert bot.conversation_store.load("rest:last")


def test_serve_reports_port_in_use(run_purlieu):
    with socket.create_server(("127.0.0.1", 0)) as listening_socket:
        port = listening_socket.getsockname()[1]
        result = run_purlieu("serve", "--port", str(port))
    assert result.returncode == 1
    assert result.stderr.startswith(f"Port {port} is in use")


def test_serve_rejects_multiple_workers_without_redis(run_purlieu):
    result = run_purlieu("serve", "--workers", "2")
    assert result.returncode == 1
    assert "PURLIEU_REDIS_URL" in result.stderr


def test_rasa_finds_project_from_any_directory_and_writes_no_files(run_purlieu, tmp_path):
    config_path = Path(__file__).parents[3] / "config.yml"
    original_config = config_path.read_bytes()
    result = run_purlieu("rasa", "data", "validate")
    output = result.stdout + result.stderr
    assert result.returncode == 0, output
    assert "No story structure conflicts found" in output
    assert list(tmp_path.iterdir()) == []
    assert config_path.read_bytes() == original_config
