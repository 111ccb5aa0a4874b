import json
from pathlib import Path

import pytest
import yaml
from aiohttp import web

from purlieu.settings import Rate
from purlieu.static_answers import EMPTY_MESSAGE, MESSAGE_TOO_LONG, RATE_LIMITED

AREA = "Quillgate"
OTHER_AREA = "Elvermere"


async def test_direct_message_reply_uses_same_channel_and_thread(slack):
    await slack.send_event(f"is {AREA} safe?")
    post = await slack.wait_for_post()
    assert (post["channel"], post.get("thread_ts"), post["unfurl_links"]) == ("D1", None, False)
    assert AREA in post["text"]
    await slack.send_event(f"is {AREA} safe?", thread_ts="7.5")
    assert (await slack.wait_for_post())["thread_ts"] == "7.5"


async def test_mention_reply_uses_thread(slack):
    await slack.send_mention(f"is {AREA} safe?", ts="8.5")
    await slack.send_mention(f"/is {AREA} quiet?", thread_ts="8.5")
    posts = await slack.drain_posts()
    assert [(post["channel"], post["thread_ts"], AREA in post["text"]) for post in posts] == [("C1", "8.5", True)] * 2


async def test_duplicate_deliveries_get_one_reply(slack):
    await slack.send_event("<@UBOT> hello", ts="9.5")
    await slack.send_event("<@UBOT> hello", ts="9.5", is_retry=True)
    await slack.send_mention("hello", ts="9.5", channel="D1")
    assert len(await slack.drain_posts()) == 1


async def test_retry_gets_reply_without_first_delivery(slack):
    await slack.send_event("hello", is_retry=True)
    assert len(await slack.drain_posts()) == 1


async def test_bot_system_and_unaddressed_events_are_ignored(slack):
    await slack.send_event("hello", user="UOTHERBOT", bot_id="B2")
    await slack.send_event("hello", user="USLACK")
    await slack.send_event("hello", user="USLACKBOT")
    await slack.send_event("hello", user="UBOT")
    await slack.send_mention("hello", user="UOTHERBOT", bot_id="B2", app_id="A2")
    await slack.send_mention("hello", user="UHIDDEN", bot_id="B2", app_id="A2")
    await slack.send_event("hello", subtype="channel_join")
    await slack.send_event("hello", subtype="message_changed")
    await slack.send_event("hello", channel="C1", channel_type="channel")
    await slack.send_event("hello", type="reaction_added")
    assert await slack.drain_posts() == []


async def test_post_through_user_token_gets_reply(slack):
    await slack.send_event("hello", user="UHIDDEN", bot_id="B2", app_id="A2")
    await slack.send_mention("hello", bot_id="B2", app_id="A2")
    assert sorted(post["channel"] for post in await slack.drain_posts()) == ["C1", "D1"]


async def test_thread_has_separate_state_per_user(slack):
    for user, area in (("U1", AREA), ("U2", OTHER_AREA)):
        await slack.send_mention(f"is {area} safe?", user=user, thread_ts="1.5")
        await slack.wait_for_post()
    for user, expected_area, unexpected_area in (("U1", AREA, OTHER_AREA), ("U2", OTHER_AREA, AREA)):
        await slack.send_mention("is it quiet?", user=user, thread_ts="1.5")
        headline = (await slack.wait_for_post())["text"].splitlines()[0]
        assert expected_area in headline and unexpected_area not in headline


async def test_button_reply_echoes_message_in_same_thread(slack):
    await slack.send_mention(f"is {AREA} safe?", ts="2.5")
    label = await slack.click_button(await slack.wait_for_post())
    post = await slack.wait_for_post()
    assert post["thread_ts"] == "2.5"
    assert post["blocks"][0]["elements"][0]["text"] == f"“{label}”"
    assert AREA in json.dumps(post["blocks"][1:], ensure_ascii=False)


@pytest.mark.parametrize("label", ["Compare the first two", "Show more areas", "Cheaper"])
async def test_button_uses_its_own_shortlist_for_any_user(mock_slack, label):
    async def ask(text):
        await mock_slack.send_mention(text, thread_ts="3.5")
        return await mock_slack.wait_for_post()

    async def click(post, user):
        await mock_slack.click_button(post, label, user)
        # Quotes don't repeat within a conversation, so they are not compared.
        return [line for line in (await mock_slack.wait_for_post())["text"].splitlines() if not line.startswith(">")]

    await mock_slack.start_app()
    shortlist = await ask("somewhere safe, 1 bedroom under £2,500 a month")
    expected_text = await click(shortlist, "U1")
    await ask("start over")
    assert await click(await ask("best areas for nightlife"), "U1") != expected_text
    assert await click(shortlist, "U1") == expected_text
    assert await click(shortlist, "U2") == expected_text


async def test_command_and_button_replies_are_ephemeral(slack):
    await slack.send_command(f"is {AREA} safe?")
    first_post = await slack.wait_for_post()
    await slack.click_button(first_post)
    second_post = await slack.wait_for_post()
    assert AREA in first_post["text"]
    assert [(post["response_type"], post["replace_original"]) for post in (first_post, second_post)] == [
        ("ephemeral", False)
    ] * 2


