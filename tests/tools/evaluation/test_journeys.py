from purlieu_knowledge.workspace import Workspace
from purlieu_tools.evaluation.journeys import score_journeys


def test_score_journeys_meets_accuracy_floor_on_held_out_cells(mirror, tmp_path):
    score = score_journeys(Workspace(tmp_path, mirror=mirror))["district to the cell's centre"]
    assert abs(score.median_bias) <= 1
    assert score.median_error <= 3
    assert score.percent_within_tolerance >= 75
