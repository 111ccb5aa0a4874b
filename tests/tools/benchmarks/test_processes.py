import sys

import pytest

from purlieu_knowledge.workspace import Workspace
from purlieu_tools.benchmarks.processes import ProcessFailedError, build_environment, run_command


def test_run_command_raises_on_nonzero_exit_status(tmp_path):
    with pytest.raises(ProcessFailedError) as error:
        run_command(Workspace(tmp_path, "marlowick"), [sys.executable, "-c", "raise SystemExit('invalid input')"])
    assert (error.value.exit_status, error.value.stderr.strip()) == (1, "invalid input")


def test_build_environment_drops_user_databases_and_tokens(tmp_path, monkeypatch):
    for name in ("PURLIEU_DATABASE_URL", "PURLIEU_REDIS_URL", "SLACK_BOT_TOKEN"):
        monkeypatch.setenv(name, "user-value")
    assert "user-value" not in build_environment(Workspace(tmp_path, "marlowick")).values()
