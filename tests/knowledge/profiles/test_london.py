"""London's verdicts against common knowledge. Fix a failure in the scoring or the data, never for a single area."""

import pytest

from purlieu_knowledge.aspects import load_aspects

REQUIRED_VERDICTS = {
    ("price", "negative"): "Mayfair, Chelsea, Hampstead, Notting Hill, Marylebone, Richmond, Islington, Barnes",
    ("price", "positive"): "Dagenham, Thamesmead, Erith, New Addington, Bexley (borough)",
    ("posh", "positive"): "Belgravia, Knightsbridge, Hampstead, Barnes, Dulwich, Totteridge",
    ("posh", "negative"): "Edmonton, Harlesden, Barking, Thamesmead",
    ("nightlife", "positive"): "Soho, Shoreditch, Camden Town, Brixton, Dalston, Clapham",
    ("nightlife", "negative"): "Totteridge, Biggin Hill, Sanderstead",
    ("quiet", "negative"): "Soho, Shoreditch, Camden Town, Brixton, King's Cross, Covent Garden",
    ("quiet", "positive"): "Chislehurst, Totteridge, Upminster",
    # Transport noise, the anchor indicator, is above the median.
    ("quiet", "mixed"): "Downe, Pinner",
    ("safety", "positive"): "Pinner, Barnes, Cheam, Teddington, Richmond upon Thames (borough)",
    ("safety", "negative"): "Soho, Stratford, Wood Green, Croydon, Hackney (borough)",
    # The visitor-adjusted crime rate, an anchor indicator, equals the median.
    ("safety", "mixed"): "Westminster (borough)",
    ("transit-location", "positive"): "King's Cross, Waterloo, Stratford, Brixton, Paddington",
    ("transit-location", "negative"): "Biggin Hill, Downe, Harefield",
    ("green-nature", "positive"): "Richmond, Hampstead, Blackheath, Dulwich, Greenwich, Putney",
    ("dining", "positive"): "Soho, Chinatown, Shoreditch, Brixton, Islington, Bermondsey",
    ("shopping", "positive"): "Mayfair, Covent Garden, Stratford, Shepherd's Bush, Bromley",
    ("cultured", "positive"): "Covent Garden, Bloomsbury, South Kensington, Barbican",
    ("multicultural", "positive"): "Tottenham, Harlesden, East Ham, Southall, Wembley, Whitechapel",
    ("family", "positive"): "Dulwich, Muswell Hill, Barnes, East Sheen, Pinner",
}
FORBIDDEN_VERDICTS = {
    ("safety", "positive"): "Tottenham, Peckham, Camden Town, Edmonton, Harlesden",
    ("quiet", "positive"): "Romford, Stratford, Wood Green, Croydon, Peckham, Hounslow",
    ("green-nature", "positive"): "Shoreditch, Aldgate, Earls Court, Soho",
    ("green-nature", "negative"): "Downe, Pinner, Biggin Hill, Chislehurst, Wimbledon, Tooting, Walthamstow",
    ("dining", "negative"): "Tooting, Southall, Ilford, Peckham",
    ("shopping", "negative"): "Ilford, Kingston upon Thames, Hounslow, Romford",
    ("family", "negative"): "Stoke Newington, Crouch End, Balham, Clapham, Greenwich, Wimbledon",
    ("family", "positive"): "Soho, Shoreditch",
    ("multicultural", "positive"): "Upminster, Biggin Hill, Barnes",
}


def list_cases(areas_by_verdict):
    """Flatten a table above to (area, aspect, verdict) tuples."""
    return {
        (area, aspect, verdict) for (aspect, verdict), areas in areas_by_verdict.items() for area in areas.split(", ")
    }


def test_london_verdicts_match_common_knowledge(london):
    def is_actual_verdict(case):
        area, aspect, verdict = case
        return london.profiles[area].verdicts[aspect].verdict == verdict

    assert [case for case in list_cases(REQUIRED_VERDICTS) if not is_actual_verdict(case)] == []
    assert [case for case in list_cases(FORBIDDEN_VERDICTS) if is_actual_verdict(case)] == []


@pytest.mark.parametrize(("role", "years_ago"), [("visitor", 20), ("host", 0), ("resident", 20)])
def test_london_negative_verdicts_survive_non_local_votes(london, make_opinions, compute_profiles, role, years_ago):
    cases = [
        (area, aspect)
        for aspect in ("price", "quiet", "safety")
        for area in REQUIRED_VERDICTS[aspect, "negative"].split(", ")
    ]
    opinions = []
    for area, aspect in cases:
        opinions += make_opinions(area, aspect, positive=400, role=role, years_ago=years_ago)
    profiles = compute_profiles(london.city, opinions)
    verdicts = [profiles[area].verdicts[aspect] for area, aspect in cases]
    divergence = None if role == "host" else "better"
    assert {(verdict.verdict, verdict.opinion_divergence) for verdict in verdicts} == {("negative", divergence)}


@pytest.mark.parametrize("aspect", ["price", "safety", "transit-location"])
def test_london_main_verdicts_are_known_or_name_missing_indicator(london, aspect):
    verdicts = [profile.verdicts[aspect] for profile in london.profiles.values()]
    assert all(verdict.verdict != "unknown" or verdict.missing_indicator for verdict in verdicts)


def test_london_indicators_cover_90_percent_of_areas(london):
    for aspect in load_aspects(london.city).values():
        if aspect.indicator_weights and aspect.id != "schools":
            verdicts = [london.profiles[area.name].verdicts[aspect.id] for area in london.city.areas]
            assert sum(2 <= len(verdict.indicators) <= 5 for verdict in verdicts) >= 0.9 * len(verdicts), aspect.id
