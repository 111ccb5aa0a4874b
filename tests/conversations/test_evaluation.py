"""Score the bot on the frozen, model-written sets in evaluation/. Run with `-s` to print each field's score.

Never train on these sets or choose between designs by them. A turn has the message in `say`, and any of:

- `kind`, `areas`, `aspects`, `limits`: as in the Answer's JSON. A list in place of a scalar gives alternatives.
- `aspects_include`, `aspects_exclude`: aspects that must and must not be present.
- `optional_limits`: keys of `limits` that aren't scored.
- `ignored`: whether the reply must disclose something that it didn't apply.
"""

import json
from collections import Counter
from pathlib import Path
from uuid import uuid4

import pytest

EVALUATION_DIRECTORY = Path(__file__).with_name("evaluation")
MIN_TURN_ACCURACY = {"tidy": 0.96, "roles": 0.8, "hunts": 0.84}
ASPECT_BY_LIMIT = {"rent_pcm": "price", "price": "price", "avoid": "quiet"}
ASPECT_BY_LIMIT |= dict.fromkeys(("commute", "zone"), "transit-location")
"""The aspect that a limit implies, which an answer may add."""


def normalize_value(value):
    return value.lower().partition(" (")[0].removesuffix(" station") if isinstance(value, str) else value


def match_value(expected, actual):
    if isinstance(expected, dict):
        expected = {"mode": None} | expected
        return all(match_value(value, actual.get(key)) for key, value in expected.items())
    return normalize_value(actual) in map(normalize_value, expected if isinstance(expected, list) else [expected])


def match_items(expected, actual):
    matches = [[match_value(expected_item, item) for item in actual] for expected_item in expected]
    return all(map(any, matches)) and all(any(row[index] for row in matches) for index in range(len(actual)))


def score_turn(turn, answers):
    """Return whether each field that `turn` labels is right. Each limit, stated or invented, is a field."""
    areas, aspects = ({item for answer in answers for item in answer[key]} for key in ("areas", "aspects"))
    limits = {key: value for answer in answers for key, value in answer["limits"].items()}
    scores = {"kind": any(match_value(turn["kind"], answer["kind"]) for answer in answers)}
    if "areas" in turn:
        scores["areas"] = match_items(turn["areas"], list(areas))
    if turn.keys() & {"aspects", "aspects_include", "aspects_exclude"}:
        required = {*turn.get("aspects", ()), *turn.get("aspects_include", ())}
        allowed = {"general", "live", *required, *map(ASPECT_BY_LIMIT.get, limits)} if "aspects" in turn else aspects
        scores["aspects"] = required <= aspects <= allowed - set(turn.get("aspects_exclude", ()))
    if "ignored" in turn:
        scores["ignored"] = turn["ignored"] == any(
            answer["ignored"] or answer["kind"] == "unsupported" for answer in answers
        )
    if "limits" in turn:
        for key in (turn["limits"].keys() | limits.keys()) - set(turn.get("optional_limits", ())):
            match = match_items if isinstance(limits.get(key), list) else match_value
            scores[key] = key in limits and key in turn["limits"] and match(turn["limits"][key], limits[key])
    return scores


@pytest.mark.parametrize("name", MIN_TURN_ACCURACY)
async def test_turn_accuracy_meets_floor(london_bot, name):
    correct_counts, total_counts = Counter(), Counter()
    for line in (EVALUATION_DIRECTORY / f"{name}.jsonl").read_bytes().splitlines():
        sender = uuid4().hex
        for turn in json.loads(line)["turns"]:
            scores = score_turn(turn, [answer.to_dict() for answer in await london_bot.reply(sender, turn["say"])])
            scores["turn"] = all(scores.values())
            total_counts.update(list(scores))
            correct_counts.update(field for field, is_correct in scores.items() if is_correct)

    report = ", ".join(f"{field} {correct_counts[field]}/{count}" for field, count in total_counts.most_common())
    print(f"\n{name}: {report}")
    assert correct_counts["turn"] / total_counts["turn"] >= MIN_TURN_ACCURACY[name], report


@pytest.mark.parametrize(
    ("limits", "wrong_fields"),
    [
        ({"rent_pcm": 900, "commute": [{"to": "Bank station", "minutes": 30}]}, []),
        ({"commute": [{"to": "Bank"}]}, ["rent_pcm"]),
        ({"rent_pcm": 900, "commute": [{"to": "Bank", "mode": "walk"}], "zone": 2}, ["commute", "zone"]),
        ({"rent_pcm": 950, "commute": [{"to": "Bank"}, {"to": "Soho"}]}, ["commute", "rent_pcm"]),
    ],
)
def test_score_turn_fails_dropped_changed_and_invented_limits(limits, wrong_fields):
    turn = {"kind": "recommend", "limits": {"rent_pcm": 900, "commute": [{"to": "Bank"}]}}
    scores = score_turn(turn, [{"kind": "recommend", "areas": [], "aspects": [], "limits": limits}])
    assert sorted(field for field, is_correct in scores.items() if not is_correct) == wrong_fields
