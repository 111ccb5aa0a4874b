import pytest
from hypothesis import given
from hypothesis import strategies as st

from purlieu.channels.slack.markup import escape_control_characters, strip_markup


@pytest.mark.parametrize(
    ("mrkdwn", "expected"),
    [
        ("<@U0BOT>: Elephant &amp; Castle?", "Elephant & Castle?"),
        ("rent &lt; 900 <@U0BOT|purlieu> :pray:", "rent < 900"),
        ("<http://st.ives|st.ives> by 8:30:00", "st.ives by 8:30:00"),
        ("&amp;lt; &copy", "&lt; &copy"),
    ],
)
def test_strip_markup_returns_plain_text(mrkdwn, expected):
    assert strip_markup(mrkdwn) == expected


@given(st.text("ab <>&;lt|@!"))
def test_strip_markup_inverts_escape_control_characters(text):
    assert strip_markup(escape_control_characters(text)) == text.strip()
