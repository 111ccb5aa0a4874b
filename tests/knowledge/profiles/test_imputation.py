import numpy as np

from purlieu_knowledge.profiles.builder import load_current_profiles, refresh_profiles
from purlieu_knowledge.profiles.imputation import ScorePredictor, build_targets
from purlieu_knowledge.store import schema
from purlieu_knowledge.store.opinions import MentionRecord

AREA_COUNT = 45
MISSING_INDEXES = (1, AREA_COUNT - 2)


def remove_two_values(values):
    return ["" if index in MISSING_INDEXES else round(value, 2) for index, value in enumerate(values)]


def load_predicted_aspects(store):
    with store.engine.connect() as connection:
        return {row.aspect for row in connection.execute(schema.predictions.select())}


def test_predict_missing_scores_covers_only_aspects_that_pass_validation(make_city, store):
    rng = np.random.default_rng(0)
    city = make_city(
        AREA_COUNT,
        crime_rate=remove_two_values(np.arange(AREA_COUNT)),
        transport_access=remove_two_values(np.arange(AREA_COUNT) + rng.normal(0, 2, AREA_COUNT)),
        primaries_good=remove_two_values(rng.random(AREA_COUNT)),
    )
    refresh_profiles(city, store, predict=True)
    profiles = load_current_profiles(city, store)
    verdicts = [profiles[f"A{index}"].verdicts["transit-location"] for index in MISSING_INDEXES]
    assert [(verdict.verdict, verdict.basis) for verdict in verdicts] == [
        ("negative", "predicted"),
        ("positive", "predicted"),
    ]
    assert [profiles["A1"].verdicts[aspect].verdict for aspect in ("schools", "safety")] == ["unknown", "unknown"]
    assert load_predicted_aspects(store) == {"transit-location"}


def test_predict_missing_scores_ignores_indicator_missing_with_target(make_city, store):
    noise = remove_two_values(np.random.default_rng(0).random(AREA_COUNT))
    refresh_profiles(make_city(AREA_COUNT, transport_access=noise, no2=noise), store, predict=True)
    assert load_predicted_aspects(store) == set()


def test_select_indicators_excludes_target_aspect_and_protected_groups(make_city):
    values = dict.fromkeys(("crime_rate", "crime_robbery", "diversity", "community_muslim", "pubs"), range(12))
    predictor = ScorePredictor(make_city(**values), mentions_by_area={}, sentence_vectors={}, opinion_texts={})
    assert predictor.select_indicators("safety") == {"pubs"}


def test_build_regressor_excludes_text_on_target_aspect_and_protected_groups(make_city):
    city = make_city(AREA_COUNT)
    target = np.random.default_rng(0).normal(size=AREA_COUNT)
    train_rows, test_rows = np.arange(5, AREA_COUNT), np.arange(5)
    # Each area's vector encodes its target, so the error is small exactly when the sentence is used.
    vectors = {(f"A{index}", index): np.full(384, target[index]) for index in range(AREA_COUNT)}

    def compute_max_error(text):
        mentions = {
            f"A{index}": [MentionRecord(index, index, start=0, text=text, author="author", source="forum")]
            for index in range(AREA_COUNT)
        }
        predictor = ScorePredictor(city, mentions, vectors, opinion_texts={"safety": {"It is safe."}})
        means, _ = predictor.build_regressor("safety", target)(train_rows, test_rows)
        return np.abs(means - target[test_rows]).max()

    assert compute_max_error("It has a market.") < 0.1
    assert compute_max_error("It has a mosque.") > 0.5
    assert compute_max_error("It is safe.") > 0.5


def test_build_targets_excludes_general_aspect(make_city, make_opinions, compute_profiles):
    city = make_city(AREA_COUNT)
    opinions = []
    for index in range(AREA_COUNT - 5):
        for aspect in ("general", "quiet"):
            opinions += make_opinions(f"A{index}", aspect, positive=index + 6, negative=6)
    assert set(build_targets(city, compute_profiles(city, opinions))) == {"quiet"}
