"""Test whether sentiment predicts price direction (Vu et al.), by decision tree and by Granger causality."""

from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.lib.stride_tricks import sliding_window_view
from scipy import stats
from sklearn.model_selection import KFold, cross_val_predict
from sklearn.tree import DecisionTreeClassifier

from purlieu_knowledge.workspace import Workspace
from purlieu_tools.replication.price_markets import TICKERS, Market, load_housing_market, load_stock_market
from purlieu_tools.replication.price_signals import (
    SIGNAL_NAMES,
    aggregate_signals,
    compute_word_orientations,
    detect_emoticon_sentiment,
)
from purlieu_tools.reporting import print_table

SHUFFLED_METHOD = "all three, shuffled into 10 folds as in the paper"
_SIGNIFICANCE_LEVEL = 0.05

# A feature is named for its series and lag: "price 2" is whether the price rose two periods earlier.
_SENTIMENT_FEATURES = ["positive 1", "negative 1"]
_ORIENTATION_FEATURES = ["orientation 1"]
_PRICE_FEATURES = ["price 1", "price 2", "price 3"]
# The rows of the paper's table 4.
_FEATURES_BY_METHOD = {
    "SO-PMI": _ORIENTATION_FEATURES,
    "earlier prices": _PRICE_FEATURES,
    "mood": _SENTIMENT_FEATURES,
    "SO-PMI, earlier prices": _ORIENTATION_FEATURES + _PRICE_FEATURES,
    "mood, SO-PMI": _SENTIMENT_FEATURES + _ORIENTATION_FEATURES,
    "mood, earlier prices": _SENTIMENT_FEATURES + _PRICE_FEATURES,
    "all three": _SENTIMENT_FEATURES + _ORIENTATION_FEATURES + _PRICE_FEATURES,
}
# The range of accuracy over the paper's four stocks, all from shuffled folds.
_PAPER_ACCURACY = {
    "SO-PMI": "37.5 to 58.5",
    "earlier prices": "37.5 to 73.7",
    "mood": "56.1 to 73.2",
    "SO-PMI, earlier prices": "62.5 to 75.6",
    "mood, SO-PMI": "56.1 to 73.2",
    "mood, earlier prices": "68.3 to 73.2",
    "all three": "75.0 to 82.9",
    SHUFFLED_METHOD: "75.0 to 82.9",
}


class Forecasts(NamedTuple):
    """Whether the price rose in each test period, and a column of predictions for each method."""

    actual: pd.Series
    predicted: pd.DataFrame

    def compute_accuracy(self) -> pd.Series:
        """Return the share of correct predictions, by method."""
        return self.predicted.eq(self.actual, axis=0).mean()


def compute_period_changes(market: Market) -> pd.DataFrame:
    """Return each signal's change and the log return in each period. SO-PMI is fitted only before the test periods."""
    training_posts = market.posts[market.posts.period < _get_first_test_period(market)]
    orientations = compute_word_orientations(training_posts.text, market.seeds)
    levels = aggregate_signals(market.posts, orientations).reindex(market.prices.index, fill_value=0)
    return levels.assign(price=np.log(market.prices)).groupby("asset").diff().dropna()


def forecast_directions(market: Market, changes: pd.DataFrame) -> Forecasts:
    """Predict the direction of the price in the later half of the periods, from the result of `compute_period_changes`.

    Every method is trained on earlier periods only, except `SHUFFLED_METHOD`, which reproduces the paper's protocol.
    """
    changes_by_asset = changes.groupby("asset")
    lagged_changes = {f"{signal} 1": changes_by_asset[signal].shift(1) for signal in SIGNAL_NAMES}
    lagged_changes |= {name: changes_by_asset.price.shift(lag) for lag, name in enumerate(_PRICE_FEATURES, start=1)}
    features = pd.DataFrame(lagged_changes).dropna() >= 0
    is_rise = changes.price[features.index] >= 0
    periods = features.index.get_level_values("period")
    is_test = periods >= _get_first_test_period(market)

    predictions = pd.DataFrame({"always up": True, "same as last period": features["price 1"]})
    for method, columns in _FEATURES_BY_METHOD.items():
        inputs = features[columns].to_numpy()
        method_predictions = np.zeros(len(features), bool)
        for period in periods[is_test].unique():
            is_earlier, is_current = periods < period, periods == period
            tree = _create_decision_tree().fit(inputs[is_earlier], is_rise[is_earlier])
            method_predictions[is_current] = tree.predict(inputs[is_current])
        predictions[method] = method_predictions
    folds = KFold(10, shuffle=True, random_state=0)
    predictions[SHUFFLED_METHOD] = cross_val_predict(_create_decision_tree(), features, is_rise, cv=folds)
    return Forecasts(actual=is_rise[is_test], predicted=predictions[is_test])


