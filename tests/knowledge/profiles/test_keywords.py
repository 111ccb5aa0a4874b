import pytest

from purlieu_knowledge.profiles.builder import load_current_profiles, refresh_profiles
from purlieu_knowledge.profiles.keywords import extract_keywords
from purlieu_knowledge.store import schema


def test_distinctive_keywords_persist_until_their_text_is_deleted(make_city, store, add_post):
    city = make_city()
    document_ids = [add_post("A0", "Bob served breakfast by the canal, near the pubs.") for _ in range(8)]
    for index in range(1, 6):
        for _ in range(8):
            add_post(f"A{index}", "There are pubs.")
    refresh_profiles(city, store, predict=True)
    refresh_profiles(city, store)
    keywords = {area: profile.terms for area, profile in load_current_profiles(city, store).items() if profile.terms}
    assert keywords == {"A0": ("the canal",), "B0": ("the canal",)}

    with store.begin_write() as connection:
        connection.execute(schema.documents.delete().where(schema.documents.c.id.in_(document_ids)))
    refresh_profiles(city, store)
    assert load_current_profiles(city, store)["A0"].terms == ()


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Not far from the river and a farmers' market.", {"the river", "the farmers market"}),
        ("No pubs at all, but two cafés.", {"cafes"}),
        ("We stayed on Market Street at the Castle Hotel.", set()),
        ("The mini bar was empty and the car park full.", set()),
    ],
)
def test_extract_keywords_ignores_negations_names_and_other_senses(make_city, text, expected):
    assert extract_keywords(make_city(), text) == expected
