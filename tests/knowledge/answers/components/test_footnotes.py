from purlieu_knowledge.answers.components.footnotes import build_source_footnotes


def test_build_source_footnotes_credits_each_source_once(london):
    indicator_ids = ("crime_rate", "cultural_venues", "crime_adjusted", "late_venues", "rent_room")
    indicators = [london.profiles["Soho"].indicators[indicator_id] for indicator_id in indicator_ids]
    assert build_source_footnotes(indicators) == (
        "Figures: partly estimated from Met Police, year to Feb 2026; GLA, about 2023 and 2024; "
        "estimated from ONS, year to Mar 2026.",
    )
