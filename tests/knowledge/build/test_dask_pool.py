import itertools
import sys
from contextlib import closing

import pytest

from purlieu_knowledge.build import dask_pool
from purlieu_knowledge.build.dask_pool import ClusterUnavailableError, WorkerVersionError
from purlieu_knowledge.build.executors import ExtractionExecutor, WorkerLostError
from purlieu_knowledge.build.ingest import ingest_files
from purlieu_knowledge.build.runner import run_build
from purlieu_knowledge.workspace import Workspace


def start_local_cluster(worker_count, processes=True):
    distributed = pytest.importorskip("distributed", reason="the dask extra isn't installed (make dask)")
    return distributed.LocalCluster(
        n_workers=worker_count,
        threads_per_worker=1,
        processes=processes,
        protocol="tcp",
        host="127.0.0.1",
        dashboard_address="127.0.0.1:0",
        scheduler_kwargs={"dashboard": False},
    )


@pytest.fixture(scope="module")
def cluster():
    with start_local_cluster(worker_count=2) as cluster:
        yield cluster


@pytest.fixture
def post_path(write_file):
    return write_file("posts.txt", "Bel Mont is very safe.")


def test_dask_pool_matches_single_process(cluster, marlowick_workspace, tmp_path, load_opinions):
    workspace = Workspace(tmp_path, "marlowick")
    assert run_build(workspace, cluster.scheduler_address).state == "finished"
    assert load_opinions(workspace) == load_opinions(marlowick_workspace) != []
    with cluster.get_client() as client:
        extractor_counts = client.run(lambda: dask_pool._load_worker_extractor.cache_info().currsize)
    assert list(extractor_counts.values()) == [1, 1]


def test_dask_pool_sends_user_city_to_workers(cluster, town, post_path, load_opinions):
    ingest_files(town, [post_path], workers=cluster.scheduler_address)
    assert ("Belmont", "safety", "positive") in [(row.area, row.aspect, row.polarity) for row in load_opinions(town)]


def test_dask_pool_rejects_worker_with_other_version(cluster, town, post_path, load_column, monkeypatch):
    monkeypatch.setattr(dask_pool, "compute_extraction_version", lambda _: "other version")
    with pytest.raises(WorkerVersionError):
        ingest_files(town, [post_path], workers=cluster.scheduler_address)
    assert load_column(town) == []


def test_dask_pool_rejects_empty_or_stopped_scheduler(town, post_path, monkeypatch):
    monkeypatch.setattr(dask_pool, "_CONNECT_TIMEOUT_SECONDS", 3)
    with start_local_cluster(worker_count=0) as empty_cluster:
        address = empty_cluster.scheduler_address
        with pytest.raises(ClusterUnavailableError, match=f"dask worker {address}"):
            ingest_files(town, [post_path], workers=address)
    with pytest.raises(ClusterUnavailableError, match="--scheduler"):
        ingest_files(town, [post_path], workers=address)


def test_dask_pool_reports_lost_scheduler(town):
    with (
        start_local_cluster(worker_count=1, processes=False) as cluster,
        closing(ExtractionExecutor(town, cluster.scheduler_address)) as executor,
    ):
        executor.start_workers(1)
        results = executor.extract_batches(itertools.repeat(("batch", [])))
        assert next(results) == ("batch", [])
        cluster.close()
        with pytest.raises(WorkerLostError):
            list(results)


def test_dask_pool_names_missing_extra(town, post_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(ClusterUnavailableError, match=r"purlieu\[dask\]"):
        ingest_files(town, [post_path], workers="unused")
