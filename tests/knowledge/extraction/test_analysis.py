import pytest

from purlieu_knowledge.extraction.analysis import UnresolvedAreaError, analyse_text
from purlieu_models.sentiment.labels import ASPECTS


def get_opinion_triples(result):
    return [(opinion["place"], opinion["aspect"], opinion["polarity"]) for opinion in result["opinions"]]


def test_analyse_text_resolves_area_alias_and_deduplicates_opinions(extractor):
    result = analyse_text(extractor, "The area is very safe. We felt safe walking home at night.", area=" camden ")
    assert get_opinion_triples(result) == [("Camden Town", "safety", "positive")]


def test_analyse_text_targets_only_masks_when_masked(extractor):
    result = analyse_text(extractor, "LOCATION2 is very safe but LOCATION1 is very expensive, like Soho", masked=True)
    assert {("LOCATION2", "safety", "positive"), ("LOCATION1", "price", "negative")} <= set(get_opinion_triples(result))
    assert "Soho" not in {place for place, _, _ in get_opinion_triples(result)}


@pytest.mark.parametrize(("place", "masked"), [("LOCATION1", True), ("Penge", False)])
def test_analyse_text_scores_sentences_rejected_by_prefilter(extractor, place, masked):
    result = analyse_text(extractor, f"Is {place} safe?", masked=masked, scores=True)
    assert result["opinions"] == []
    assert list(result["scores"]) == [place]
    assert tuple(result["scores"][place]) == ASPECTS
    assert [sum(probabilities) for probabilities in result["scores"][place].values()] == pytest.approx(
        [1] * len(ASPECTS)
    )


def test_analyse_text_returns_no_opinions_for_spam(extractor):
    assert analyse_text(extractor, "Penge is very safe. Click here and use code HOME!")["opinions"] == []


def test_analyse_text_suggests_similar_name_for_unknown_area(extractor):
    with pytest.raises(UnresolvedAreaError) as error:
        analyse_text(extractor, "Nice.", area="Peckam")
    assert error.value.suggestions[0] == "Peckham"
    assert "Peckam" in str(error.value)


def test_analyse_text_lists_candidates_for_ambiguous_area(extractor):
    with pytest.raises(UnresolvedAreaError) as error:
        analyse_text(extractor, "Nice.", area="Hayes")
    assert set(error.value.suggestions) == {"Hayes (Bromley)", "Hayes (Hillingdon)"}
    assert "Hayes (Bromley)" in str(error.value)
