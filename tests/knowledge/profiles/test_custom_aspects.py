from purlieu_knowledge.profiles.builder import load_current_profiles, refresh_profiles
from purlieu_knowledge.profiles.custom_aspects import extract_custom_aspect_opinions
from purlieu_knowledge.store import schema
from purlieu_knowledge.store.opinions import stream_opinions

LEAFY_ASPECT = "leafy: trees, park, common; not: concrete"


def test_custom_aspect_gets_verdicts_from_keywords(make_city, store, add_post):
    for _ in range(3):
        for text in ("Trees line every street.", "We walk on the common daily.", "There is a big car park."):
            add_post("A0", text)
        for text in ("Nothing here except concrete.", "There isn't a single tree.", "A1 is bleak but A0 has a park."):
            add_post("A1", text)
    profiles = load_current_profiles(make_city(aspects=LEAFY_ASPECT), store)
    verdicts = [profiles[area].verdicts["leafy"] for area in ("A0", "A1", "A2")]
    assert [(verdict.verdict, verdict.positive_count, verdict.negative_count) for verdict in verdicts] == [
        ("positive", 6, 0),
        ("negative", 0, 6),
        ("unknown", 0, 0),
    ]


def test_extract_custom_aspect_opinions_tracks_new_text_and_changed_keywords(make_city, store, add_post):
    def extract_opinion_texts(aspects):
        extract_custom_aspect_opinions(make_city(aspects=aspects), store)
        return sorted(opinion.text for opinion in stream_opinions(store))

    add_post("A0", "Old trees.")
    add_post("A0", "Hedges everywhere.")
    assert extract_opinion_texts(LEAFY_ASPECT) == ["Old trees."]
    add_post("A0", "A fine park.")
    assert extract_opinion_texts(LEAFY_ASPECT) == ["A fine park.", "Old trees."]
    assert extract_opinion_texts("leafy: hedge") == ["Hedges everywhere."]
    assert extract_opinion_texts("") == []


def test_custom_aspect_opinions_are_restored_after_reextraction(make_city, store, add_post):
    city = make_city(aspects=LEAFY_ASPECT)
    add_post("A0", "Old trees.")
    refresh_profiles(city, store)
    with store.begin_write() as connection:
        connection.execute(schema.opinions.delete())
    refresh_profiles(city, store)
    assert load_current_profiles(city, store)["A0"].verdicts["leafy"].positive_count == 1
