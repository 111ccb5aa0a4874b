"""Parse Slack's direct messages, mentions, slash commands and button actions into one message type."""

from dataclasses import dataclass
from typing import Any

from purlieu.channels.slack.buttons import parse_button_value
from purlieu.channels.slack.markup import strip_markup

# The other subtypes are system notices, edits and bot posts.
_USER_MESSAGE_SUBTYPES = {None, "file_share", "me_message", "thread_broadcast"}
_SYSTEM_USER_IDS = {"USLACK", "USLACKBOT"}


@dataclass(frozen=True, kw_only=True)
class SlackMessage:
    """A user's message, and the destination of its reply."""

    deduplication_key: str
    """Identical across redeliveries, and across the `message` and `app_mention` events for one message."""
    team_id: str
    channel_id: str
    thread_ts: str | None
    user_id: str
    text: str
    response_url: str | None = None
    """If set, the reply is posted here as an ephemeral message."""
    needs_echo: bool = False
    """Whether the reply should repeat `text`, because a button or command leaves no message in the channel."""
    snapshot: str | None = None
    """For a button, the dialogue state that it was shown with."""
    may_be_from_bot: bool = False
    """Whether an app posted it. An app with a user token posts as a person, and only `users.info` can tell."""

    @property
    def conversation_id(self) -> str:
        return f"slack:{self.team_id}:{self.channel_id}:{self.thread_ts or ''}:{self.user_id}"


def parse_event(team_id: str, event: dict[str, Any]) -> SlackMessage | None:
    """Parse a user's direct message or mention. Return None for any other event."""
    is_direct = event.get("channel_type") == "im"
    is_addressed_to_app = event["type"] == "app_mention" or (event["type"] == "message" and is_direct)
    if not is_addressed_to_app or event.get("subtype") not in _USER_MESSAGE_SUBTYPES:
        return None
    if not event.get("user") or event["user"] in _SYSTEM_USER_IDS:
        return None
    return SlackMessage(
        deduplication_key=f"{event['channel']}:{event['ts']}",
        team_id=team_id,
        channel_id=event["channel"],
        thread_ts=event.get("thread_ts") or (None if is_direct else event["ts"]),
        user_id=event["user"],
        text=strip_markup(event.get("text") or ""),
        # Bots can't message each other directly, so there an app can only be posting as the user.
        may_be_from_bot=bool(event.get("bot_id")) and not (is_direct and event.get("app_id")),
    )


def parse_command(team_id: str, payload: dict[str, Any]) -> SlackMessage:
    return SlackMessage(
        deduplication_key=f"{payload.get('trigger_id')}:{payload['response_url']}",
        team_id=team_id,
        channel_id=payload["channel_id"],
        thread_ts=None,
        user_id=payload["user_id"],
        text=strip_markup(payload.get("text") or ""),
        response_url=payload["response_url"],
        needs_echo=True,
    )


def parse_button_action(team_id: str, payload: dict[str, Any]) -> SlackMessage:
    """Parse a `block_actions` payload. The reply is ephemeral if the button's message was."""
    action = payload["actions"][0]
    user_id = payload["user"]["id"]
    text, snapshot = parse_button_value(action["value"])
    container = payload.get("container", {})
    return SlackMessage(
        deduplication_key=f"{user_id}:{action['action_id']}:{action.get('action_ts')}:{payload.get('trigger_id')}",
        team_id=team_id,
        channel_id=payload["channel"]["id"],
        thread_ts=container.get("thread_ts") or payload.get("message", {}).get("thread_ts"),
        user_id=user_id,
        text=text,
        snapshot=snapshot,
        response_url=payload["response_url"] if container.get("is_ephemeral") else None,
        needs_echo=True,
    )
