import pytest

from purlieu_knowledge.quotes.eligibility import is_quote_eligible
from purlieu_knowledge.store.ranked_quotes import QuoteCandidate


@pytest.fixture
def is_eligible(london):
    """Return a function that tests the eligibility of one opinion on Peckham."""

    def is_eligible(text, aspect, polarity, confidence=0.99, author_role="visitor"):
        candidate = QuoteCandidate(
            area="Peckham",
            aspect=aspect,
            polarity=polarity,
            confidence=confidence,
            sentence_id=1,
            text=text,
            named="Peckham" in text,
            author="",
            author_role=author_role,
            date=None,
            opinion_count=1,
            source="forum",
            is_ingested=False,
        )
        return is_quote_eligible(london.city, candidate)

    return is_eligible


@pytest.mark.parametrize(
    ("text", "aspect", "polarity", "confidence", "expected"),
    [
        ("The streets feel safe.", "safety", "positive", 0.9, True),
        ("The streets feel safe.", "safety", "positive", 0.8, False),
        ("We came to see a band called Panic.", "safety", "negative", 0.9, False),
        ("I've never had a reason to look over my shoulder.", "safety", "positive", 0.99, True),
        ("Plenty of little boutiques everywhere you look.", "nightlife", "negative", 0.9, False),
        ("The pubs were full of cheerful people.", "nightlife", "negative", 0.99, False),
        ("There isn't a pub for miles.", "nightlife", "negative", 0.9, True),
        ("A lovely park is two streets away.", "green-nature", "positive", 0.9, True),
        ("We were handy for Finsbury Park on the Victoria line.", "green-nature", "positive", 0.9, False),
        ("It stands on a retail park, with free parking.", "green-nature", "positive", 0.9, False),
        ("Take the bus to the end of the line for a walk by the river.", "green-nature", "positive", 0.99, False),
        ("Old oaks line every road.", "leafy", "positive", 0.7, True),
    ],
)
def test_is_quote_eligible_requires_confidence_and_aspect_cue(
    is_eligible, text, aspect, polarity, confidence, expected
):
    assert is_eligible(text, aspect, polarity, confidence) is expected


@pytest.mark.parametrize(
    ("text", "author_role", "expected_polarities"),
    [
        ("Some posh streets have a sports car at every door.", "visitor", []),
        ("Bargain hunters will love the stalls.", "resident", []),
        ("The area has plenty of cheap curry houses.", "resident", []),
        ("The pubs round here are expensive.", "resident", []),
        ("Tiny, but cheap.", "visitor", []),
        ("Peckham is surprisingly cheap.", "resident", ["positive"]),
        ("The area is much cheaper than the riverside.", "visitor", ["positive"]),
        ("Peckham isn't very cheap.", "resident", ["negative"]),
        ("It is less expensive to live in than most.", "resident", ["positive"]),
        ("Rents have gone up, and so has coffee.", "resident", ["negative"]),
        ("This is an expensive residential neighbourhood.", "visitor", ["negative"]),
        ("Rents here are lower than in most suburbs.", "host", []),
    ],
)
def test_is_quote_eligible_requires_housing_cost_for_price(is_eligible, text, author_role, expected_polarities):
    assert [
        polarity
        for polarity in ("positive", "negative")
        if is_eligible(text, "price", polarity, author_role=author_role)
    ] == expected_polarities


@pytest.mark.parametrize(
    ("text", "aspect", "expected"),
    [
        ("Man held after attack on cyclist - Peckham", "safety", False),
        ("I was attacked on my way home.", "safety", True),
        ("We were warned that the area is rough.", "safety", False),
        ("Peckham used to be dangerous.", "safety", False),
        ("These streets were once rough.", "safety", False),
        ("I was worried that there would be no cafes.", "dining", False),
        ("I was worried walking back in the dark.", "safety", True),
        ("It doesn't get the school groups.", "schools", False),
    ],
)
def test_is_quote_eligible_rejects_hearsay_headlines_and_past_complaints(is_eligible, text, aspect, expected):
    assert is_eligible(text, aspect, "negative") is expected


@pytest.mark.parametrize(
    ("text", "aspect", "expected"),
    [
        ("We enjoyed the British Museum.", "cultured", False),
        ("The galleries are ten minutes off by bus.", "cultured", False),
        ("Good shops, and well served by bus.", "shopping", True),
        ("Good shops, and handy for the Victoria line.", "shopping", True),
        ("Peckham has better galleries than Mayfair.", "cultured", True),
        ("A pretty, friendly place.", "general", False),
        ("A pretty, friendly area.", "general", True),
        ("The tube is a five minute walk past the church and the library.", "transit-location", False),
        ("Trains reach the coast in an hour and run all night.", "transit-location", True),
        ("A lovely area" + ", and so on" * 30, "general", False),
    ],
)
def test_is_quote_eligible_requires_praise_to_be_local(is_eligible, text, aspect, expected):
    assert is_eligible(text, aspect, "positive") is expected
