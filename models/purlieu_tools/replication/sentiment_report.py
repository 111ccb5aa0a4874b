"""Print the sentiment tables of the thesis's chapter 6, with its published figures in brackets."""

from collections.abc import Iterable, Sequence
from itertools import zip_longest

from purlieu_tools.replication.sentiment_evaluation import EvaluationSuite, Predictions
from purlieu_tools.reporting import print_table

# The two models that the thesis analyses further, as BoNgrams and SEQ.
NGRAM_MODEL = "logistic, n-grams and POS"
SEQUENCE_MODEL = "biLSTM, at the place"

TABLE_6_2 = {
    "logistic, unigrams": (0.568, 0.840, 0.913, 0.874),
    "logistic, n-grams": (0.707, 0.853, 0.918, 0.886),
    NGRAM_MODEL: (0.393, 0.875, 0.925, 0.905),
    "logistic, left/right": (0.693, 0.847, 0.903, 0.871),
    "logistic, window of 10": (0.344, 0.822, 0.859, 0.860),
    "logistic, distance buckets": (0.412, 0.793, 0.831, 0.815),
    "embeddings, sum": (0.362, 0.791, 0.837, 0.797),
    "embeddings, left/right sum": (0.392, 0.782, 0.845, 0.785),
    "embeddings, left/right pooling": (0.341, 0.775, 0.862, 0.810),
    "LSTM": (0.268, 0.378, 0.497, 0.479),
    SEQUENCE_MODEL: (0.694, 0.820, 0.898, 0.840),
    "biLSTM, final state": (0.690, 0.825, 0.898, 0.850),
}
# The first value of each row, for all sentences, is the mean of the model's two AUCs in table 6.2.
TABLE_6_4 = {NGRAM_MODEL: (0.915, 0.918, 0.905, 0.940, 0.814), SEQUENCE_MODEL: (0.869, 0.889, 0.839, 0.851, 0.761)}


def print_sentiment_report(
    suite: EvaluationSuite,
    baselines: dict[str, Predictions],
    augmented_baselines: dict[str, Predictions],
    purlieu_predictions: Predictions,
) -> None:
    """Print the overall, per-category and synthetic-set tables. The baselines are keyed by model name."""
    purlieu_model = {"Purlieu's model": purlieu_predictions}
    print_table(
        "SentiHood's test set, by the thesis's metrics. In brackets, its table 6.2.",
        ("model", "aspect F1", "sentiment accuracy", "aspect AUC", "sentiment AUC"),
        [
            _format_row(name, suite.score_test_set(predictions), TABLE_6_2.get(name, ()))
            for name, predictions in (baselines | purlieu_model).items()
        ],
    )
    analysed_models = {
        name: predictions
        for base_name in (NGRAM_MODEL, SEQUENCE_MODEL)
        for name, predictions in (baselines | augmented_baselines).items()
        if name.startswith(base_name)
    } | purlieu_model
    print_table(
        "Mean AUC by kind of sentence, and with augmented training data. In brackets, the thesis's table 6.4.",
        ("model", *suite.score_by_category(purlieu_predictions)),
        [
            _format_row(name, suite.score_by_category(predictions).values(), TABLE_6_4.get(name, ()))
            for name, predictions in analysed_models.items()
        ],
    )
    print_table(
        "Mean AUC on our synthetic sets. The thesis's sets are other data, and it gives only charts of them.",
        ("model", *suite.score_synthetic_sets(purlieu_predictions)),
        [
            _format_row(name, suite.score_synthetic_sets(predictions).values())
            for name, predictions in analysed_models.items()
        ],
    )


def _format_row(model_name: str, scores: Iterable[float], published_scores: Sequence[float] = ()) -> list[str]:
    cells = [model_name]
    for score, published_score in zip_longest(scores, published_scores):
        cells.append(f"{score:.3f} ({published_score:.3f})" if published_score else f"{score:.3f}")
    return cells
