import math
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from purlieu_tools.replication.price_forecasts import (
    SHUFFLED_METHOD,
    compute_granger_p_value,
    compute_period_changes,
    forecast_directions,
)
from purlieu_tools.replication.price_markets import Market
from purlieu_tools.replication.price_signals import SeedWords

DAYS = pd.date_range("2020-01-01", periods=90)


def make_market(lag_days):
    """Return a market whose price rises `lag_days` after each rise in the number of positive posts."""
    post_counts = np.random.default_rng(0).integers(1, 9, len(DAYS))
    returns = np.roll(np.where(np.diff(post_counts, prepend=0) >= 0, 0.01, -0.01), lag_days)
    prices = pd.concat({"X": pd.Series(np.exp(returns.cumsum()), DAYS)}, names=["asset", "period"])
    posts = pd.DataFrame({"asset": "X", "period": DAYS.repeat(post_counts), "text": "oil", "sentiment": 1})
    return Market("X", prices, posts, SeedWords(bullish={"bullish"}, bearish={"bearish"}), max_lag=1)


def run_forecasts(market):
    return forecast_directions(market, compute_period_changes(market))


def test_forecast_directions_learns_leading_sentiment():
    accuracy = run_forecasts(make_market(lag_days=1)).compute_accuracy()
    assert accuracy["mood"] == 1
    assert accuracy["always up"] < 0.7


def test_forecast_directions_does_not_use_same_day_sentiment():
    assert run_forecasts(make_market(lag_days=0)).compute_accuracy()["mood"] < 0.75


def test_forecast_directions_does_not_use_future_data():
    market, cutoff = make_market(lag_days=2), DAYS[60]
    texts = np.where(market.posts.period >= cutoff, "bullish oil " + market.posts.index.astype(str), "oil")
    prices = market.prices.where(cutoff > DAYS, market.prices.to_numpy()[::-1])
    modified_market = replace(market, posts=market.posts.assign(text=texts), prices=prices)

    original = run_forecasts(market).predicted.loc["X"]
    modified = run_forecasts(modified_market).predicted.loc["X"]

    assert original[:cutoff].drop(columns=SHUFFLED_METHOD).equals(modified[:cutoff].drop(columns=SHUFFLED_METHOD))
    assert not original.equals(modified)


def test_compute_granger_p_value_equals_partial_correlation_test_at_one_lag():
    cause, noise = np.random.default_rng(0).normal(size=(2, 60))
    effect = 0.4 * np.roll(cause, 1) + noise
    # x is the lagged cause, y the effect, and z the lagged effect.
    (_, r_xy, r_xz), (_, _, r_yz), _ = np.corrcoef([cause[:-1], effect[1:], effect[:-1]])
    partial_correlation = (r_xy - r_xz * r_yz) / math.sqrt((1 - r_xz**2) * (1 - r_yz**2))
    t_statistic = abs(partial_correlation) * math.sqrt(56 / (1 - partial_correlation**2))
    assert compute_granger_p_value(cause, effect, lag_count=1) == pytest.approx(2 * stats.t.sf(t_statistic, 56))


def test_compute_granger_p_value_detects_only_true_direction_within_lag_count():
    p_values = []
    for cause, noise in np.random.default_rng(1).normal(size=(400, 2, 80)):
        effect = np.roll(cause, 3) + noise
        p_values.append(
            (
                compute_granger_p_value(cause, effect, lag_count=3),
                compute_granger_p_value(cause, effect, lag_count=2),
                compute_granger_p_value(effect, cause, lag_count=3),
            )
        )
    rejection_rates = (np.array(p_values) < 0.05).mean(axis=0)
    assert rejection_rates == pytest.approx([1, 0.05, 0.05], abs=0.03)
