import pytest

from purlieu_knowledge.answers.components.verdicts import describe_verdict
from purlieu_knowledge.values.profiles import Verdict


@pytest.mark.parametrize(("role", "expected"), [("visitor", "well liked by visitors"), ("resident", "well liked")])
def test_describe_verdict_names_non_resident_majority(marlowick, role, expected):
    verdict = Verdict(
        "Elvermere", "general", "positive", "opinions", positive_count=30, author_counts_by_role={role: 30}
    )
    assert describe_verdict(marlowick, verdict) == expected
