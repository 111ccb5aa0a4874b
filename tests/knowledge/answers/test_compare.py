from itertools import pairwise

from purlieu_knowledge.answers import answer_query
from purlieu_knowledge.values.queries import Query


def compare_areas(knowledge_base, areas, *aspects):
    return answer_query(knowledge_base, Query("compare", areas, aspects))


def test_compare_keeps_area_order(marlowick):
    answer = compare_areas(marlowick, ("Elvermere", "Dunnerby"), "price")
    assert [verdict.area for verdict in answer.verdicts] == ["Elvermere", "Dunnerby"]


def test_compare_cites_only_indicators_on_which_winner_leads(london):
    areas = [area.name for area in london.city.areas[::9]]
    checked_count = 0
    for aspect in ("family", "safety", "quiet", "green-nature", "transit-location", "nightlife", "posh"):
        weights = london.aspects[aspect].indicator_weights
        for pair in pairwise(areas):
            section = compare_areas(london, pair, aspect).sections[0]
            if section.outcome not in pair or not section.cited_indicators:
                continue
            checked_count += 1
            winner, loser = pair if section.outcome == pair[0] else pair[::-1]
            for indicator_id in {indicator.indicator_id for indicator in section.cited_indicators}:
                winner_value = london.city.indicator_values[winner][indicator_id].value
                loser_value = london.city.indicator_values[loser][indicator_id].value
                assert (winner_value - loser_value) * weights[indicator_id] > 0, section.text
    assert checked_count > 200


def test_compare_shows_separating_indicator_first(london):
    section = compare_areas(london, ("Balham", "Tooting"), "family").sections[0]
    assert (section.outcome, section.lines[0].indicator.indicator_id) == ("Balham", "crime_violence")


def test_compare_area_with_borough_requires_winner_to_lead_on_crime_rate(london):
    boroughs = [place.name for place in london.city.gazetteer if place.kind == "borough"]
    winner_loser_pairs = []
    for borough, area in zip(boroughs * 3, london.city.areas[::5], strict=False):
        outcome = compare_areas(london, (borough, area.name), "safety").sections[0].outcome
        # Only a winner's name starts with a capital letter.
        if outcome[0].isupper():
            winner_loser_pairs.append((borough, area.name) if outcome.endswith("borough") else (area.name, borough))
    assert len(winner_loser_pairs) > 30
    indicator_values = london.city.indicator_values
    for winner, loser in winner_loser_pairs:
        assert indicator_values[winner]["crime_rate"].value <= indicator_values[loser]["crime_rate"].value


def test_compare_qualifies_winner_when_both_verdicts_are_negative(london):
    verdicts = (london.get_verdict(area.name, "safety") for area in london.city.areas)
    negative_verdicts = [verdict for verdict in verdicts if verdict.verdict == "negative"]
    worst, *_, best = sorted(negative_verdicts, key=lambda verdict: verdict.score)
    answer = compare_areas(london, (worst.area, best.area), "safety")
    section = answer.sections[0]
    assert section.outcome == best.area
    assert answer.headline.startswith(best.area)
    # The line's body is the phrase for the negative verdict.
    assert section.lines[1].body in answer.headline


def test_compare_uses_essential_aspects_when_overall_verdict_is_unknown(london):
    answer = compare_areas(london, ("Clapham", "Peckham"), "live")
    assert answer.aspects == ("live",)
    assert [verdict.aspect for verdict in answer.verdicts[::2]] == ["price", "safety", "transit-location"]
