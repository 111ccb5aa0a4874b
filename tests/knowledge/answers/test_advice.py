"""Station constraints, assumptions, reasons, picks and explanations: the advice that follows from a user's search."""

from dataclasses import replace

import pytest

from purlieu_knowledge.answers import answer_query
from purlieu_knowledge.answers.components.aspect_comparison import AspectComparison
from purlieu_knowledge.knowledge_base import KnowledgeBase
from purlieu_knowledge.search.constraints import evaluate_constraints, filter_areas
from purlieu_knowledge.search.indicator_lookup import find_community_indicator_ids
from purlieu_knowledge.values.profiles import Verdict
from purlieu_knowledge.values.queries import Commute, ConversationContext, Query, SearchConstraints

SEARCH = Query(
    "recommend",
    aspects=("green-nature",),
    constraints=SearchConstraints(rent_pcm=1800, bedrooms=1, commute=(Commute("Bank station", 45),)),
)


def ask_after_search(knowledge_base, kind, *areas, **query_fields):
    return answer_query(knowledge_base, Query(kind, areas, context=ConversationContext(SEARCH), **query_fields))


def find_passing_areas(knowledge_base, **constraint_fields):
    return set(
        filter_areas(knowledge_base, evaluate_constraints(knowledge_base, SearchConstraints(**constraint_fields)))
    )


def test_constraints_require_one_platform_to_meet_line_and_access(london):
    jubilee_areas = find_passing_areas(london, lines=("Jubilee line",))
    step_free_areas = find_passing_areas(london, lines=("Jubilee line",), step_free=True)
    assert {"Canada Water", "Neasden"} <= jubilee_areas
    assert "Canada Water" in step_free_areas
    assert step_free_areas.isdisjoint({"Neasden", "Brixton"})


def test_constraints_exclude_branch_without_night_tube(london):
    areas = find_passing_areas(london, night_tube=True)
    assert "Leytonstone" in areas
    assert areas.isdisjoint({"Angel", "Mill Hill", "Peckham"})


@pytest.mark.parametrize(("area", "has_night_tube"), [("Angel", False), ("Leytonstone", True)])
def test_assess_answers_night_tube_first(london, area, has_night_tube):
    answer = answer_query(london, Query("assess", (area,), ("safety",), SearchConstraints(night_tube=True)))
    assert answer.headline.startswith("Yes") == has_night_tube
    assert answer.sections[0].lines[0].label.startswith(area)
    assert london.city.platforms_note in answer.footnotes


def test_recommend_reports_each_unapplied_request(washington):
    constraints = SearchConstraints(step_free=True, rent_pcm=2000, commute=(Commute("Acme", 20, "walk"),))
    answer = answer_query(
        washington, Query("recommend", constraints=constraints, features=("a lido",), community="Polish")
    )
    assert sorted(request.reason for request in answer.ignored) == ["no_data"] * 4 + ["unknown_place"]
    assert len({chip.removal_message for chip in answer.chips}) == 5


def test_recommend_assumes_room_without_adding_it_to_limits(london):
    constraints = SearchConstraints(rent_pcm=900)
    answer = answer_query(london, Query("recommend", constraints=constraints))
    room_answer = answer_query(london, Query("recommend", constraints=replace(constraints, home="room")))
    assert answer.results == room_answer.results != []
    assert answer.limits == constraints
    assert len(answer.notes) == len(room_answer.notes) + 1


def test_recommend_ranks_on_requested_school_stage(london):
    answer = answer_query(london, Query("recommend", aspects=("schools",), school_stage="secondary"))
    assert all(london.city.indicator_values[result.area]["attainment_8"].rank > 0.8 for result in answer.results)


@pytest.mark.parametrize("page", range(5))
def test_recommend_gives_no_middling_reason_or_unrequested_school_catch(london, page):
    results = answer_query(london, Query("recommend", aspects=("quiet", "nightlife"), page=page)).results
    assert results
    for result in results:
        assert "middling" not in result.reason.lower()
        assert "school" not in result.drawback.lower()


@pytest.mark.parametrize(("judgement", "is_ranked"), [("negative", False), ("positive", True)])
def test_recommend_never_lists_area_that_opinions_call_dear(washington, judgement, is_ranked):
    knowledge_base = KnowledgeBase(washington.city, washington.store)
    for area, area_judgement in (
        ("Georgetown", "negative"),
        ("Dupont Circle", "negative"),
        ("Capitol Hill", judgement),
    ):
        verdict = Verdict(area, "price", area_judgement, "opinions", low=-0.9 if area_judgement == "negative" else 0.3)
        knowledge_base.profiles[area] = replace(knowledge_base.profiles[area], verdicts={"price": verdict})
    answer = answer_query(knowledge_base, Query("recommend", aspects=("price",)))
    areas = [result.area for result in answer.results]
    assert {"Georgetown", "Dupont Circle"}.isdisjoint(areas)
    assert (areas == ["Capitol Hill"]) == is_ranked == (not answer.ignored)


@pytest.mark.parametrize(
    ("term", "expected_ids"),
    [
        ("Polish church", []),
        ("French expats", []),
        ("a church", ["community_christian"]),
        ("mosque", ["community_muslim"]),
    ],
)
def test_find_community_indicator_ids_rejects_broader_group(london, term, expected_ids):
    assert find_community_indicator_ids(london.city, term) == expected_ids


def test_compare_names_dearer_area_when_cheapest_tie(london):
    query = Query("compare", ("Shoreditch", "Bow", "Old Ford"), ("price",), SearchConstraints(bedrooms=1))
    comparison = AspectComparison(london, query, "price")
    assert comparison.winner is None
    assert all(area in comparison.outcome for area in query.areas)


def test_compare_names_only_worst_area_when_asked(london):
    query = Query("compare", ("Chelsea", "Brixton", "Barking"), ("price",), asks_for_worst=True)
    headline = answer_query(london, query).headline
    assert [area for area in query.areas if area in headline] == ["Chelsea"]


def test_compare_after_search_shows_cost_and_commute(london):
    answer = ask_after_search(london, "compare", "Leyton", "Brixton", aspects=("green-nature",))
    assert [section.title for section in answer.sections[:3]] == ["Green space", "Price", "To Bank"]


@pytest.mark.parametrize("areas", [("Hampstead", "Leyton"), ("Leyton", "Hampstead")])
def test_compare_picks_area_within_limits(london, areas):
    assert ask_after_search(london, "compare", *areas, asks_for_pick=True).to_dict()["pick"] == "Leyton"


def test_compare_has_no_pick_for_tie(london):
    assert answer_query(london, Query("compare", ("Bow", "Old Ford"), ("price",))).pick is None


def test_explain_states_failed_constraint_values(london):
    rent = london.city.indicator_values["Chelsea"]["rent_1"].value
    answer = ask_after_search(london, "explain", "Chelsea")
    assert (answer.kind, answer.areas, answer.sections) == ("explain", ("Chelsea",), ())
    assert f"£{rent:,.0f}" in answer.headline and "£1,800" in answer.headline


def test_explain_without_area_covers_listed_areas(london):
    listed_areas = tuple(result.area for result in answer_query(london, SEARCH).results)
    answer = ask_after_search(london, "explain")
    assert answer.areas == tuple(section.area for section in answer.sections) == listed_areas
    assert answer.results == []