def compute_granger_p_value(cause: np.ndarray, effect: np.ndarray, lag_count: int) -> float:
    """Return the F test's p-value for the null hypothesis that lags of `cause` add nothing to lags of `effect`."""
    target = effect[lag_count:]
    restricted = np.column_stack([np.ones(len(target)), sliding_window_view(effect[:-1], lag_count)])
    unrestricted = np.column_stack([restricted, sliding_window_view(cause[:-1], lag_count)])
    restricted_error = _compute_residual_sum_of_squares(restricted, target)
    unrestricted_error = _compute_residual_sum_of_squares(unrestricted, target)
    degrees_of_freedom = len(target) - unrestricted.shape[1]
    f_statistic = (restricted_error - unrestricted_error) / lag_count / (unrestricted_error / degrees_of_freedom)
    return float(stats.f.sf(f_statistic, lag_count, degrees_of_freedom))


def print_price_report(workspace: Workspace) -> None:
    """Print the data summary, forecast accuracy and Granger tests for the stocks and for London's boroughs."""
    housing_market = load_housing_market(workspace)  # Loaded first, so that an unbuilt city fails early.
    markets = [*(load_stock_market(workspace, ticker) for ticker in TICKERS), housing_market]
    summary_rows, accuracy_columns, granger_rows = [], [], []
    for market in markets:
        changes = compute_period_changes(market)
        forecasts = forecast_directions(market, changes)
        summary_rows.append(_summarize_market(market, forecasts))
        accuracy_columns.append(100 * forecasts.compute_accuracy())
        granger_rows += [_summarize_granger_tests(market, changes, signal) for signal in SIGNAL_NAMES]

    print_table(
        "The data.",
        ("market", "posts", "positive", "negative", "with an emoticon", "periods tested", "predictions"),
        summary_rows,
    )
    accuracy = pd.concat(accuracy_columns, axis=1)
    print_table(
        "Accuracy of the predicted direction, in %. The paper's results are from other data: 41 days of four stocks.",
        ("method", *(market.name for market in markets), "paper (other data, shuffled)"),
        [(method, *scores, _PAPER_ACCURACY.get(method)) for method, *scores in accuracy.itertuples()],
        decimals=1,
    )
    print_table(
        "Granger tests of each signal's changes on returns, one for each asset and lag.",
        ("market", "signal", "tests", f"p < {_SIGNIFICANCE_LEVEL}", "expected by chance", "min p", "after Bonferroni"),
        granger_rows,
        decimals=3,
    )


def _get_first_test_period(market: Market) -> pd.Timestamp | pd.Period:
    periods = market.prices.index.get_level_values("period").sort_values()
    return periods[len(periods) // 2]


def _create_decision_tree() -> DecisionTreeClassifier:
    """Approximate the paper's C4.5 with CART on entropy, and its pruning with a minimum leaf size."""
    return DecisionTreeClassifier(criterion="entropy", min_samples_leaf=5, random_state=0)


def _compute_residual_sum_of_squares(design_matrix: np.ndarray, target: np.ndarray) -> float:
    coefficients = np.linalg.lstsq(design_matrix, target, rcond=None)[0]
    return np.sum((target - design_matrix @ coefficients) ** 2)


def _summarize_market(market: Market, forecasts: Forecasts) -> tuple[object, ...]:
    has_price = pd.MultiIndex.from_frame(market.posts[["asset", "period"]]).isin(market.prices.index)
    posts = market.posts[has_price]
    test_periods = forecasts.actual.index.get_level_values("period").astype(str)
    return (
        market.name,
        len(posts),
        (posts.sentiment > 0).sum(),
        (posts.sentiment < 0).sum(),
        (posts.text.map(detect_emoticon_sentiment) != 0).sum(),
        f"{min(test_periods)} to {max(test_periods)}",
        len(forecasts.actual),
    )


def _summarize_granger_tests(market: Market, changes: pd.DataFrame, signal: str) -> tuple[object, ...]:
    p_values = np.array(
        [
            compute_granger_p_value(asset_changes[signal].to_numpy(), asset_changes.price.to_numpy(), lag_count)
            for _, asset_changes in changes.groupby("asset")
            for lag_count in range(1, market.max_lag + 1)
        ]
    )
    return (
        market.name,
        signal,
        len(p_values),
        (p_values < _SIGNIFICANCE_LEVEL).sum(),
        f"{_SIGNIFICANCE_LEVEL * len(p_values):.2f}",
        p_values.min(),
        min(p_values.min() * len(p_values), 1.0),
    )
