import pandas as pd
import pytest

from purlieu_knowledge.errors import PurlieuError
from purlieu_knowledge.workspace import Workspace
from purlieu_tools.replication.price_markets import assign_trading_days, find_longest_run, load_housing_market


def test_assign_trading_days_moves_tweet_after_close_to_next_day():
    trading_days = pd.to_datetime(["2015-01-08", "2015-01-09", "2015-01-12"])
    timestamps = pd.Series(pd.to_datetime(["2015-01-09 20:59Z", "2015-01-09 21:01Z"]))
    assert list(assign_trading_days(timestamps, trading_days)) == list(trading_days[1:])


@pytest.mark.parametrize(("mask", "expected"), [([True, False, True, True, False, True], [2, 3]), ([False, False], [])])
def test_find_longest_run_returns_consecutive_labels(mask, expected):
    assert list(find_longest_run(pd.Series(mask))) == expected


def test_load_housing_market_rejects_unbuilt_city_with_build_command(tmp_path, mirror):
    with pytest.raises(PurlieuError, match="purlieu build london"):
        load_housing_market(Workspace(tmp_path, mirror=mirror))
