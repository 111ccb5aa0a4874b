from purlieu_tools.evaluation.nlu import compute_entity_f1, split_examples


def test_split_examples_partitions_each_block():
    examples = [f"- example {index}" for index in range(10)]
    [train_block], [test_block] = split_examples([{"intent": "greet", "examples": "\n".join(examples)}])
    train_examples, test_examples = train_block["examples"].splitlines(), test_block["examples"].splitlines()
    assert len(test_examples) == 2
    assert sorted(train_examples + test_examples) == examples


def test_compute_entity_f1_penalises_wrong_role_only_with_match_roles():
    place = {"entity": "place", "start": 0, "end": 5}
    budget = {"entity": "budget", "start": 9, "end": 12}
    unscored_cue = {"entity": "cue", "start": 6, "end": 8}
    message = {
        "entities": [place | {"role": "work"}, budget, budget | {"start": 20, "end": 24}],
        "predicted_entities": [place, budget, unscored_cue],
    }
    assert compute_entity_f1([message], match_roles=False) == 80
    assert compute_entity_f1([message], match_roles=True) == 40
