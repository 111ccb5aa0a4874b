"""Price series paired with the posts about them: two stocks, and house prices in London's boroughs."""

import json
from dataclasses import dataclass

import numpy as np
import pandas as pd

from purlieu_knowledge.errors import PurlieuError
from purlieu_knowledge.extraction.normalization import normalize_text
from purlieu_knowledge.geography.city import City
from purlieu_knowledge.store.opinions import SentenceRecord, stream_dated_sentences
from purlieu_knowledge.store.store import Store
from purlieu_knowledge.values.documents import DESCRIPTIVE_ASPECTS
from purlieu_knowledge.workspace import Workspace
from purlieu_tools.datasets import fetch_dataset, fetch_datasets
from purlieu_tools.replication.normalizer import load_semeval
from purlieu_tools.replication.price_signals import SeedWords, detect_emoticon_sentiment
from purlieu_tools.replication.tweet_cascade import fit_tuned_svm, vectorize_tweets

TICKERS = ("BP", "DIS")
_STOCK_SEEDS = SeedWords(
    bullish={"bullish", "bull", "buy", "long", "upgrade", "upgraded", "upgrades"},
    bearish={"bearish", "bear", "sell", "short", "downgrade", "downgraded", "downgrades"},
)
_HOUSING_SEEDS = SeedWords(
    bullish={"trendy", "fashionable", "upmarket", "upscale", "desirable", "vibrant"},
    bearish={"rundown", "seedy", "dodgy", "rough", "shabby", "deprived"},
)
_MARKET_CLOSE_TIME = pd.Timedelta(hours=16)
_MIN_SENTENCES_PER_QUARTER = 10
_MIN_QUARTER_COUNT = 16
_SENTIMENT_BY_POLARITY = {"positive": 1, "neutral": 0, "negative": -1}


@dataclass(frozen=True)
class Market:
    """One or more assets that are evaluated together.

    Attributes:
        prices: The closing price, indexed by `asset` and `period`. Each asset's periods are consecutive.
        posts: The columns `asset`, `period`, `text` and `sentiment`, which is 1, 0 or -1.
        max_lag: The longest lag of the Granger tests, in periods.
    """

    name: str
    prices: pd.Series
    posts: pd.DataFrame
    seeds: SeedWords
    max_lag: int


def load_stock_market(workspace: Workspace, ticker: str) -> Market:
    """Load the daily prices and the tweets of `ticker` from StockNet."""
    tweet_paths = fetch_datasets(workspace, f"papers/stocknet/tweets/{ticker}")
    tweets = pd.DataFrame(json.loads(line) for path in tweet_paths for line in path.read_bytes().splitlines())
    price_path = fetch_dataset(workspace, f"papers/stocknet/price/{ticker}.csv")
    closing_prices = pd.read_csv(price_path, index_col="Date", parse_dates=True)["Adj Close"]

    timestamps = pd.to_datetime(tweets.created_at, format="%a %b %d %H:%M:%S %z %Y")
    periods = assign_trading_days(timestamps, closing_prices.index)
    texts = tweets.text.map(lambda tokens: " ".join(token for token in tokens if token not in ("URL", "AT_USER")))
    sentiments = _classify_tweets(workspace, texts)
    posts = pd.DataFrame({"asset": ticker, "period": periods, "text": texts, "sentiment": sentiments})
    prices = pd.concat({ticker: closing_prices[periods.min() : periods.max()]}, names=["asset", "period"])
    return Market(name=ticker, prices=prices, posts=posts, seeds=_STOCK_SEEDS, max_lag=7)


def load_housing_market(workspace: Workspace) -> Market:
    """Load each borough's quarterly house prices and the stored sentences about it.

    Periods are quarters because the published monthly price is a three-month moving average.

    Raises:
        PurlieuError: No borough has enough text in `_MIN_QUARTER_COUNT` consecutive quarters.
    """
    city = City.open(workspace)
    path = fetch_dataset(workspace, "papers/house_prices/uk_house_price_index.xlsx")
    monthly_prices = pd.read_excel(path, sheet_name="Average price", index_col=0, skiprows=[1])
    quarterly_prices = monthly_prices[monthly_prices.index.month % 3 == 0]
    quarterly_prices = quarterly_prices.rename(columns=lambda name: f"{name.replace('&', 'and')} (borough)")
    quarterly_prices.index = quarterly_prices.index.to_period("Q")

    rows = (
        (
            city.gazetteer[sentence.area].borough or sentence.area,
            pd.Period(sentence.date, "Q"),
            sentence.text,
            _classify_sentence(sentence),
        )
        for sentence in stream_dated_sentences(Store.open(workspace))
    )
    posts = pd.DataFrame(rows, columns=["asset", "period", "text", "sentiment"])

    prices_by_borough = {}
    for borough, borough_posts in posts[posts.asset.isin(quarterly_prices.columns)].groupby("asset"):
        sentence_counts = borough_posts.period.value_counts().reindex(quarterly_prices.index)
        quarters = find_longest_run(sentence_counts >= _MIN_SENTENCES_PER_QUARTER)
        if len(quarters) >= _MIN_QUARTER_COUNT:
            prices_by_borough[borough] = quarterly_prices[borough][quarters]
    if not prices_by_borough:
        raise PurlieuError(
            f"No borough of {city.name} has {_MIN_SENTENCES_PER_QUARTER} sentences in each of {_MIN_QUARTER_COUNT} "
            f"consecutive quarters. Run: purlieu build {city.key}"
        )
    prices = pd.concat(prices_by_borough, names=["asset", "period"]).astype(float)
    return Market(
        name=f"{len(prices_by_borough)} boroughs", prices=prices, posts=posts, seeds=_HOUSING_SEEDS, max_lag=3
    )


def assign_trading_days(timestamps: pd.Series, trading_days: pd.DatetimeIndex) -> pd.DatetimeIndex:
    """Return, for each of `timestamps`, the trading day of the next market close in New York."""
    local_times = timestamps.dt.tz_convert("America/New_York").dt.tz_localize(None)
    return trading_days[(trading_days + _MARKET_CLOSE_TIME).searchsorted(local_times)]


def find_longest_run(mask: pd.Series) -> pd.Index:
    """Return the index labels of the longest run of consecutive true values in `mask`."""
    run_ids = (~mask).cumsum()[mask]
    return run_ids.index[run_ids.isin(run_ids.mode()[:1])]


def _classify_tweets(workspace: Workspace, texts: pd.Series) -> list[int]:
    """Classify by emoticon, or else by an SVM trained on SemEval 2013, which replaces the paper's online service."""
    training_set = load_semeval(workspace, "train")
    train_vectors, vectors = vectorize_tweets(training_set.text.map(normalize_text), texts.map(normalize_text))
    polarities = fit_tuned_svm(train_vectors, training_set.label).predict(vectors)
    return [
        detect_emoticon_sentiment(text) or _SENTIMENT_BY_POLARITY[polarity]
        for text, polarity in zip(texts, polarities, strict=True)
    ]


def _classify_sentence(sentence: SentenceRecord) -> int:
    """Classify by emoticon, or else by the net polarity of the sentence's opinions on evaluative aspects."""
    net_polarity = sum(
        _SENTIMENT_BY_POLARITY[polarity] for aspect, polarity in sentence.opinions if aspect not in DESCRIPTIVE_ASPECTS
    )
    return detect_emoticon_sentiment(sentence.text) or int(np.sign(net_polarity))
