from purlieu_models.prefilter import PLACE_TOKEN, PrefilterModel, get_prefilter_model
from purlieu_tools.training.prefilter import PrefilterSample, fit_prefilter


def test_fit_prefilter_separates_opinions_from_room_descriptions():
    aspects_by_text = {"the street is calm": ("quiet",), "the street is safe": ("safety",), "the bed is soft": ()}
    samples = [
        PrefilterSample(text.split(), aspects, is_held_out)
        for text, aspects in aspects_by_text.items()
        for is_held_out in [False] * 9 + [True]
    ]
    model = fit_prefilter([], samples)
    assert model.score_sentence(["street", "is", "calm"]) > 0 > model.score_sentence(["bed", "is", "soft"])
    assert model.select_sentences([["the", "bed", "is", "soft"]]) == [False]


def test_bundled_prefilter_rejects_room_description_unless_it_names_a_place():
    room_tokens = ["our", "shower", "leaked", "all", "week"]
    opinion_tokens = ["plenty", "of", "pubs", "round", "the", "corner"]
    sentences = [room_tokens, [*room_tokens, "in", PLACE_TOKEN], opinion_tokens]
    assert get_prefilter_model().select_sentences(sentences) == [False, True, True]


def test_select_sentences_keeps_only_top_and_high_scores_in_long_document():
    model = PrefilterModel({"low": 1.1, "medium": 1.2, "high": 9}, threshold=1)
    assert model.select_sentences([["low"], ["medium"], ["bed"]]) == [True, True, False]
    assert model.select_sentences([["low"], ["medium"], ["bed"], ["bath"]]) == [False, True, False, False]
    assert model.select_sentences([["high"], ["medium"], ["bed"], ["high"]]) == [True, False, False, True]
