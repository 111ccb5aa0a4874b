"""The chat model's inputs and outputs. Each tuple's order is part of the weights: retrain after any change."""

from typing import NamedTuple

from purlieu_models.sentiment.labels import ASPECTS

CONTEXTS = (
    *("none", "assess", "overview", "compare", "recommend", "similar", "evidence", "figures", "trends"),
    *("nearby", "journey", "listing", "explain", "summary", "unsupported", "decline"),
    *("ask_budget", "ask_commute", "ask_wishes", "ask_area"),
)
"""The kind of the previous answer, or the question that it asked."""

INTENTS = (
    *("assess", "overview", "compare", "pick", "recommend", "similar", "evidence", "figures", "trends", "analyse"),
    *("nearby", "journey", "listing", "explain", "summary", "unsupported"),
    *("more", "undo", "start_over", "help_me_choose", "affirm", "deny"),
    *("greet", "thank", "goodbye", "ask_abilities", "ask_identity", "ask_sources", "complain"),
    *("avoid_group", "forecast", "out_of_scope", "gibberish"),
)

PLACE_TAGS = ("subject", "near", "work", "work2", "exclude", "release", "from", "to", "mention")
QUANTITY_TAGS = (
    *("budget", "each", "people", "budget_up", "budget_down", "asking"),
    *("time", "time1", "time2", "time_up", "time_down", "beds", "zone", "since"),
)
STANCE_TAGS = ("aspect_want", "aspect_more", "aspect_avoid", "aspect_ignore")
"""Tags of a word that names an aspect. A second output says which aspect."""
DROP_TAGS = (
    *("drop_budget", "drop_beds", "drop_commute", "drop_commute1", "drop_commute2", "drop_region", "drop_zone"),
    *("drop_lines", "drop_exclude", "drop_step_free", "drop_night_tube"),
)
TAGS = (
    "none",
    *PLACE_TAGS,
    *QUANTITY_TAGS,
    *STANCE_TAGS,
    *DROP_TAGS,
    *("room", "studio", "flat", "house", "buy", "rent", "walk", "cycle", "drive", "transit"),
    *("line", "step_free", "night_tube", "night", "workplace", "these", "topic", "feature", "nodata", "own", "avoid"),
    *("positive", "negative", "resident", "visitor", "host", "source", "instead", "also", "restore", "split"),
)
"""The role of a word. `split` marks the first word of a second request."""

OUTPUT_SIZES = (len(TAGS), len(ASPECTS), len(INTENTS), 1)
"""The logits of each word piece: its tag, its aspect, its vote on the intent, and the salience of that vote."""

PLACE_FEATURES = ("area", "borough", "station", "postcode", "landmark", "external_place")
FEATURES = (
    *("none", "unknown_word", "possible_place", "region", "number", "money", "duration"),
    *("group", "amenity", "outsider", "hostile"),
    *PLACE_FEATURES,
    *ASPECTS,
)
"""What the gazetteer, the number grammar and the lexicons know of a word."""
CASES = ("lower", "title", "upper")

NUMBER_BOUNDS = (15, 75, 140, 450, 1_150, 6_500, 20_000, 150_000)
DURATION_BOUNDS = (12, 65)
PLACEHOLDERS = (
    *("[place]", "[city]", "[group]", "[year]", "[newline]"),
    *(f"[number{index}]" for index in range(len(NUMBER_BOUNDS) + 1)),
    *(f"[duration{index}]" for index in range(len(DURATION_BOUNDS) + 1)),
    *(f"[after_{context}]" for context in CONTEXTS),
)
"""Words that stand for a whole class, so that no name, group or exact amount can bias the model."""


class InputWord(NamedTuple):
    """A lower-case word or one of `PLACEHOLDERS`, with one of `FEATURES` and one of `CASES`."""

    text: str
    feature: str = "none"
    case: str = "lower"
