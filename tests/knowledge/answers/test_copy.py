"""Check the wording of whole answers against expected_copy.yml."""

import re
from pathlib import Path

import pytest
import yaml

from purlieu_knowledge.answers import answer_query
from purlieu_knowledge.values.queries import Commute, Query, SearchConstraints

CASES = yaml.safe_load(Path(__file__).with_name("expected_copy.yml").read_bytes())
EXPECTATION_KEYS = {"headline", "headline_pattern", "contains", "excludes", "suggestions"}


def convert_lists_to_tuples(fields):
    return {name: tuple(value) if isinstance(value, list) else value for name, value in fields.items()}


def parse_query(fields):
    query_fields = convert_lists_to_tuples(fields)
    constraint_fields = convert_lists_to_tuples(query_fields.pop("constraints", {}))
    commutes = tuple(Commute(*arguments) for arguments in constraint_fields.pop("commute", ()))
    return Query(**query_fields, constraints=SearchConstraints(**constraint_fields, commute=commutes))


@pytest.mark.parametrize("case", CASES.values(), ids=CASES)
def test_answer_query_matches_expected_copy(request, case):
    expectation_keys = case.keys() - {"city", "query"}
    assert expectation_keys and expectation_keys <= EXPECTATION_KEYS

    answer = answer_query(request.getfixturevalue(case["city"]), parse_query(case["query"]))

    if "headline" in case:
        assert answer.headline == case["headline"]
    if "headline_pattern" in case:
        assert re.fullmatch(case["headline_pattern"], answer.headline), answer.headline
    if "suggestions" in case:
        assert list(answer.suggestions) == case["suggestions"]
    for substring in case.get("contains", ()):
        assert substring in answer.text
    for substring in case.get("excludes", ()):
        assert substring not in answer.text
