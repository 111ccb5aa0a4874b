"""`purlieu serve` processes on PostgreSQL and Redis. Rasa takes seconds to start, so each test makes several checks."""

import contextlib
import os
import re
import secrets
import shutil
import subprocess
import sys
import time

import psutil
import pytest
import requests

WAIT_TIMEOUT_SECONDS = 240


@pytest.fixture
def start_server(bot, home, marlowick_on_postgresql, redis, tmp_path_factory):
    """A function that starts a server with its own PURLIEU_HOME, and returns the process with a `url` attribute."""

    def start_server(*arguments):
        server_home = tmp_path_factory.mktemp("server")
        shutil.copytree(home / "rasa", server_home / "rasa")
        environment = os.environ | {
            "PURLIEU_HOME": str(server_home),
            "PURLIEU_CITY": "marlowick",
            "PURLIEU_DATABASE_URL": marlowick_on_postgresql.database_url,
            "PURLIEU_REDIS_URL": redis.url,
            "PURLIEU_RATE_LIMIT": "1000/hour",
            "TMPDIR": str(server_home),
        }
        command = [sys.executable, "-m", "purlieu", "serve", "--port", "0", *arguments]
        process = exit_stack.enter_context(
            subprocess.Popen(command, env=environment, stderr=subprocess.PIPE, text=True)
        )
        exit_stack.callback(process.kill)
        process.url = read_server_url(process)
        return process

    with contextlib.ExitStack() as exit_stack:
        yield start_server


def read_server_url(process):
    log_lines = []
    for line in process.stderr:
        if match := re.search(r"answering about .* at (.+)", line):
            return match[1]
        log_lines.append(line)
    pytest.fail(f"The server exited before it was ready:\n{''.join(log_lines)}")


def post_json(url, **body):
    with requests.Session() as session:
        session.trust_env = False
        return session.post(url, json=body, timeout=120).json()


def fetch_areas_and_aspects(server, sender, message):
    answer = post_json(f"{server.url}/webhooks/rest/webhook", sender=sender, message=message)[1]["custom"]
    return answer["areas"], answer["aspects"]


def wait_until(condition):
    deadline = time.monotonic() + WAIT_TIMEOUT_SECONDS
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.1)


def find_listening_workers(server):
    workers = []
    for child in psutil.Process(server.pid).children():
        with contextlib.suppress(psutil.Error):
            workers += [child for connection in child.net_connections() if connection.status == psutil.CONN_LISTEN]
    return workers


def has_exited(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_servers_share_conversation_state_across_crashes(start_server, area_name, other_area_name):
    first, second = start_server(), start_server()
    assert fetch_areas_and_aspects(first, "ann", f"is {area_name} safe?") == ([area_name], ["safety"])
    assert fetch_areas_and_aspects(second, "ann", "is it quiet?") == ([area_name], ["quiet"])
    assert fetch_areas_and_aspects(first, "ann", f"what about {other_area_name}?") == ([other_area_name], ["quiet"])

    conversation_id = post_json(f"{first.url}/widget/conversations")["conversation"]
    message = {"conversation": conversation_id, "id": secrets.token_hex(8), "text": f"is {area_name} safe?"}
    widget_response = post_json(f"{first.url}/widget/messages", **message)
    assert widget_response["answers"][0]["areas"] == [area_name]

    first.kill()
    assert post_json(f"{second.url}/widget/messages", **message) == widget_response
    assert fetch_areas_and_aspects(second, "ann", "is it safe?") == ([other_area_name], ["safety"])
    assert fetch_areas_and_aspects(second, "ann", f"what about {area_name}?") == ([area_name], ["safety"])
    second.kill()
    assert fetch_areas_and_aspects(start_server(), "ann", "is it quiet?") == ([area_name], ["quiet"])


async def test_workers_share_port_restart_after_crash_and_exit_with_parent(start_server, http, area_name):
    server = start_server("--workers", "2")
    fetch_areas_and_aspects(server, "bob", f"is {area_name} safe?")
    for _ in range(19):
        assert fetch_areas_and_aspects(server, "bob", "is it quiet?") == ([area_name], ["quiet"])
    metrics = await (await http.get(f"{server.url}/metrics")).text()
    assert 'purlieu_turn_seconds_count{kind="assess"} 20.0' in metrics

    killed_worker, remaining_worker = find_listening_workers(server)
    killed_worker.kill()
    # A zombie keeps its listening socket until its last thread has exited, so wait until it is reaped.
    wait_until(lambda: not killed_worker.is_running())
    assert fetch_areas_and_aspects(server, "bob", "is it safe?") == ([area_name], ["safety"])
    wait_until(lambda: len(find_listening_workers(server)) == 2)
    workers = find_listening_workers(server)
    assert remaining_worker in workers

    server.kill()
    wait_until(lambda: all(map(has_exited, workers)))
