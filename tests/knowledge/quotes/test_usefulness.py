import pytest

from purlieu_knowledge.quotes.usefulness import is_informative


@pytest.mark.parametrize(
    ("text", "author_role", "expected"),
    [
        ("It's a really fun area", "resident", False),
        ("Peckham is a great part of London.", "resident", False),
        ("Peckham is noisy.", "resident", True),
        ("My flat shakes when the freight trains pass.", "resident", True),
        ("Only a five minute walk to Peckham Rye station.", "visitor", False),
        ("The sofa bed was comfortable enough.", "visitor", False),
        ("They sent a courtesy taxi through the traffic.", "visitor", False),
        ("Free parking behind the kitchens.", "visitor", False),
        ("Parking on the street needs a permit.", "visitor", True),
        ("A safe, leafy street of Victorian terraces.", "host", False),
        ("A leafy street of Victorian terraces.", "host", True),
        ("A leafy street of Victorian terraces and a numb", "host", False),
    ],
)
def test_is_informative_requires_specific_statement_on_area(london, text, author_role, expected):
    assert is_informative(london.city, text, author_role) is expected
