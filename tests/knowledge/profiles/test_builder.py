import subprocess
import sys

from sqlalchemy import select

from purlieu_knowledge.profiles.builder import build_profiles, load_current_profiles, refresh_profiles, refresh_votes
from purlieu_knowledge.store import schema
from purlieu_knowledge.store.opinions import stream_opinions


def test_load_current_profiles_round_trips_built_profiles(make_city, store, add_post):
    city = make_city(crime_rate=range(12))
    for _ in range(6):
        add_post("A0", "It is safe.", safety="positive")
    profiles = load_current_profiles(city, store)
    assert profiles == build_profiles(city, refresh_votes(city, store))
    assert profiles["A0"].verdicts["safety"].positive_count == 6
    query = select(schema.indicator_values.c.value).where(schema.indicator_values.c.area == "A7")
    with store.engine.connect() as connection:
        assert connection.scalar(query) == 7


def test_load_current_profiles_rebuilds_only_when_city_files_change(make_city, store):
    def load_safety_verdict(crime_rates):
        return load_current_profiles(make_city(crime_rate=crime_rates), store)["A0"].verdicts["safety"].verdict

    assert load_safety_verdict(range(12)) == "positive"
    revision = store.get_revision()
    assert load_safety_verdict(range(12)) == "positive"
    assert store.get_revision() == revision
    assert load_safety_verdict(range(12, 0, -1)) == "negative"


def test_load_current_profiles_rebuilds_when_profile_version_changes(make_city, store, monkeypatch):
    load_current_profiles(make_city(), store)
    revision = store.get_revision()
    monkeypatch.setattr("purlieu_knowledge.profiles.builder.PROFILE_VERSION", 0)
    load_current_profiles(make_city(), store)
    assert store.get_revision() == revision + 1


def test_load_current_profiles_does_not_revert_newer_build(make_city, store, add_post):
    add_post("A0", "Old trees.")
    server_city = make_city()
    load_current_profiles(server_city, store)
    refresh_profiles(make_city(aspects="leafy: trees"), store)
    assert "leafy" not in load_current_profiles(server_city, store)["A0"].verdicts
    assert [opinion.aspect for opinion in stream_opinions(store)] == ["leafy"]


def test_refresh_profiles_does_not_import_gpy_for_small_city(make_city, tmp_path):
    make_city(crime_rate=["", *range(11)])
    script = f"""
import pathlib, sys
from purlieu_knowledge.knowledge_base import KnowledgeBase
from purlieu_knowledge.profiles.builder import refresh_profiles
from purlieu_knowledge.workspace import Workspace
knowledge_base = KnowledgeBase.open(Workspace(pathlib.Path({str(tmp_path)!r}), "town"))
refresh_profiles(knowledge_base.city, knowledge_base.store, predict=True)
sys.exit("GPy" in sys.modules)
"""
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0
