"""Server settings, parsed from environment variables. docs/deployment.md describes each one."""

import re
from dataclasses import dataclass, field
from ipaddress import IPv4Network, IPv6Network, ip_network
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BeforeValidator, Field, PlainValidator, SecretStr, ValidationError, model_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from purlieu_knowledge.errors import PurlieuError
from purlieu_knowledge.validation import DecimalInt, expect_value, format_validation_error

_SECONDS_BY_PERIOD = {"second": 1, "minute": 60, "hour": 3600, "day": 86400}
_RATE_PATTERN = re.compile(r"([1-9]\d{0,8})(?:\s*(?:/|per)\s*(second|minute|hour|day))?")


@dataclass(frozen=True)
class Rate:
    """A limit of `count` requests per `period_seconds`."""

    count: int
    period_seconds: int = 60

    @property
    def seconds_per_token(self) -> float:
        return self.period_seconds / self.count


@dataclass(frozen=True)
class SlackSettings:
    bot_token: str = field(repr=False)
    signing_secret: str | None = field(default=None, repr=False)
    app_token: str | None = field(default=None, repr=False)
    api_url: str = "https://slack.com/api/"


@dataclass(frozen=True)
class Settings:
    rate_limit: Rate | None = Rate(120)
    """The limit per sender, or None for no limit. The limit per IP address is a multiple of it."""
    trusted_proxies: tuple[IPv4Network | IPv6Network, ...] = (IPv4Network("127.0.0.0/8"), IPv6Network("::1"))
    """The server listens on loopback by default, so a remote client can reach it only through a local proxy."""
    allowed_origins: tuple[str, ...] = ()
    """The origins that may embed the widget or call the API from a browser, or "*" for any."""
    conversation_hours: int = 24
    max_conversations: int = 250_000
    slack: SlackSettings | None = None
    redis_url: str | None = field(default=None, repr=False)

    @classmethod
    def from_environment(cls) -> Settings:
        """Parse the environment variables, or raise `PurlieuError` with the name of each invalid one."""
        try:
            return _Environment().to_settings()
        except ValidationError as error:
            raise PurlieuError(format_validation_error(error)) from None


def _parse_rate(value: str) -> Rate | None:
    if value.lower() == "off":
        return None
    if not (match := _RATE_PATTERN.fullmatch(value.lower())):
        raise ValueError("expected a rate such as 120/minute or 1000/hour (per second, minute, hour or day), or off")
    return Rate(count=int(match[1]), period_seconds=_SECONDS_BY_PERIOD[match[2] or "minute"])


def _split_list(value: str) -> list[str]:
    return value.replace(",", " ").split()


def _get_secret_value(secret: SecretStr | None) -> str | None:
    return secret.get_secret_value() if secret else None


_RateLimit = Annotated[Rate | None, PlainValidator(_parse_rate)]
_Count = Annotated[DecimalInt, Field(gt=0), expect_value("an integer greater than 0")]
_Networks = Annotated[
    tuple[Annotated[IPv4Network | IPv6Network, PlainValidator(lambda value: ip_network(value, strict=False))], ...],
    BeforeValidator(lambda value: [] if value.lower() == "none" else _split_list(value)),
    expect_value("IP addresses or networks, such as 127.0.0.1,10.0.0.0/8, or none"),
]
_Origins = Annotated[
    tuple[Annotated[str, AfterValidator(lambda origin: origin.rstrip("/").lower())], ...], BeforeValidator(_split_list)
]


class _Environment(BaseSettings):
    """The environment variables. `Settings` is a separate class so that constructing one never reads them."""

    model_config = SettingsConfigDict(
        alias_generator=str.upper,
        case_sensitive=True,
        enable_decoding=False,
        validate_default=False,
        hide_input_in_errors=True,
    )

    purlieu_rate_limit: _RateLimit = Settings.rate_limit
    purlieu_trusted_proxies: _Networks = Settings.trusted_proxies
    purlieu_allowed_origins: _Origins = ()
    purlieu_conversation_hours: _Count = Settings.conversation_hours
    purlieu_max_conversations: _Count = Settings.max_conversations
    purlieu_redis_url: SecretStr | None = None
    purlieu_slack_api_url: str = SlackSettings.api_url
    slack_bot_token: SecretStr | None = None
    slack_signing_secret: SecretStr | None = None
    slack_app_token: SecretStr | None = None

    @model_validator(mode="before")
    @classmethod
    def strip_values(cls, variables: dict[str, Any]) -> dict[str, Any]:
        """Strip whitespace. A blank variable counts as unset."""
        return {name: stripped for name, value in variables.items() if (stripped := value.strip())}

    @model_validator(mode="after")
    def check_slack_credentials(self) -> Self:
        if bool(self.slack_bot_token) != bool(self.slack_signing_secret or self.slack_app_token):
            raise ValueError(
                "Slack's configuration is incomplete. It requires SLACK_BOT_TOKEN, and either SLACK_APP_TOKEN "
                "(Socket Mode) or SLACK_SIGNING_SECRET (Events API)"
            )
        return self

    def to_settings(self) -> Settings:
        return Settings(
            rate_limit=self.purlieu_rate_limit,
            trusted_proxies=self.purlieu_trusted_proxies,
            allowed_origins=self.purlieu_allowed_origins,
            conversation_hours=self.purlieu_conversation_hours,
            max_conversations=self.purlieu_max_conversations,
            slack=self._to_slack_settings(),
            redis_url=_get_secret_value(self.purlieu_redis_url),
        )

    def _to_slack_settings(self) -> SlackSettings | None:
        if not self.slack_bot_token:
            return None
        return SlackSettings(
            bot_token=self.slack_bot_token.get_secret_value(),
            signing_secret=_get_secret_value(self.slack_signing_secret),
            app_token=_get_secret_value(self.slack_app_token),
            api_url=self.purlieu_slack_api_url.rstrip("/") + "/",
        )
