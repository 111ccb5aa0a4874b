"""The baseline system: stock `rasa run` and an action server, with Purlieu's examples, rules and actions.

`stock_python` is the interpreter of stock Rasa's virtual environment. The action server runs on Purlieu's interpreter.
"""

import hashlib
import shutil
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import yaml

from purlieu_knowledge.workspace import Workspace
from purlieu_tools.benchmarks.processes import (
    LOOPBACK,
    Server,
    build_environment,
    find_free_port,
    run_command,
    start_process,
    wait_for_port,
)

ACTION_SERVER_PATH = Path("models/benchmarks/stock_action_server.py")
"""Relative to the project directory."""
_CONFIG_PATH = Path(__file__).with_name("baseline.yml")


def get_or_train_baseline(stock_python: Path, project_directory: Path, workspace: Workspace) -> Path:
    """Return the path of the baseline model. It is cached in the workspace's home, keyed by a hash of its inputs."""
    domain_path = project_directory / "domain.yml"
    input_paths = (_CONFIG_PATH, domain_path, *sorted(project_directory.glob("nlu_data/*.yml")))
    digest = hashlib.sha256(b"".join(map(Path.read_bytes, input_paths))).hexdigest()[:8]
    model_directory = workspace.home / f"stock-{digest}"
    model_path = model_directory / "stock.tar.gz"
    if model_path.exists():
        return model_path

    shutil.copytree(project_directory / "nlu_data", model_directory / "data", dirs_exist_ok=True)
    shutil.copy(domain_path, model_directory)
    shutil.copy(_CONFIG_PATH, model_directory / "config.yml")
    # TED trains only on stories. An untrained policy is skipped at inference, which would understate the latency.
    rules = yaml.safe_load((model_directory / "data/rules.yml").read_bytes())["rules"]
    stories = [{"story": rule["rule"], "steps": rule["steps"]} for rule in rules if "or" in rule["steps"][0]]
    (model_directory / "data/stories.yml").write_text(yaml.safe_dump({"stories": stories}), "utf-8")
    train_command = [stock_python, "-m", "rasa", "train", "--out", ".", "--fixed-model-name", "stock"]
    run_command(workspace, train_command, cwd=model_directory)
    return model_path


@contextmanager
def start_baseline_server(
    stock_python: Path, model_path: Path, project_directory: Path, workspace: Workspace, *, use_sql_store: bool
) -> Iterator[Server]:
    """Run stock Rasa and its action server. The tracker store is SQLite if `use_sql_store` is true, else in memory."""
    rasa_port, action_port = find_free_port(), find_free_port()
    start_time = time.perf_counter()
    endpoints = {"action_endpoint": {"url": f"http://{LOOPBACK}:{action_port}/webhook"}}
    if use_sql_store:
        endpoints["tracker_store"] = {"type": "SQL", "dialect": "sqlite", "db": "trackers.db"}
    action_command = [sys.executable, project_directory / ACTION_SERVER_PATH, action_port]
    rasa_command = [stock_python, "-m", "rasa", "run", "--model", model_path, "--connector", "rest"]
    rasa_command += ["--interface", LOOPBACK, "--port", rasa_port]
    environment = build_environment(workspace)
    with TemporaryDirectory(dir=model_path.parent) as working_directory:
        Path(working_directory, "endpoints.yml").write_text(yaml.safe_dump(endpoints), "utf-8")
        with (
            start_process(action_command, environment, cwd=working_directory) as action_process,
            start_process(rasa_command, environment, cwd=working_directory) as rasa_process,
        ):
            wait_for_port(action_port, action_process)
            wait_for_port(rasa_port, rasa_process)
            yield Server(f"http://{LOOPBACK}:{rasa_port}", [rasa_process, action_process], start_time)
