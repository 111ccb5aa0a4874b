"""`AreaSample`, and the attribute and aspect experiments that run on it."""

import numpy as np
import pytest
import yaml

from purlieu_knowledge.errors import PurlieuError
from purlieu_knowledge.geography.city import City
from purlieu_knowledge.store import schema
from purlieu_knowledge.store.store import Store
from purlieu_knowledge.workspace import Workspace
from purlieu_tools.replication.area_aspects import print_aspect_report
from purlieu_tools.replication.area_attributes import build_regressors, print_all_indicators_report
from purlieu_tools.replication.area_evaluation import compute_mean_score, make_evaluation_splits
from purlieu_tools.replication.area_sample import AreaSample

AREA_COUNT = 40
SENTENCES_PER_AREA = 40


def write_city_files(directory, pub_counts):
    areas = [
        f"A{index},area,{10 + index // 4 / 111},{10 + index % 4 / 111},B{index // 4}" for index in range(AREA_COUNT)
    ]
    boroughs = [f"B{index},borough,10,10," for index in range(AREA_COUNT // 4)]
    contents_by_name = {
        "city.yml": "name: Town",
        "measures.yml": yaml.dump({"pubs": {"name": "pubs", "unit": "pubs", "period": "2025", "source": "Test"}}),
        "places.csv": "\n".join(["name,kind,latitude,longitude,borough", *areas, *boroughs]),
        "figures.csv": "\n".join(["place,pubs", *(f"A{index},{count}" for index, count in enumerate(pub_counts))]),
    }
    directory.mkdir(parents=True)
    for name, contents in contents_by_name.items():
        (directory / name).write_text(contents)


def insert_sentences(store, pub_counts):
    """Insert each area's sentences, of which as many mention bars as the area has pubs."""
    rows = []
    for row_id, (area_index, sentence_index) in enumerate(np.ndindex(AREA_COUNT, SENTENCES_PER_AREA)):
        mentions_bars = sentence_index < pub_counts[area_index]
        vector = np.zeros(384, np.int8)
        vector[int(mentions_bars)] = 100
        rows.append(
            dict.fromkeys(("id", "document", "sentence", "key", "author", "fingerprint"), row_id)
            | {"area": f"A{area_index}", "text": "Bars and cocktails." if mentions_bars else "Lawns and hedges."}
            | {"vector": vector.tobytes(), "start": 0, "source": "forum", "voice": "resident"}
            | {"quotable": True, "named": True}
        )
    with store.begin_write() as connection:
        connection.execute(schema.sources.insert().values(name="forum", title="Forum"))
        for table in (schema.documents, schema.sentences, schema.mentions, schema.embeddings):
            connection.execute(table.insert(), rows)


def parse_table_rows(output):
    return [[cell.strip() for cell in line.split("|")[1:-1]] for line in output.splitlines()]


@pytest.fixture(scope="module")
def sample(tmp_path_factory):
    """A city whose pub counts are predictable from its text and independent of position."""
    workspace = Workspace(tmp_path_factory.mktemp("home"), "town")
    pub_counts = np.random.default_rng(1).permutation(AREA_COUNT)
    write_city_files(workspace.user_cities_directory / "town", pub_counts)
    store = Store.open(workspace)
    insert_sentences(store, pub_counts)
    return AreaSample(City.open(workspace), store)


@pytest.mark.parametrize(
    ("method", "uses_text"),
    [
        ("elastic net, context tf-idf", True),
        ("elastic net, sentence embeddings", True),
        ("ours: + other indicators", True),
        ("GP, coordinates only", False),
        ("ours: the same, without embeddings", False),
    ],
)
def test_build_regressors_predicts_text_signal_only_with_text_features(sample, method, uses_text):
    target = sample.get_indicator_values("pubs")
    splits = make_evaluation_splits(target, sample.groups, np.arange(AREA_COUNT), test_share=0.25)
    correlation = compute_mean_score(splits.grouped, build_regressors(sample, "pubs")[method], target)
    assert correlation > 0.9 if uses_text else correlation < 0.4


def test_print_aspect_report_shows_thesis_auc_only_for_stratified_splits(sample, capsys):
    print_aspect_report(sample)
    rows = parse_table_rows(capsys.readouterr().out)
    assert ["words only: frequency score", "1.00", "1.00", "0.58"] in rows
    assert ["words only: frequency score", "1.00", "1.00", "-"] in rows


def test_print_all_indicators_report_prints_row_for_each_indicator(sample, capsys):
    print_all_indicators_report(sample)
    [row] = [row for row in parse_table_rows(capsys.readouterr().out) if row[:1] == ["pubs"]]
    area_count, position_only_correlation, *_ = map(float, row[1:])
    assert area_count == AREA_COUNT
    assert position_only_correlation < 0.4


def test_area_sample_rejects_unbuilt_city_with_build_command(london_workspace):
    with pytest.raises(PurlieuError, match="purlieu build london"):
        AreaSample(City.open(london_workspace), Store.open(london_workspace))
