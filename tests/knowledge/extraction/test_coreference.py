import pytest


def test_coreference_uses_geotag_as_context_area(link_sentences):
    assert [
        sentence.context_area for sentence in link_sentences("Small room. Ten minutes from Soho.", area="Holborn")
    ] == ["Holborn"] * 2


def test_coreference_prefers_nearby_stated_location_to_geotag(link_sentences):
    sentences = link_sentences("Lovely street. The hotel is situated in the heart of Bayswater.", area="Paddington")
    assert [sentence.context_area for sentence in sentences] == ["Bayswater"] * 2


@pytest.mark.parametrize(
    "statement",
    [
        "The hotel is in Croydon.",
        "Their sister hotel is in Bayswater.",
        "It is not a quiet part of Bayswater.",
        "The hotel is in Bayswater. Strictly it is in Notting Hill.",
    ],
)
def test_coreference_keeps_geotag_when_stated_location_is_distant_or_uncertain(link_sentences, statement):
    assert link_sentences(f"Lovely street. {statement}", area="Paddington")[0].context_area == "Paddington"


def test_coreference_limits_other_stay_to_its_own_sentence(link_sentences):
    sentences = link_sentences("Our last hotel in Soho was on a loud street. This street is calm.", area="Holborn")
    assert [sentence.context_area for sentence in sentences] == ["Soho", "Holborn"]


def test_coreference_narrows_borough_geotag_to_stated_area(link_sentences):
    assert link_sentences("The flat is in Streatham.", area="Lambeth (borough)")[0].context_area == "Streatham"


def test_coreference_prefers_previous_mention_to_title(link_sentences):
    assert link_sentences("We rent in Penge. The area is calm.", title="Is Catford safe?")[1].context_area == "Penge"
    assert link_sentences("The area is calm.", title="Is Catford safe?")[0].context_area == "Catford"


@pytest.mark.parametrize(
    ("text", "title"),
    [
        ("The area is calm.", None),
        ("The area is calm.", "Catford or Penge?"),
        ("My area is calm.", "Is Catford safe?"),
        ("We left for Leeds. The area is calm.", "Is Catford safe?"),
        ("We ended up in Quarrendon. The area is calm.", "Is Catford safe?"),
        ("I know Penge. Anyway. Cats are odd. Dogs too. Never mind. The area is calm.", None),
    ],
)
def test_coreference_leaves_ambiguous_or_expired_anaphor_unresolved(link_sentences, text, title):
    assert link_sentences(text, title=title)[-1].context_area is None


@pytest.mark.parametrize(
    ("text", "title", "pronoun"),
    [
        ("We moved to Penge in May. It's very calm.", None, "It"),
        ("Penge is home. I have always felt safe there.", None, "there"),
        ("Honestly it is very calm.", "What is Penge like?", "it"),
    ],
)
def test_coreference_resolves_pronoun_to_topic(link_sentences, text, title, pronoun):
    sentence = link_sentences(text, title=title)[-1]
    assert {area: [sentence.text[slice(*span)] for span in spans] for area, spans in sentence.targets.items()} == {
        "Penge": [pronoun]
    }


@pytest.mark.parametrize(
    "text",
    ["We had a curry in Penge. It was lovely.", "Penge is home. Yes there is a cat.", "Penge is home. It is odd that."],
)
def test_coreference_ignores_expletive_and_non_topic_pronouns(link_sentences, text):
    assert link_sentences(text)[-1].targets == {}
