from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from purlieu.rasa_runtime import project as project_module
from purlieu.rasa_runtime.project import Project, TrainingError, UnsupportedComponentError, get_or_train_model


@pytest.fixture
def project(toy_project, tmp_path, monkeypatch):
    """A copy of the toy project, which is also the working directory."""
    directory = tmp_path / "checkout"
    directory.mkdir()
    monkeypatch.chdir(directory)
    return toy_project.copy_to(directory)


def read_tree(directory):
    return {path: path.read_bytes() if path.is_file() else None for path in directory.rglob("*")}


def test_get_or_train_model_trains_once_for_concurrent_callers_without_modifying_project(project, tmp_path, caplog):
    original_tree = read_tree(project.directory)
    with caplog.at_level("INFO", "purlieu"), ThreadPoolExecutor(2) as executor:
        first_path, second_path = executor.map(lambda _: get_or_train_model(project, tmp_path / "home"), range(2))
    assert first_path == second_path
    assert caplog.text.count("Training the Rasa model") == 1
    assert {path.name for path in first_path.parent.iterdir()} - {"training.lock"} == {first_path.name}
    assert read_tree(project.directory) == original_tree


def test_get_or_train_model_replaces_truncated_model(project, tmp_path):
    model_path = get_or_train_model(project, tmp_path / "home")
    model_path.write_bytes(model_path.read_bytes()[:500])
    assert get_or_train_model(project, tmp_path / "home").stat().st_size > 500


@pytest.mark.parametrize(
    ("old_text", "new_text", "expected_component"),
    [
        ("KeywordIntentClassifier", "DIETClassifier", "DIETClassifier"),
        ("RulePolicy", "TEDPolicy", "TEDPolicy"),
        ("  - name: RulePolicy", "", "DIET and TED"),
    ],
)
def test_get_or_train_model_rejects_tensorflow_component(project, tmp_path, old_text, new_text, expected_component):
    project.config_path.write_text(project.config_path.read_text().replace(old_text, new_text))
    with pytest.raises(UnsupportedComponentError, match=expected_component):
        get_or_train_model(project, tmp_path / "home")


def test_get_or_train_model_raises_and_caches_nothing_when_domain_is_invalid(project, tmp_path):
    project.domain_path.write_text("intents: [unclosed")
    with pytest.raises(TrainingError):
        get_or_train_model(project, tmp_path / "home")
    assert not list((tmp_path / "home").rglob("*.tar.gz"))


@pytest.mark.parametrize(
    "changed_file", ["config.yml", "domain.yml", "nlu_data/data.yml", "nlu_data/more.yaml", "nlu/a.py"]
)
def test_compute_fingerprint_changes_with_each_input(project, changed_file, monkeypatch):
    monkeypatch.setattr(project_module, "_PACKAGE_DIRECTORY", project.directory)
    (project.directory / "nlu").mkdir()
    original_fingerprint = project.compute_fingerprint()
    assert project.compute_fingerprint() == original_fingerprint
    with (project.directory / changed_file).open("a") as file:
        file.write("# changed\n")
    assert project.compute_fingerprint() != original_fingerprint


def test_find_prefers_bundled_project_to_checkout(tmp_path, monkeypatch):
    assert Project.find().directory == Path(__file__).parents[3]
    (tmp_path / "_project").mkdir()
    monkeypatch.setattr(project_module, "_PACKAGE_DIRECTORY", tmp_path)
    assert Project.find().directory == tmp_path / "_project"


def test_get_max_history_uses_story_policy_setting(project):
    assert project.get_max_history() == 1
    with project.config_path.open("a") as file:
        file.write("  - {name: MemoizationPolicy, max_history: 3}\n")
    assert project.get_max_history() == 3