async def test_invalid_messages_get_static_answers(slack):
    for text in ("", ":wave:", "word " * 2001):
        await slack.send_event(text)
    assert [post["text"] for post in await slack.drain_posts()] == [
        EMPTY_MESSAGE.text,
        EMPTY_MESSAGE.text,
        MESSAGE_TOO_LONG.text,
    ]


async def test_delivery_is_acknowledged_before_reply(slack):
    slack.posting_enabled.clear()
    await slack.send_event("hello")
    await slack.send_command("hello")
    assert slack.posts.empty()
    slack.posting_enabled.set()
    assert len(await slack.drain_posts()) == 2


@pytest.mark.parametrize("send_method", ["send_event", "send_command"])
async def test_post_is_retried_after_retry_after_delay(mock_slack, send_method):
    await mock_slack.start_app()
    mock_slack.error_responses.append(web.json_response({"ok": False}, status=429, headers={"Retry-After": "1"}))
    await getattr(mock_slack, send_method)("hello")
    assert len(await mock_slack.drain_posts()) == 1
    first_attempt_time, second_attempt_time = mock_slack.post_attempt_times
    assert second_attempt_time - first_attempt_time >= 1


@pytest.mark.parametrize("send_method", ["send_event", "send_command"])
async def test_post_is_retried_after_server_errors(mock_slack, send_method):
    await mock_slack.start_app()
    mock_slack.error_responses += [web.Response(status=status, content_type="text/html") for status in (500, 502, 503)]
    await getattr(mock_slack, send_method)("hello")
    assert len(await mock_slack.drain_posts()) == 1


async def test_post_is_retried_after_transient_error_code(mock_slack):
    await mock_slack.start_app()
    mock_slack.error_responses.append(web.json_response({"ok": False, "error": "internal_error"}))
    await mock_slack.send_event("hello")
    assert len(await mock_slack.drain_posts()) == 1


async def test_post_failure_logs_status_after_last_retry(mock_slack, caplog):
    await mock_slack.start_app()
    mock_slack.error_responses += [web.Response(status=503, content_type="text/html") for _ in range(10)]
    await mock_slack.send_event("hello")
    assert await mock_slack.drain_posts() == []
    assert len(mock_slack.post_attempt_times) == 7
    assert "HTTP 503" in caplog.text


async def test_post_failure_logs_slack_error_code(mock_slack, caplog):
    await mock_slack.start_app()
    mock_slack.error_responses.append(web.json_response({"ok": False, "error": "not_in_channel"}))
    await mock_slack.send_event("hello")
    await mock_slack.send_event("hello")
    assert len(await mock_slack.drain_posts()) == 1
    assert "not_in_channel" in caplog.text


async def test_webhook_rejects_invalid_or_stale_signature(mock_slack):
    await mock_slack.start_app()
    challenge = json.dumps({"type": "url_verification", "challenge": "prove-it"})
    assert await mock_slack.post_signed_body(challenge) == (200, json.dumps({"challenge": "prove-it"}))
    assert (await mock_slack.post_signed_body(challenge, secret="another"))[0] == 401
    assert (await mock_slack.post_signed_body(challenge, age_seconds=360))[0] == 401
    for malformed_body in ("{", "payload=%5B1", "payload=3", '{"event": 1, "team": 2}'):
        assert (await mock_slack.post_signed_body(malformed_body, secret="another"))[0] in (400, 401)


async def test_webhook_is_absent_without_signing_secret(mock_slack, http, server):
    await mock_slack.start_app(socket_mode=True)
    assert (await mock_slack.post_signed_body("{}", secret=""))[0] == 404
    assert (await http.post(f"{server}/webhooks/slack/webhook", json={})).status == 404


async def test_socket_mode_reconnects_on_disconnect_event(mock_slack):
    await mock_slack.start_app(socket_mode=True)
    await mock_slack.socket.send_json({"type": "disconnect", "reason": "refresh_requested"})
    await mock_slack.wait_for_socket()
    await mock_slack.send_event("hello")
    assert len(await mock_slack.drain_posts()) == 1


async def test_rate_limit_applies_per_user(mock_slack):
    await mock_slack.start_app(rate_limit=Rate(1, 3600))
    texts = []
    for user in ("U1", "U1", "U2", "U3", "U4", "U5", "U6"):
        await mock_slack.send_event("", user=user)
        texts.append((await mock_slack.wait_for_post())["text"])
    assert texts == [EMPTY_MESSAGE.text, RATE_LIMITED.text, *[EMPTY_MESSAGE.text] * 5]


def test_manifest_requests_only_required_scopes():
    manifest = yaml.safe_load((Path(__file__).parents[4] / "docs/slack-manifest.yml").read_text())
    assert manifest["oauth_config"]["scopes"]["bot"] == [
        "app_mentions:read",
        "chat:write",
        "commands",
        "im:history",
        "users:read",
    ]
    assert manifest["settings"]["event_subscriptions"]["bot_events"] == ["app_mention", "message.im"]
    assert len(manifest["display_information"]["description"]) <= 140
