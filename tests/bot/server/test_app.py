import asyncio
import json

import pytest
from aiohttp.test_utils import TestClient, TestServer
from prometheus_client.parser import text_string_to_metric_families

from purlieu.bot import Bot
from purlieu.conversation_store import ConversationStore
from purlieu.coordination import Coordinator
from purlieu.server.app import create_app
from purlieu.settings import Rate, Settings
from purlieu_knowledge.knowledge_base import KnowledgeBase

WEBHOOK_PATH = "/webhooks/rest/webhook"


@pytest.fixture
def post_message(http, server):
    async def post_message(message, sender=None, url=server, headers=None):
        body = {"sender": sender, "message": message}
        response = await http.post(url + WEBHOOK_PATH, json=body, headers=headers)
        await response.read()
        return response

    return post_message


@pytest.fixture
def fetch_answer_areas(post_message):
    async def fetch_answer_areas(message, sender=None):
        _, custom_message = await (await post_message(message, sender)).json()
        return custom_message["custom"]["areas"]

    return fetch_answer_areas


async def post_from_distinct_clients(post_message, url, client_count):
    """Post one message per client, each with its own sender and X-Forwarded-For address, and return the statuses."""
    statuses = []
    for index in range(client_count):
        response = await post_message("", index, url, headers={"X-Forwarded-For": f"192.0.2.{index}"})
        statuses.append(response.status)
    return statuses


async def test_webhook_returns_rasa_messages_with_answer_as_custom(post_message, area_name):
    response = await post_message(f"is {area_name} safe and cheap?", "ann")
    text_message, custom_message = await response.json()
    answer = custom_message["custom"]
    assert (answer["kind"], answer["areas"], answer["aspects"]) == ("assess", [area_name], ["safety", "price"])
    buttons = [{"title": suggestion, "payload": suggestion} for suggestion in answer["suggestions"]]
    assert text_message == {"recipient_id": "ann", "text": answer["text"], "buttons": buttons}


async def test_webhook_isolates_concurrent_senders(fetch_answer_areas, area_names):
    async def ask_follow_up(area):
        await fetch_answer_areas(f"is {area} safe?", sender=f"about {area}")
        return await fetch_answer_areas("is it quiet?", sender=f"about {area}")

    assert await asyncio.gather(*map(ask_follow_up, area_names[:4])) == [[area] for area in area_names[:4]]


async def test_webhook_creates_new_conversation_when_sender_is_omitted(post_message, fetch_answer_areas, area_name):
    messages = await (await post_message(f"is {area_name} safe?")).json()
    assert await fetch_answer_areas("is it quiet?") == []
    assert await fetch_answer_areas("is it quiet?", sender=messages[0]["recipient_id"]) == [area_name]


@pytest.mark.parametrize("conversation_id", ["web:0123", "slack:T1:D1::U1", "terminal:0123"])
async def test_webhook_cannot_access_other_channel_conversation(fetch_answer_areas, bot, area_name, conversation_id):
    await bot.reply(conversation_id, f"is {area_name} safe?")
    assert await fetch_answer_areas("is it quiet?", sender=conversation_id) == []


@pytest.mark.parametrize("sender", ["default", "Anonymous", "undefined", "user"])
async def test_webhook_shares_no_conversation_under_placeholder_sender(fetch_answer_areas, area_name, sender):
    await fetch_answer_areas(f"is {area_name} safe?", sender)
    assert await fetch_answer_areas("is it quiet?", sender) == []


async def test_webhook_scopes_example_sender_by_address(post_message, fetch_answer_areas, area_name):
    await fetch_answer_areas(f"is {area_name} safe?", "test_user")
    response = await post_message("is it quiet?", "test_user", headers={"X-Forwarded-For": "192.0.2.1"})
    assert (await response.json())[1]["custom"]["areas"] == []
    assert await fetch_answer_areas("is it quiet?", "test_user") == [area_name]


async def test_metrics_are_refused_to_public_address(http, server):
    assert (await http.get(f"{server}/metrics", headers={"X-Forwarded-For": "1.2.3.4"})).status == 403


async def test_webhook_accepts_lone_surrogates(fetch_answer_areas, area_name):
    assert await fetch_answer_areas(f"is {area_name} safe? \ud83d", sender="\ud83d\0") == [area_name]


