import pytest


@pytest.mark.parametrize(
    "text",
    [
        "Penge is full of pikeys.",
        "Penge has been ruined by immigrants.",
        "Penge is crawling with junkies and tramps.",
        "Penge is all nutters and winos.",
        "Penge is very Asian but we survived.",
        "Penge is lovely, ring me on 020 7946 0123.",
        "Penge is lovely, ring (202) 555-0142.",
        "Penge is lovely, write to someone@example.com.",
        "Penge is lovely, we are at 14 Maple Road.",
        "Penge is lovely, we are at SE20 8ZZ.",
        "Penge is lovely and so is Sarah.",
        "we loved penge and maria's flat",
        "Oluwaseun was lovely and Penge is quiet.",
        "Penge is quiet, thanks again Wojtek!",
        "Penge is quiet, as u/somebody says.",
        "Penge is noisy but Ottoline even provides earplugs.",
        pytest.param(
            "Sunny's directions to Penge were perfect.", marks=pytest.mark.xfail(reason="The tagger misses it.")
        ),
        "Ferelith was so welcoming and Penge is close to everything.",
        "Temi was great, the bed was soft, area of Penge calm.",
        "For a weekend in Penge, Aurelies place is ideal.",
        "Penge is close to the Ilkka's flat.",
        "From Aurelies appartment we walked to Penge.",
        "Penge is calm, Temi friendly and helpful.",
        "Penge is calm and with luck Ilkka may bake for you.",
        "Penge is calm, and clean too, and Fintan took good care of us.",
    ],
)
def test_moderate_sentences_marks_abuse_and_pii_unquotable(extract_sentences, text):
    [sentence] = extract_sentences(text)
    assert not sentence.quotable


@pytest.mark.parametrize(
    "text",
    [
        "Penge is a bloody awful shithole.",
        "Penge has great Turkish restaurants.",
        "Penge is 10 minutes down the main road, and rents are £1,250 or 1500 a month.",
        "Penge is 5 mins from Sydenham Road on the 176 bus.",
        "Penge is handy for St George's and the Albert Hall.",
        "In Penge, Tesco is just round the corner.",
        "Everyone is welcoming in Penge, and Penge is welcoming.",
        "Penge will suit you, and London is lucky to have it.",
    ],
)
def test_moderate_sentences_allows_profanity_quantities_and_public_names(extract_sentences, text):
    [sentence] = extract_sentences(text)
    assert sentence.quotable


@pytest.mark.parametrize("text", ["Penge is very unsafe, as Sarah told us.", "Penge is very unsafe, junkies about."])
def test_moderate_sentences_keeps_opinion_of_unquotable_sentence(extract_sentences, text):
    [sentence] = extract_sentences(text)
    assert not sentence.quotable
    assert ("safety", "negative") in [(opinion.aspect, opinion.polarity) for opinion in sentence.opinions]


@pytest.mark.parametrize(
    "text", ["Penge is dangerous because of all the Muslims.", "Penge is safe and expensive since it is mostly white."]
)
def test_moderate_sentences_removes_restricted_opinions_on_protected_groups(extract_opinions, text):
    assert {aspect for _, aspect, _ in extract_opinions(text)} <= {"multicultural"}


def test_moderate_sentences_removes_restricted_opinions_of_implied_prejudice(extract_sentences):
    [sentence] = extract_sentences("Penge is dangerous since the hotel filled up with boat arrivals.")
    assert not sentence.quotable
    assert "safety" not in {opinion.aspect for opinion in sentence.opinions}
