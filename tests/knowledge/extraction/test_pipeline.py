import pytest

from purlieu_knowledge.values.documents import Document


def test_extract_opinions_assigns_each_place_its_own_polarity(extract_opinions):
    assert extract_opinions("Dulwich is very safe, but Croydon is dangerous at night.") == {
        ("Dulwich", "safety", "positive"),
        ("Croydon", "safety", "negative"),
    }


def test_extract_opinions_requires_geotag_for_unnamed_area(extract_opinions):
    text = "The neighbourhood felt very safe after dark."
    assert extract_opinions(text, area="Penge") == {("Penge", "safety", "positive")}
    assert extract_opinions(text) == set()


def test_extract_opinions_ignores_nearby_destination(extract_sentences):
    [sentence] = extract_sentences("We were only a two minute walk from Bayswater tube.", area="Paddington")
    assert (sentence.areas, sentence.named_areas) == (("Paddington",), ())


@pytest.mark.parametrize(
    ("text", "area"),
    [
        ("We walked to Soho, which is very noisy.", "Soho"),
        pytest.param(
            "We went to Croydon and the streets were very noisy.",
            "Croydon",
            marks=pytest.mark.xfail(reason="The bundled model's probability is below its threshold", strict=True),
        ),
    ],
)
def test_extract_opinions_assigns_opinion_to_destination_not_geotag(extract_opinions, text, area):
    assert extract_opinions(text, area="Holborn") == {(area, "quiet", "negative")}


def test_extract_opinions_omits_geotag_when_destination_may_be_the_subject(extract_opinions):
    opinions = extract_opinions("We went to Croydon and the streets were very noisy.", area="Holborn")
    assert "Holborn" not in {area for area, _, _ in opinions}


def test_extract_opinions_maps_station_surroundings_to_its_area(extract_opinions):
    assert ("Balham", "safety", "negative") in extract_opinions("The streets behind Balham station feel dangerous.")


def test_extract_opinions_assigns_opinion_to_antecedent_of_pronoun(extract_opinions):
    assert extract_opinions("I live in Penge. It's really safe.") == {("Penge", "safety", "positive")}


@pytest.mark.parametrize(
    "text",
    [
        "Does Balham have good pubs?",
        "is the area safe at night",
        "We are searching for a calm, affordable street in Balham.",
        "We were hoping for a quiet street close to the tube.",
        "The bedroom was tiny and the shower was cold.",
        "Paris is really dangerous at night.",
        "Quarrendon is a rough and dangerous neighbourhood.",
        "We never felt safe in Manchester.",
        "Richmond, Virginia is a lovely safe area.",
        "Chelsea were awful in the second half of the match.",
        "Le quartier est très calme avec des restaurants et des bars.",
    ],
)
def test_extract_opinions_ignores_questions_wishes_and_other_subjects(extract_opinions, text):
    assert extract_opinions(text, area="Penge") == set()


@pytest.mark.parametrize(
    "text",
    [
        "If Penge were safe I would move there.",
        "I'd move to Penge if it were safe.",
        "Unless Penge is cheap we can't go.",
        "Aren't Penge and Sydenham lovely!",
        "Penge is safe /s",
        "I've heard Penge is lovely and cheap.",
        "A friend told me Penge is rough.",
        "We were told that Penge was unsafe, which turned out to be nonsense.",
        "The website claims it is in a quiet area.",
        "I thought the area would be noisy.",
        "Penge was really dangerous in the 90s.",
        "In the 1880s Penge was a dangerous slum.",
        "Our last hotel was in a really dangerous area.",
        "The area where we live back home is very safe.",
    ],
)
def test_extract_opinions_ignores_non_factual_sentences(extract_opinions, text):
    assert extract_opinions(text, area="Penge") == set()


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("We were warned that the area is rough but we felt very safe.", ("safety", "positive")),
        ("We heard sirens and traffic in the street all night.", ("quiet", "negative")),
        ("As other reviews say, it is very close to the tube.", ("transit-location", "positive")),
        ("If I were you I'd avoid Penge.", ("general", "negative")),
        ("Isn't far from the station.", ("transit-location", "positive")),
    ],
)
def test_extract_opinions_keeps_assertions_that_resemble_non_factual_sentences(extract_opinions, text, expected):
    assert ("Penge", *expected) in extract_opinions(text, area="Penge")


def test_extract_opinions_keeps_sentences_on_surroundings_without_opinions(extract_sentences):
    sentences = extract_sentences(
        "The kettle leaked. Parking needs a permit. The seating area is red. We saw Soho.", area="Penge"
    )
    assert [(sentence.text, sentence.areas) for sentence in sentences] == [
        ("Parking needs a permit.", ("Penge",)),
        ("We saw Soho.", ("Soho",)),
    ]


def test_extract_opinions_normalizes_slang_but_returns_verbatim_text(extract_sentences):
    text = "ngl Chelsea is sooooo spenny :("
    [sentence] = extract_sentences(text)
    assert sentence.text == text
    assert ("price", "negative") in {(opinion.aspect, opinion.polarity) for opinion in sentence.opinions}


def test_extract_opinions_accepts_and_preserves_non_breaking_spaces(extract_sentences):
    text = "Fulham\xa0Road is near, and Penge\xa0is very safe."
    assert [(sentence.text, sentence.areas) for sentence in extract_sentences(text)] == [(text, ("Penge",))]


def test_extract_opinions_is_independent_of_batch(extractor):
    texts = ["Penge is cheap.", "", "Great location and good pubs nearby.", "Soho is noisy. It is fun though."] * 40
    documents = [Document(str(index), text, area="Balham") for index, text in enumerate(texts)]
    assert (
        list(extractor.extract_opinions(documents))
        == [next(extractor.extract_opinions([document])) for document in documents[:4]] * 40
    )