@pytest.mark.parametrize(
    ("body", "expected_status", "expected_detail"),
    [
        ('{"message": null}', 400, "message is None"),
        ('{"message": ["hello"]}', 400, "message is ['hello']"),
        ('{"message": "hello", "sender": {}}', 400, "sender is {}"),
        ('{"message": "hello", "sender": true}', 400, "sender is True"),
        ('{"sender": "a"}', 400, "message is required"),
        (json.dumps({"message": "hello", "sender": "x" * 201}), 400, "200"),
        ("[]", 400, "JSON object"),
        ("", 400, "valid JSON"),
        (b'{"message": "\xff"}', 400, "valid JSON"),
        ("[" * 100_000, 400, "valid JSON"),
        (json.dumps({"message": "x" * 1_000_000}), 413, "512 kB"),
    ],
    ids=lambda value: str(value)[:20],
)
async def test_webhook_rejects_invalid_body(http, server, body, expected_status, expected_detail):
    response = await http.post(server + WEBHOOK_PATH, data=body)
    assert response.status == expected_status
    assert expected_detail in (await response.json())["error"]


async def test_sender_rate_limit_does_not_affect_other_senders(post_message, serve):
    url = serve(rate_limit=Rate(2, 3600))
    responses = [await post_message("", sender, url) for sender in ("ann", "ann", "ann", "bob")]
    assert [response.status for response in responses] == [200, 200, 429, 200]
    assert 1700 < int(responses[2].headers["Retry-After"]) <= 1800


async def test_address_rate_limit_ignores_sender_and_untrusted_forwarded_header(post_message, serve, http):
    url = serve(rate_limit=Rate(1, 3600), trusted_proxies=())
    assert await post_from_distinct_clients(post_message, url, 6) == [200] * 5 + [429]
    assert [(await http.get(url + path)).status for path in ("/api/areas", "/health")] == [429, 200]


async def test_address_rate_limit_is_per_client_behind_local_proxy(post_message, serve):
    url = serve(rate_limit=Rate(1, 3600))
    assert await post_from_distinct_clients(post_message, url, 6) == [200] * 6


async def test_cors_allows_only_configured_origins(http, serve, server):
    async def fetch_allowed_origin(url, origin):
        headers = {"Origin": origin, "Access-Control-Request-Method": "POST"}
        response = await http.options(url + WEBHOOK_PATH, headers=headers)
        return response.headers.get("Access-Control-Allow-Origin")

    url = serve(allowed_origins=("https://agent.example",))
    assert await fetch_allowed_origin(url, "https://agent.example") == "https://agent.example"
    assert await fetch_allowed_origin(url, "https://other.example") is None
    assert await fetch_allowed_origin(server, "https://agent.example") is None


@pytest.mark.parametrize("table", ["open_conversations", "facts"])
async def test_health_returns_503_while_either_sqlite_database_fails(http, server, bot, table):
    engine = bot.conversation_store.engine if table == "open_conversations" else bot.knowledge_base.store.engine

    def rename_table(old_name, new_name):
        with engine.begin() as connection:
            connection.exec_driver_sql(f"ALTER TABLE {old_name} RENAME TO {new_name}")

    rename_table(table, "renamed")
    try:
        assert (await http.get(f"{server}/health")).status == 503
    finally:
        rename_table("renamed", table)
    health = await (await http.get(f"{server}/health")).json()
    assert (health["status"], health["city"], health["text"]["state"]) == ("ok", "marlowick", "finished")


async def test_health_returns_503_while_postgresql_or_redis_is_down(bot, marlowick_on_postgresql, postgresql, redis):
    workspace = marlowick_on_postgresql
    shared_bot = Bot(
        KnowledgeBase.open(workspace),
        bot.turn_runner,
        ConversationStore(workspace, ttl_seconds=3600, capacity=1000),
        await Coordinator.open(redis.url, "marlowick"),
    )
    async with TestClient(TestServer(create_app(shared_bot, Settings()))) as client:

        async def fetch_statuses():
            requests = client.get("/health"), client.get("/api/quotes"), client.post("/widget/conversations")
            return [response.status for response in await asyncio.gather(*requests)]

        for service, expected_statuses in ((postgresql, [503, 503, 503]), (redis, [503, 200, 201])):
            with service.stop_temporarily():
                assert await fetch_statuses() == expected_statuses
            assert await fetch_statuses() == [200, 200, 201]


async def test_metrics_count_turns_and_omit_user_input(http, server, post_message, area_name):
    async def fetch_assess_count():
        text = await (await http.get(f"{server}/metrics")).text()
        assert "private-word" not in text
        return sum(
            sample.value
            for family in text_string_to_metric_families(text)
            for sample in family.samples
            if sample.name == "purlieu_turn_seconds_count" and sample.labels == {"kind": "assess"}
        )

    initial_count = await fetch_assess_count()
    await post_message(f"is {area_name} safe?", "private-word")
    await http.get(f"{server}/private-word")
    await http.get(f"{server}/api/areas/private-word")
    assert await fetch_assess_count() == initial_count + 1
