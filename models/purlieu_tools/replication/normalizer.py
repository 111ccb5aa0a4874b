"""Score text normalisation on misspelt words, on emoticons, and by its effect on a sentiment classifier."""

import csv
import json
import tarfile
from collections import Counter, defaultdict
from collections.abc import Callable
from pathlib import Path

import pandas as pd
from sklearn.metrics import f1_score

from purlieu_knowledge.extraction.normalization import normalize_text
from purlieu_knowledge.workspace import Workspace
from purlieu_tools.datasets import fetch_dataset
from purlieu_tools.replication.tweet_cascade import fit_tuned_svm, vectorize_tweets
from purlieu_tools.reporting import print_table

type TokenPairs = list[tuple[str, str]]
"""Each raw token and its standard form."""


def print_normalizer_tables(workspace: Workspace) -> None:
    """Print the results on LexNorm 2015, AFINN's emoticons and SemEval 2013."""
    _print_lexnorm_table(workspace)
    _print_emoticon_table(workspace)
    _print_sentiment_table(workspace)


def learn_lexicon(pairs: TokenPairs) -> dict[str, str]:
    """Map each raw token to its most frequent standard form, like the look-up table of Vu et al."""
    form_counts: dict[str, Counter[str]] = defaultdict(Counter)
    for raw_token, standard_form in pairs:
        form_counts[raw_token][standard_form] += 1
    return {raw_token: counts.most_common(1)[0][0] for raw_token, counts in form_counts.items()}


def score_normalizer(pairs: TokenPairs, normalize: Callable[[str], str]) -> tuple[float, float, float]:
    """Return the precision, recall and F1, as percentages, of the changes that `normalize` makes."""
    predicted_count = expected_count = correct_count = 0
    for raw_token, standard_form in pairs:
        expected_count += standard_form != raw_token
        if (normalized := normalize(raw_token)) != raw_token:
            predicted_count += 1
            correct_count += normalized == standard_form
    precision = 100 * correct_count / predicted_count
    recall = 100 * correct_count / expected_count
    return precision, recall, 200 * correct_count / (predicted_count + expected_count)


def load_semeval(workspace: Workspace, split: str) -> pd.DataFrame:
    """Load the `id`, `label` and `text` columns of one split of SemEval 2013, decoding its Unicode escapes."""
    path = fetch_dataset(workspace, f"papers/semeval2013/twitter-2013{split}-A.tsv")
    tweets = pd.read_csv(path, sep="\t", names=["id", "label", "text"], usecols=range(3), quoting=csv.QUOTE_NONE)
    texts = tweets.text.str.replace(r"\\u([0-9a-f]{4})", lambda match: chr(int(match[1], 16)), regex=True)
    return tweets.assign(text=texts)


def _print_lexnorm_table(workspace: Workspace) -> None:
    archive_path = fetch_dataset(workspace, "papers/lexnorm2015/lexnorm2015.tgz")
    lexicon = learn_lexicon(_read_lexnorm_pairs(archive_path, "train_data"))
    test_pairs = _read_lexnorm_pairs(archive_path, "test_truth")
    normalizers: dict[str, Callable[[str], str]] = {
        "ours, not trained on this set": _normalize_word,
        "a lexicon learnt from its training tweets": lambda token: lexicon.get(token, token),
        "that lexicon, then ours": lambda token: lexicon.get(token, _normalize_word(token)),
    }
    rows = [[name, *score_normalizer(test_pairs, normalize)] for name, normalize in normalizers.items()]
    columns = ("normaliser", "precision", "recall", "F1")
    print_table("Words restored in LexNorm 2015's test set.", columns, rows, decimals=1)


def _print_emoticon_table(workspace: Workspace) -> None:
    lines = fetch_dataset(workspace, "papers/emoticons/AFINN-emoticon-8.txt").read_text(encoding="utf-8").splitlines()
    recognized_count = correct_count = 0
    for line in lines:
        emoticon, valence = line.rsplit("\t", 1)
        normalized = normalize_text(emoticon)
        if "happily" in normalized or "sadly" in normalized:
            recognized_count += 1
            correct_count += ("happily" in normalized) == (int(valence) > 0)
    columns = ("emoticons", "recognised", "right sign")
    print_table("AFINN's emoticons.", columns, [[len(lines), recognized_count, correct_count]])


def _print_sentiment_table(workspace: Workspace) -> None:
    train, test = load_semeval(workspace, "train"), load_semeval(workspace, "test")
    rows = []
    for variant, normalize in (("as written", str), ("normalised", normalize_text)):
        train_vectors, test_vectors = vectorize_tweets(train.text.map(normalize), test.text.map(normalize))
        predicted = fit_tuned_svm(train_vectors, train.label).predict(test_vectors)
        rows.append([variant, 100 * f1_score(test.label, predicted, labels=["positive", "negative"], average="macro")])
    columns = ("text", "mean F1 of positive and negative")
    print_table("A linear SVM on SemEval 2013's test tweets.", columns, rows, decimals=1)


def _read_lexnorm_pairs(archive_path: Path, member_name: str) -> TokenPairs:
    with tarfile.open(archive_path) as archive:
        tweets = json.load(archive.extractfile(f"lexnorm2015/{member_name}.json"))  # type: ignore[arg-type]
    return [
        (raw_token.lower(), standard_form.lower())
        for tweet in tweets
        for raw_token, standard_form in zip(tweet["input"], tweet["output"], strict=True)
    ]


def _normalize_word(token: str) -> str:
    """Normalise `token` unless it is a handle, link, emoticon or punctuation mark, which LexNorm leaves unchanged."""
    if not token.isalnum():
        return token
    normalized = normalize_text(token)
    # An alphanumeric emoticon, such as "xD", normalises to a word in parentheses.
    return token if "(" in normalized else normalized
