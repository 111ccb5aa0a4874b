import pytest

from purlieu_knowledge.answers import answer_query
from purlieu_knowledge.quotes.highlights import NameUsage, select_highlights
from purlieu_knowledge.quotes.names import find_venue_names
from purlieu_knowledge.values.queries import ConversationContext, Query


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("We love Brixton market, the Ritzy and Brockwell Park.", ["Brixton Market", "Ritzy", "Brockwell Park"]),
        ("Take the Victoria Line from Brixton to North London on Sunday.", []),
        ("The Turkish cafes are by Tesco and the Grange Hotel.", []),
        ("Local parks are small.", []),
        ("We like Elephant and Castle and Kingston upon Thames.", []),
        ("We picnic on Clapham Common.", ["Clapham Common"]),
        ("The nearest tube is Clapham Common.", []),
    ],
)
def test_find_venue_names_skips_areas_transport_and_chains(london, text, expected):
    assert [name.text for name in find_venue_names(london.city, text)] == expected


def test_select_highlights_keeps_one_variant_of_each_local_name(london):
    def build_usage(name, author_count):
        return NameUsage(name.lower(), name, author_count, author_count / 30, [1])

    everywhere = build_usage("Grand Mall", 12)
    usages_by_area = {area: [everywhere] for area in ("Ealing", "Romford", "Hampstead", "Sutton")}
    usages_by_area["Brixton"] = [everywhere, build_usage("Elm Road", 5), build_usage("Elm Market", 8)]
    usages_by_area["Peckham"] = [build_usage("Oak Hall", 2)]
    highlights = select_highlights(london.city, usages_by_area)
    assert {area: [usage.name for usage in usages] for area, usages in highlights.items()} == {
        "Brixton": ["Elm Market"]
    }


def test_overview_opens_with_quoted_highlights(marlowick):
    answer = answer_query(marlowick, Query("overview", ("Brindlecote",)))
    assert answer.to_dict()["highlights"] == [
        {"area": "Brindlecote", "name": "Tin Whistle Theatre", "mention_count": 3}
    ]
    for highlight in answer.highlights:
        assert highlight.name in answer.headline
        assert any(highlight.name in quote.text for quote in answer.sections[0].quotes)


def test_repeated_overview_has_new_quotes_until_none_remain(marlowick):
    shown_keys = frozenset()
    for page in range(40):
        context = ConversationContext(shown_quotes=shown_keys)
        answer = answer_query(marlowick, Query("overview", ("Elvermere",), page=page, context=context))
        if not answer.quotes:
            break
        assert bool(answer.verdicts) == (page == 0)
        assert shown_keys.isdisjoint(quote.key for quote in answer.quotes)
        shown_keys |= {quote.key for quote in answer.quotes}
    assert page > 1
    assert answer.sections == ()
