"""Clients for the product's public surfaces: its command line and its HTTP server."""

import contextlib
import http.client
import json
import os
import socket
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

CONTRACT_DIRECTORY = Path(__file__).parent
TIMEOUT_SECONDS = 900
REST_PATH = "/webhooks/rest/webhook"


def load_snapshot(name):
    return json.loads((CONTRACT_DIRECTORY / "snapshots" / f"{name}.json").read_bytes())


def build_environment(home, **variables):
    """Return this process's environment for Marlowick under `home`. A variable given as None is unset."""
    inherited = {
        name: value
        for name, value in os.environ.items()
        if name in ("PURLIEU_ENCODER", "PURLIEU_MIRROR") or not name.startswith(("PURLIEU_", "SLACK_"))
    }
    environment = inherited | {"PURLIEU_HOME": home, "PURLIEU_CITY": "marlowick", "PYTHONUTF8": "1"} | variables
    return {name: str(value) for name, value in environment.items() if value is not None}


def run_python(environment, *arguments, stdin="", check=True):
    command = [sys.executable, *map(str, arguments)]
    result = subprocess.run(
        command, env=environment, input=stdin, capture_output=True, encoding="utf-8", timeout=TIMEOUT_SECONDS
    )
    assert not check or result.returncode == 0, f"{arguments} exited with {result.returncode}:\n{result.stderr}"
    return result


def run_purlieu(environment, *arguments, **options):
    return run_python(environment, "-m", "purlieu", *arguments, **options)


def export_json(environment, table, *arguments):
    return json.loads(run_purlieu(environment, "export", table, "--format", "json", *arguments).stdout)


def find_free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@dataclass
class Response:
    status: int
    headers: http.client.HTTPMessage
    text: str

    def json(self):
        return json.loads(self.text)


@dataclass
class Client:
    port: int

    def send_request(self, path, body=None, headers=None):
        """GET `path`, or POST `body` to it: bytes unchanged, and any other value as JSON."""
        payload = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
        with contextlib.closing(http.client.HTTPConnection("127.0.0.1", self.port, TIMEOUT_SECONDS)) as connection:
            connection.request("GET" if body is None else "POST", path, payload, headers or {})
            response = connection.getresponse()
            return Response(response.status, response.headers, response.read().decode())

    def fetch_json(self, path, body=None):
        response = self.send_request(path, body)
        assert response.status == 200, response.text
        return response.json()

    def send_message(self, sender, message):
        """Return the one Answer to `message` in the conversation of `sender`."""
        replies = self.fetch_json(REST_PATH, {"sender": sender, "message": message})
        [answer] = [reply["custom"] for reply in replies if "custom" in reply]
        return answer


@contextlib.contextmanager
def start_server(environment, port, *arguments):
    """Run `purlieu serve`, and yield a Client once its background build has finished."""
    log_path, client = Path(environment["PURLIEU_HOME"]) / f"serve-{port}.log", Client(port)
    command = [sys.executable, "-m", "purlieu", "serve", *map(str, arguments)]
    with log_path.open("w") as log, subprocess.Popen(command, env=environment, stdout=log, stderr=log) as process:
        try:
            deadline, state = time.monotonic() + TIMEOUT_SECONDS, None
            while state != "finished":
                is_starting = process.poll() is None and state != "failed" and time.monotonic() < deadline
                assert is_starting, f"The build state is {state!r}. Server log:\n{log_path.read_text()}"
                time.sleep(0.2)
                with contextlib.suppress(ConnectionError):
                    state = client.fetch_json("/health")["text"]["state"]
            yield client
        finally:
            process.terminate()
