import time
from collections import Counter
from dataclasses import replace

from purlieu_knowledge.build.background import start_background_build
from purlieu_knowledge.build.runner import run_build
from purlieu_knowledge.store.store import Store


def test_run_build_continues_after_download_failure(forum_workspace, write_file, web_server):
    write_file(
        "home/cities/tinytown/pins.yml", f"remote/a.csv: {{url: '{web_server.url}/a.csv', sha256: '{'0' * 64}'}}"
    )
    sources = "sources: {remote: {files: [remote/a.csv]}, forum: {files: [posts.csv]}}"
    write_file("home/cities/tinytown/sources.yml", sources)
    progress = run_build(forum_workspace)
    assert (progress.state, progress.extracted_count, progress.total_count) == ("failed", 120, 120)
    [failure] = progress.failures
    assert failure.startswith("remote:")
    assert "remote/a.csv" in failure


def test_run_build_keeps_previous_version_of_invalid_source(forum_workspace, write_file, load_opinions):
    run_build(forum_workspace)
    expected = load_opinions(forum_workspace)
    write_file("home/cities/tinytown/posts.csv", 'id,text\n1,Fine\n2,"Never closed')
    assert "line 3" in run_build(forum_workspace).failures[0]
    assert load_opinions(forum_workspace) == expected != []


def test_run_build_keeps_previous_version_of_missing_source_file(forum_workspace, load_column):
    run_build(forum_workspace)
    (forum_workspace.user_cities_directory / "tinytown/posts.csv").unlink()
    [failure] = run_build(forum_workspace).failures
    assert failure.startswith("forum:")
    assert len(load_column(forum_workspace)) == 120


def test_run_build_extracts_again_after_new_alias(forum_workspace, load_opinions):
    run_build(forum_workspace)
    assert start_background_build(forum_workspace) is None
    places_path = forum_workspace.user_cities_directory / "tinytown/places.csv"
    places_path.write_text(places_path.read_text().replace("Corley,area,10.0,20.03,,,", "Corley,area,10.0,20.03,,,Zed"))
    run_build(forum_workspace)
    area_counts = Counter(row.area for row in load_opinions(forum_workspace) if row.aspect == "safety")
    assert area_counts == {"Ashby": 60, "Corley": 60}


def test_run_build_resumes_killed_build_and_matches_single_process(forum_workspace, tmp_path, load_opinions):
    store = Store.open(forum_workspace)
    background_build = start_background_build(forum_workspace)
    assert store.get_progress().state == "loading"
    assert start_background_build(forum_workspace) is None
    while store.get_progress().running and not store.get_progress().total_count:
        time.sleep(0.01)
    states_after_kill = []

    def kill_background_build(stage, *_):
        if stage.startswith("Waiting"):
            background_build.stop()
            states_after_kill.append(store.get_progress().state)

    assert run_build(forum_workspace, workers=2, on_progress=kill_background_build).state == "finished"
    assert states_after_kill == ["interrupted"]
    reference_workspace = replace(forum_workspace, database_url=f"sqlite:///{tmp_path}/reference.db")
    run_build(reference_workspace, workers=1)
    assert load_opinions(forum_workspace) == load_opinions(reference_workspace) != []
