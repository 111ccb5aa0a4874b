from purlieu_tools.replication.normalizer import learn_lexicon, score_normalizer


def test_score_normalizer_counts_only_predicted_or_expected_changes():
    lexicon = learn_lexicon([("u", "you"), ("u", "you"), ("u", "u"), ("2", "to")])
    pairs = [("u", "you"), ("2", "2"), ("gr8", "great"), ("ok", "ok")]
    assert score_normalizer(pairs, lambda token: lexicon.get(token, token)) == (50, 50, 50)
