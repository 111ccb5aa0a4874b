import pytest

from purlieu_knowledge.extraction.entity_linking import EntityLinker
from purlieu_knowledge.extraction.lexicon import load_lexicon
from purlieu_knowledge.geography.city import BUNDLED_CITIES_DIRECTORY, City

LONDON = City(BUNDLED_CITIES_DIRECTORY / "london")
LINKER = EntityLinker(LONDON, load_lexicon("ordinary"))


@pytest.mark.parametrize(
    ("text", "expected_sense"),
    [
        ("Chelsea is pricey", "area"),
        ("We watched the match at a pub in Chelsea", "area"),
        ("Chelsea were dreadful", "club"),
        ("Fulham have had a poor season", "club"),
        ("too many tottenham fans about", "club"),
        ("Victoria is a wonderful host", "person"),
        ("We loved Chelsea's flat", "person"),
        ("Victoria is noisy at night", "area"),
        ("Westminster is full of corrupt politicians", "government"),
        ("Westminster is full of tourists", "area"),
        ("Blame Hackney council", "government"),
        ("We booked the Novotel Greenwich", "venue"),
        ("The Marylebone was overpriced", "venue"),
        ("Try the Brixton Ritzy tonight", "venue"),
        ("Lovely Quiet Flat In Leafy Brixton Hideaway", "area"),
        ("down the old fulham road", "street"),
        ("opposite Balham tube", "station"),
        ("opposite Balham station", "station"),
        ("Greenwich Park is huge", "feature"),
        ("Clapham North is calm", "feature"),
        ("Soho in New York is dear", "abroad"),
        ("When I was in Manhattan, Chelsea was dear", "abroad"),
        ("I grew up in Leeds but Chelsea is home", "area"),
        ("a trip to Stratford-upon-Avon", "abroad"),
        ("eggs and ham for breakfast", "word"),
        ("Ham was served with Eggs", "word"),
        ("Ham is very green", "area"),
        ("the cleaner was an angel", "word"),
        ("i rent in angel now", "area"),
        ("see https://example.com/news/penge-story", "word"),
    ],
)
def test_link_mentions_classifies_sense_from_context(text, expected_sense):
    assert [mention.sense for mention in LINKER.link_mentions(text)] == [expected_sense]


@pytest.mark.parametrize(
    ("text", "geotag", "expected_place"),
    [
        ("Camden is loud", None, "Camden Town"),
        ("the borough of Camden is big", None, "Camden (borough)"),
        ("Hayes is calm", "Beckenham", "Hayes (Bromley)"),
        ("Hayes is calm", "Southall", "Hayes (Hillingdon)"),
        ("Hayes or West Wickham", "Southall", "Hayes (Bromley)"),
    ],
)
def test_link_mentions_disambiguates_homonyms_by_context_and_geotag(text, geotag, expected_place):
    assert LINKER.link_mentions(text, geotag and LONDON.gazetteer[geotag])[0].place.name == expected_place
