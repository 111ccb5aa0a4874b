import pytest

from purlieu_knowledge.answers import answer_query
from purlieu_knowledge.values.queries import IgnoredRequest, Query, SearchConstraints


@pytest.mark.parametrize(
    ("feature", "area", "word"),
    [
        ("near a lido", "Sallowdock", "lido"),
        ("Sunday market", "Quillgate", "sunday"),
        ("villagey", "Elvermere", "village"),
    ],
)
def test_recommend_ranks_by_feature_and_quotes_evidence(marlowick, feature, area, word):
    answer = answer_query(marlowick, Query("recommend", features=(feature,)))
    assert answer.ignored == ()
    assert answer.results[0].area == area
    assert all(word in section.quotes[0].text.lower() for section in answer.sections)


@pytest.mark.parametrize("feature", ["a ski slope", "a garden", "a landlord who takes pets"])
def test_recommend_ignores_feature_without_evidence(marlowick, feature):
    answer = answer_query(marlowick, Query("recommend", features=(feature,)))
    assert answer.ignored == (IgnoredRequest(feature, "no_data"),)
    assert len(answer.results) == 3


def test_recommend_ignores_feature_found_only_outside_constraints(marlowick):
    constraints = SearchConstraints(exclude=("Quillgate",))
    answer = answer_query(marlowick, Query("recommend", constraints=constraints, features=("Sunday market",)))
    assert answer.ignored == (IgnoredRequest("Sunday market", "no_data"),)


@pytest.mark.parametrize(("area", "has_feature"), [("Sallowdock", True), ("Dunnerby", False)])
def test_assess_reports_whether_area_has_feature(marlowick, area, has_feature):
    answer = answer_query(marlowick, Query("assess", (area,), features=("a lido",)))
    assert (answer.kind, bool(answer.quotes), bool(answer.ignored)) == ("assess", has_feature, not has_feature)
