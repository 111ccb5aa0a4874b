import pytest

from purlieu_knowledge.protected_groups import mentions_protected_group


@pytest.mark.parametrize(
    "text",
    [
        "Lots of SOMALIS live there",
        "a mostly black neighborhood",
        "It's safe because it's very white.",
        "full of Eastern Europeans",
        "Cheap Indian food, but too many Indians.",
        "near the mosque",
    ],
)
def test_mentions_protected_group_detects_group_terms(text):
    assert mentions_protected_group(text)


@pytest.mark.parametrize(
    "text",
    [
        "Cheap Jamaican and African food.",
        "Quiet, with Indian/Italian restaurants and an Irish pub",
        "Take a black cab past the white terraces.",
        "Safe enough near the White House",
    ],
)
def test_mentions_protected_group_ignores_cuisines_and_colours(text):
    assert not mentions_protected_group(text)
