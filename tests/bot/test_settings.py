import traceback
from ipaddress import ip_network

import pytest

from purlieu.settings import Rate, Settings, SlackSettings
from purlieu_knowledge.errors import PurlieuError


def test_settings_default_to_rate_limit_and_loopback_proxies_without_origins_or_slack():
    settings = Settings.from_environment()
    assert settings.rate_limit == Rate(120, 60)
    assert [network.is_loopback for network in settings.trusted_proxies] == [True, True]
    assert (settings.allowed_origins, settings.slack) == ((), None)


@pytest.mark.parametrize(
    ("value", "expected"),
    [("OFF", None), ("30", Rate(30, 60)), (" 5 / Second ", Rate(5, 1)), ("1000 per hour", Rate(1000, 3600))],
)
def test_settings_parse_rate_formats(monkeypatch, value, expected):
    monkeypatch.setenv("PURLIEU_RATE_LIMIT", value)
    assert Settings.from_environment().rate_limit == expected


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("PURLIEU_RATE_LIMIT", "0"),
        ("PURLIEU_RATE_LIMIT", "fast"),
        ("PURLIEU_TRUSTED_PROXIES", "my-proxy"),
        ("PURLIEU_CONVERSATION_HOURS", "-1"),
        ("SLACK_BOT_TOKEN", "xoxb-alone"),
        ("SLACK_APP_TOKEN", "xapp-alone"),
    ],
)
def test_settings_error_names_invalid_variable(monkeypatch, name, value):
    monkeypatch.setenv(name, value)
    with pytest.raises(PurlieuError, match=name):
        Settings.from_environment()


@pytest.mark.parametrize("value", ["0", "1.0", "+1", "many"])
def test_settings_error_names_variable_and_value(monkeypatch, value):
    monkeypatch.setenv("PURLIEU_MAX_CONVERSATIONS", value)
    with pytest.raises(PurlieuError) as raised:
        Settings.from_environment()
    assert "PURLIEU_MAX_CONVERSATIONS" in str(raised.value) and repr(value) in str(raised.value)


def test_settings_parse_every_variable(monkeypatch):
    variables = {
        "PURLIEU_RATE_LIMIT": " ",
        "PURLIEU_TRUSTED_PROXIES": "10.1.2.3/8, ::1",
        "PURLIEU_ALLOWED_ORIGINS": "https://Example.org/ *",
        "PURLIEU_CONVERSATION_HOURS": " 48 ",
        "PURLIEU_MAX_CONVERSATIONS": "7",
        "PURLIEU_REDIS_URL": "redis://localhost/0",
        "PURLIEU_SLACK_API_URL": "http://localhost/api",
        "SLACK_BOT_TOKEN": "xoxb-1\n",
        "SLACK_SIGNING_SECRET": "123",
        "SLACK_APP_TOKEN": "",
    }
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    assert Settings.from_environment() == Settings(
        trusted_proxies=(ip_network("10.0.0.0/8"), ip_network("::1")),
        allowed_origins=("https://example.org", "*"),
        conversation_hours=48,
        max_conversations=7,
        slack=SlackSettings("xoxb-1", "123", None, "http://localhost/api/"),
        redis_url="redis://localhost/0",
    )


@pytest.mark.parametrize("name", ["SLACK_BOT_TOKEN", "SLACK_SIGNING_SECRET", "SLACK_APP_TOKEN"])
@pytest.mark.parametrize("rate_limit", ["off", "invalid"])
def test_settings_error_omits_secrets(monkeypatch, name, rate_limit):
    monkeypatch.setenv(name, "hunter2")
    monkeypatch.setenv("PURLIEU_REDIS_URL", "redis://:hunter2@localhost")
    monkeypatch.setenv("PURLIEU_RATE_LIMIT", rate_limit)
    with pytest.raises(PurlieuError) as raised:
        Settings.from_environment()
    assert "hunter2" not in "".join(traceback.format_exception(raised.value)) + str(raised.value.__context__)


def test_settings_repr_omits_tokens(monkeypatch):
    monkeypatch.setenv("SLACK_BOT_TOKEN", "xoxb-private")
    monkeypatch.setenv("SLACK_APP_TOKEN", "xapp-private")
    settings = Settings.from_environment()
    assert settings.slack.bot_token == "xoxb-private"
    assert "private" not in repr(settings)
