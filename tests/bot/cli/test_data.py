import os
import resource
import shutil
import subprocess
import sys

import pytest

from purlieu_knowledge.store.documents import count_documents_by_source
from purlieu_knowledge.store.store import Store
from purlieu_knowledge.workspace import Workspace
from purlieu_tools.benchmarks.stores import write_posts

MAX_FILE_BYTES = 100_000


def limit_file_size():
    resource.setrlimit(resource.RLIMIT_FSIZE, (MAX_FILE_BYTES, MAX_FILE_BYTES))


@pytest.mark.parametrize(("arguments", "is_built"), [(["build"], False), (["ingest", "posts.csv"], True)])
def test_command_reports_full_disk_and_leaves_store_unchanged(marlowick_workspace, tmp_path, arguments, is_built):
    write_posts(tmp_path / "posts.csv", marlowick_workspace, 300)
    workspace = Workspace(tmp_path / "home", "marlowick")
    if is_built:
        shutil.copytree(marlowick_workspace.state_directory, workspace.state_directory)
    original_counts = count_documents_by_source(Store.open(workspace))

    result = subprocess.run(
        [sys.executable, "-m", "purlieu", *arguments],
        env=os.environ | {"PURLIEU_HOME": str(workspace.home), "PURLIEU_CITY": workspace.city},
        cwd=tmp_path,
        capture_output=True,
        text=True,
        preexec_fn=limit_file_size,
    )

    assert result.returncode == 1
    assert "Traceback" not in result.stderr
    assert "disk" in result.stderr
    assert count_documents_by_source(Store.open(workspace)) == original_counts
