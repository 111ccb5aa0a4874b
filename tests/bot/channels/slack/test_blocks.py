import json
import re
from xml.sax.saxutils import unescape

import pytest
from hypothesis import given
from hypothesis import strategies as st
from slack_sdk.models.blocks import Block

from purlieu.channels.slack.blocks import render_messages
from purlieu.channels.slack.buttons import parse_button_value
from purlieu_knowledge.values.answers import Answer, Chip, Line, ListingCheck, Section
from purlieu_knowledge.values.documents import Quote
from purlieu_knowledge.values.profiles import Verdict


def build_quote(text, url=None):
    return Quote("Ashby", "safety", "negative", text, "Forum", "resident", "2021-03-04", url, "forum:1")


def extract_mrkdwn_texts(answer):
    blocks = [block for message in render_messages(answer) for block in message["blocks"]]
    elements = [element for block in blocks for element in block.get("elements", [block.get("text")])]
    return [element["text"] for element in elements if element["type"] == "mrkdwn"]


def test_render_messages_orders_answer_fields():
    section = Section(
        "Safety",
        (Line("Crime is high."),),
        (build_quote("Take care.", "https://forum.example/1?a=b&c"),),
        verdict=Verdict("Ashby", "safety", "negative"),
        opinion_summaries=("Two are worried.",),
    )
    answer = Answer(
        "assess",
        "Not very.",
        chips=(Chip("£900", "Drop the budget"),),
        notes=("I read it as Ashby.",),
        sections=(section,),
        footnotes=("Police figures.",),
        suggestions=("More quotes",),
    )
    assert extract_mrkdwn_texts(answer) == [
        "*Not very.*",
        "I read it as Ashby.",
        "🔴 *Safety*\nCrime is high.\nTwo are worried.\n"
        "> 👎 “Take care.” (<https://forum.example/1?a=b&amp;c|resident on Ashby, Forum, Mar 2021>)",
        "Police figures.",
    ]
    [message] = render_messages(answer)
    texts = extract_mrkdwn_texts(answer)
    assert message["text"] == "\n".join([*texts[:2], "Looking for: £900", *texts[2:]])
    buttons = [button for block in message["blocks"] if block["type"] == "actions" for button in block["elements"]]
    assert [(button["text"]["text"], button["value"]) for button in buttons] == [
        ("✕ £900", "Drop the budget"),
        ("More quotes", "More quotes"),
    ]


def test_render_messages_puts_snapshot_in_every_button_within_limits():
    answer = Answer("recommend", "These fit.", suggestions=tuple(f"Bars & clubs {index}" for index in range(30)))
    messages = list(render_messages(answer, snapshot="A" * 1900))
    blocks = [block for message in messages for block in message["blocks"] if block["type"] == "actions"]
    values = [parse_button_value(button["value"]) for block in blocks for button in block["elements"]]
    assert values == [(suggestion, "A" * 1900) for suggestion in answer.suggestions]
    assert all(len(json.dumps(message["blocks"])) <= 13_000 for message in messages)
    assert "actions" not in json.dumps(list(render_messages(answer, snapshot="A" * 2000)))


def test_parse_button_value_accepts_value_without_snapshot():
    assert parse_button_value("Bars &amp; clubs") == ("Bars & clubs", None)


def test_render_messages_hides_price_range_from_screen_readers():
    answer = Answer("listing", "On the high side.", listing=ListingCheck(1900, 1400, 1600, 1800))
    assert extract_mrkdwn_texts(answer)[1].startswith("`────────━━━━━━━━──●─────`")
    assert [message["text"] for message in render_messages(answer)] == ["On the high side."]


def test_render_messages_adds_verdict_icon_per_line():
    ashby = Line("safe.", "Ashby", verdict=Verdict("Ashby", "safety", "positive"))
    brill = Line("middling.", "Brill", verdict=Verdict("Brill", "safety", "mixed"))
    section = Section("Safety", (ashby, brill, Line("A close call.")))
    assert extract_mrkdwn_texts(Answer("compare", "Ashby.", sections=(section,)))[1] == (
        "*Safety*\n🟢 Ashby: safe.\n🟡 Brill: middling.\nA close call."
    )


@pytest.mark.parametrize("url", ["javascript:alert(1)", "https://a.example/><!channel>|x"])
def test_render_messages_escapes_mentions_and_links(url):
    markup = "<!channel> <@U1> <https://a.example|bank> @here"
    section = Section(markup, (Line(markup),), (build_quote(markup, url),), opinion_summaries=(markup,))
    answer = Answer(
        "evidence",
        markup,
        chips=(Chip(markup, markup),),
        notes=(markup,),
        sections=(section,),
        suggestions=(markup,),
    )
    payload_json = json.dumps(list(render_messages(answer, markup)))
    assert not re.search(r"<[!@]|<https://a.example\||javascript", payload_json)
    assert payload_json.count('"mrkdwn"') == payload_json.count('"verbatim": true')


TEXT_FRAGMENTS = st.sampled_from(
    ["word ", "&", "<!here>", "*", "\n", '"', "\\", "é", "😀", " ", "x" * 700, "<" * 500, '"' * 900]
)
TEXTS = st.lists(TEXT_FRAGMENTS, max_size=12).map("".join)
SECTIONS = st.builds(
    Section,
    TEXTS,
    st.lists(TEXTS.map(Line), max_size=3).map(tuple),
    st.lists(TEXTS.map(build_quote), max_size=2).map(tuple),
)


@given(
    TEXTS,
    st.lists(SECTIONS, max_size=3),
    st.sampled_from([0, 60]),
    st.lists(TEXTS, max_size=3),
    st.sampled_from([1, 30]),
)
def test_render_messages_respects_limits_and_preserves_text(
    headline, sections, padding_section_count, suggestions, suggestion_repeat_count
):
    sections = (*sections, *[Section("word")] * padding_section_count)
    answer = Answer(
        "overview", f"A{headline}", sections=sections, suggestions=tuple(suggestions * suggestion_repeat_count)
    )
    for message in render_messages(answer):
        assert 0 < len(message["text"]) <= 4000
        assert 0 < len(message["blocks"]) <= 50
        assert len(json.dumps(message["blocks"], ensure_ascii=False)) <= 13_000
        for block in message["blocks"]:
            Block.parse(block).validate_json()
            if block["type"] == "actions":
                assert len({button["action_id"] for button in block["elements"]}) == len(block["elements"]) <= 25
                assert all(0 < len(button["text"]["text"]) <= 75 for button in block["elements"])
                assert all(0 < len(button["value"]) <= 2000 for button in block["elements"])
    assert all(0 < len(text) <= 3000 for text in extract_mrkdwn_texts(answer))
    rendered_text = "".join(map(unescape, extract_mrkdwn_texts(answer)))
    fallback_text = "".join(unescape(message["text"]) for message in render_messages(answer))
    for token in ("word", "x", "<", "&", "😀"):
        assert rendered_text.count(token) == fallback_text.count(token) == answer.text.count(token)


def test_render_messages_uses_neutral_icon_for_descriptive_aspect():
    section = Section("Diversity", verdict=Verdict("Ashby", "multicultural", "negative"))
    assert extract_mrkdwn_texts(Answer("assess", "Less diverse.", sections=(section,)))[1] == "🔵 *Diversity*"
