import pytest

from purlieu_knowledge.aspects import load_aspects
from purlieu_knowledge.geography.city import City
from purlieu_knowledge.tabular.errors import InvalidValueError, MalformedFileError
from purlieu_models.sentiment.labels import ASPECTS

INDICATOR_DEFINITIONS = "community_white: {name: white residents, unit: '%', period: 2021, source: Census}"


@pytest.fixture
def load_user_aspects(town, write_file):
    def load_user_aspects(text):
        write_file("home/cities/tinytown/measures.yml", INDICATOR_DEFINITIONS)
        write_file("home/aspects.yml", text)
        return load_aspects(City.open(town))

    return load_user_aspects


def test_load_aspects_defaults_to_model_aspects(town):
    aspects = load_aspects(City.open(town))
    assert tuple(aspects) == ASPECTS
    assert not any(aspect.is_custom for aspect in aspects.values())


@pytest.mark.parametrize(
    "text",
    [
        "leafy: trees, park, common; not: concrete",
        'leafy: "trees, park, common; not: concrete"',
        "\ufeffLeafy: Trees,Park , common ;NOT concrete\r\n\r\n",
        "leafy:\n\twords:\xa0[trees, park, common]\n\tnot: [concrete]",
        "leafy:\n  Words: trees, park, common\n  not:\n    - concrete",
    ],
)
def test_load_aspects_accepts_syntax_variants(load_user_aspects, text):
    aspect = load_user_aspects(text)["leafy"]
    assert (aspect.words, aspect.negative_words, aspect.is_custom) == (("trees", "park", "common"), ("concrete",), True)


def test_load_aspects_amends_bundled_aspect_by_label(load_user_aspects):
    aspects = load_user_aspects("Green space: lawns")
    assert len(aspects) == len(ASPECTS)
    assert not aspects["green-nature"].is_custom
    assert {"lawns", "park"} <= set(aspects["green-nature"].words)


@pytest.mark.parametrize(
    ("text", "error_type", "reported_value"),
    [
        ("leafy trees", MalformedFileError, "each line"),
        ("leafy: [trees", MalformedFileError, "YAML"),
        ("leafy:", InvalidValueError, "leafy.*words"),
        ("leafy: {wrods: trees}", InvalidValueError, "leafy.*'wrods'"),
        ("leafy: {figures: {canopy: 1}}", InvalidValueError, r"leafy\.figures.*canopy"),
        ("leafy: {words: trees, bands: [0.9, 0.1]}", InvalidValueError, r"leafy\.bands.*\['0.9', '0.1'\]"),
        ("leafy: {figures: {community_white: nan}}", InvalidValueError, r"leafy\.figures.*nan"),
        ("safety: {figures: {community_white: 1}}", InvalidValueError, "community_white.*ethnicity"),
    ],
)
def test_load_aspects_rejects_invalid_entry(load_user_aspects, town, text, error_type, reported_value):
    with pytest.raises(error_type, match=reported_value) as raised:
        load_user_aspects(text)
    assert raised.value.file == town.home / "aspects.yml"
