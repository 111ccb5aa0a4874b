import numpy as np

from purlieu_tools.replication.sentiment_data import generate_synthetic_sets
from purlieu_tools.replication.sentiment_evaluation import EvaluationSuite
from purlieu_tools.replication.sentiment_report import print_sentiment_report
from purlieu_tools.training.examples import Example, parse_labels, parse_masked_text

LABEL_CODES = ("1ge+ 1pr+ 1sa+ 1tr+", "1ge- 1pr- 1sa- 1tr-", "")


def build_examples(text, all_label_codes):
    return [Example(parse_masked_text(text, "sentihood"), parse_labels(codes)) for codes in all_label_codes]


def test_print_sentiment_report_appends_published_score(capsys):
    single_place = build_examples("LOCATION1", LABEL_CODES)
    agreeing = build_examples("LOCATION1 LOCATION2", [f"{codes} {codes.replace('1', '2')}" for codes in LABEL_CODES])
    disagreeing = build_examples("LOCATION1 LOCATION2", LABEL_CODES[:2])
    test_examples = [*single_place, *agreeing, *disagreeing]
    suite = EvaluationSuite({"dev": single_place, "test": test_examples, **generate_synthetic_sets()})
    predictions = {name: 0.85 * np.eye(3)[instances.gold] + 0.05 for name, instances in suite.instances.items()}
    print_sentiment_report(suite, {"LSTM": predictions}, {}, predictions)
    assert "1.000 (0.268)" in capsys.readouterr().out
