import json

from purlieu_knowledge.answers import AFTER_DARK_ASPECTS, answer_query
from purlieu_knowledge.values.queries import Query, SearchConstraints


def assess_area(knowledge_base, area, *aspects, **query_fields):
    return answer_query(knowledge_base, Query("assess", (area,), aspects, **query_fields))


def list_indicator_ids(section):
    return [line.indicator.indicator_id for line in section.lines if line.indicator]


def test_assess_keeps_aspect_order(marlowick):
    verdicts = assess_area(marlowick, "Elvermere", "price", "safety").verdicts
    assert [(verdict.aspect, verdict.verdict) for verdict in verdicts] == [
        ("price", "negative"),
        ("safety", "positive"),
    ]


def test_assess_quotes_both_polarities_verbatim_with_dates(marlowick):
    post_lines = (marlowick.city.directory / "posts.jsonl").read_text("utf-8").splitlines()
    posts = [json.loads(line) for line in post_lines]
    quotes = assess_area(marlowick, "Quillgate", "safety").quotes
    assert {quote.polarity for quote in quotes} == {"positive", "negative"}
    for quote in quotes:
        assert any(quote.text in post["text"] and post["date"] == quote.date for post in posts)


def test_assess_uses_indicators_when_area_has_no_text(marlowick):
    answer = assess_area(marlowick, "Yarlsey", "price")
    [verdict] = answer.verdicts
    assert (verdict.basis, verdict.author_count) == ("figures", 0)
    assert answer.sections[0].lines[0].indicator.value == 1050
    assert answer.quotes == []


def test_assess_names_missing_indicator(marlowick):
    [section] = assess_area(marlowick, "Yarlsey", "schools").sections
    assert section.verdict.verdict == "unknown"
    assert section.verdict.missing_indicator in section.lines[0].text


def test_assess_applies_after_dark_only_to_after_dark_aspects(marlowick):
    default_sections, after_dark_sections = (
        assess_area(marlowick, "Quillgate", "safety", "price", after_dark=after_dark).sections
        for after_dark in (False, True)
    )
    assert "safety" in AFTER_DARK_ASPECTS and "price" not in AFTER_DARK_ASPECTS
    assert after_dark_sections[0].opinion_summaries != default_sections[0].opinion_summaries
    assert after_dark_sections[1] == default_sections[1]


def test_assess_gives_build_command_only_to_operator_when_text_is_not_loaded(london):
    answer = assess_area(london, "Camden Town", "safety", "price")
    assert [verdict.basis for verdict in answer.verdicts] == ["figures", "figures"]
    assert "purlieu" not in str(answer.to_dict())
    assert "purlieu build london" in answer.operator_hint


def test_assess_omits_transport_indicator_for_dining(london):
    [section] = assess_area(london, "Bermondsey", "dining").sections
    assert list_indicator_ids(section) == ["restaurants", "pubs"]


def test_assess_prepends_traits_when_overall_verdict_is_unknown(london):
    answer = assess_area(london, "Hampstead", "live")
    assert (answer.kind, answer.aspects) == ("assess", ("live",))
    assert [section.layout for section in answer.sections[:2]] == ["traits", "traits"]
    assert (answer.verdicts[-1].aspect, answer.verdicts[-1].verdict) == ("live", "unknown")


def test_assess_does_not_suggest_overview_after_overall_aspect(london):
    overview_suggestion = assess_area(london, "Tooting", "safety").suggestions[-1]
    assert overview_suggestion not in assess_area(london, "Tooting", "live").suggestions


def test_assess_shows_three_indicators_for_single_verdict(london):
    [section] = assess_area(london, "Balham", "family").sections
    assert len(set(list_indicator_ids(section)) & set(london.aspects["family"].indicator_weights)) == 3


def test_assess_uses_cost_of_requested_home(london):
    constraints = SearchConstraints(is_buying=True, bedrooms=3)
    [verdict] = assess_area(london, "Dulwich", "price", constraints=constraints).verdicts
    assert [indicator.indicator_id for indicator in verdict.indicators] == ["price_house"]
    assert verdict.low <= verdict.score <= verdict.high


def test_assess_states_pollution_only_when_text_asks_for_it(london):
    pollution = london.profiles["Putney"].indicators["no2"]
    air_headline = assess_area(london, "Putney", "green-nature", text="how clean is the air in Putney?").headline
    assert f"{pollution.value:g} {pollution.unit} of {pollution.name}" in air_headline
    assert pollution.name not in assess_area(london, "Putney", "green-nature", text="is Putney leafy?").headline
