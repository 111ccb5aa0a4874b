from purlieu_knowledge.build.ingest import ingest_files
from purlieu_knowledge.workspace import Workspace
from purlieu_tools.annotation.exchange import sample_passages


def test_sample_passages_is_deterministic_and_marks_places(marlowick_workspace):
    passages = sample_passages(marlowick_workspace, 12, seed=0)
    assert len(set(passages)) == 12
    assert passages == sample_passages(marlowick_workspace, 12, seed=0)
    names = {passage.text[start:end] for passage in passages for spans in passage.places for start, end in spans}
    assert names & {"Quillgate", "Elvermere", "Dunnerby", "Sallowdock", "Fennycroft", "Brindlecote"}


def test_sample_passages_excludes_private_sentences(tmp_path):
    harmless_text = "Yarlsey is dangerous at night."
    path = tmp_path / "survey.csv"
    path.write_text(f"text\n{harmless_text}\nYarlsey is dangerous because Sarah Lewis deals drugs.\n")
    workspace = Workspace(tmp_path / "home", "marlowick")
    ingest_files(workspace, [path])
    assert [passage.text for passage in sample_passages(workspace, 10, seed=0)] == [harmless_text]
