import sys
from pathlib import Path

import requests

from purlieu_tools.benchmarks.baseline import ACTION_SERVER_PATH
from purlieu_tools.benchmarks.processes import LOOPBACK, build_environment, find_free_port, start_process, wait_for_port

PROJECT_DIRECTORY = Path(__file__).parents[3]


def test_action_server_extracts_entities_and_serialises_answer(marlowick_workspace, marlowick):
    area, port = marlowick.city.areas[0], find_free_port()
    message = {"text": f"Is {area.name} safe?", "intent": {"name": "assess"}, "entities": []}
    tracker = {"sender_id": "user", "latest_message": message}
    action_call = {"next_action": "action_answer", "version": "3.6.21", "tracker": tracker, "domain": {"slots": {}}}

    command = [sys.executable, PROJECT_DIRECTORY / ACTION_SERVER_PATH, port]
    with start_process(command, build_environment(marlowick_workspace)) as process:
        wait_for_port(port, process)
        response = requests.post(f"http://{LOOPBACK}:{port}/webhook", json=action_call, timeout=60)

    response.raise_for_status()
    [reply] = response.json()["responses"]
    answer = reply["custom"]
    assert (answer["kind"], answer["areas"]) == ("assess", [area.name])
    assert reply["text"] == answer["text"]
    assert [button["payload"] for button in reply["buttons"]] == answer["suggestions"]
