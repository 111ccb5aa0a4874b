from purlieu_knowledge.answers.components.places import build_place_section


def test_build_place_section_omits_borough_with_same_name(london):
    section = build_place_section(london, "Croydon", position=1)
    assert (section.position, section.title, section.location) == (1, "Croydon", "zone 5")


def test_build_place_section_gives_borough_no_location(london):
    section = build_place_section(london, "Croydon (borough)")
    assert (section.title, section.location) == ("Croydon borough", "")
