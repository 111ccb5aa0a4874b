import pytest
from aiohttp import web


@pytest.mark.parametrize(
    "create_response",
    [
        lambda: web.json_response({"ok": False, "error": "service_unavailable"}),
        lambda: web.json_response({"ok": False, "error": "an_undocumented_error"}),
        lambda: web.Response(status=503, text="<html>", content_type="text/html"),
        lambda: web.Response(status=200, text="{", content_type="application/json"),
    ],
)
async def test_connection_recovers_from_startup_errors(mock_slack, caplog, create_response):
    mock_slack.auth_error_responses += [create_response() for _ in range(8)]
    await mock_slack.start_app(socket_mode=True)
    assert (await mock_slack.wait_for_state("connected"))["status"] == "ok"
    await mock_slack.send_event("hello")
    assert len(await mock_slack.drain_posts()) == 1
    assert "SLACK_BOT_TOKEN" not in caplog.text


async def test_connection_reports_invalid_token(mock_slack, caplog):
    mock_slack.auth_error_responses += [web.json_response({"ok": False, "error": "invalid_auth"}) for _ in range(999)]
    await mock_slack.start_app()
    assert (await mock_slack.wait_for_state("disconnected"))["status"] == "degraded"
    assert 'purlieu_slack_connected{transport="events_api"} 0.0' in await mock_slack.fetch_text("/metrics")
    assert caplog.text.count("SLACK_BOT_TOKEN") == 1


async def test_connection_reports_closed_socket_and_reconnects_with_new_url(mock_slack):
    await mock_slack.start_app(socket_mode=True)
    await mock_slack.wait_for_state("connected")
    mock_slack.accepts_sockets = False
    await mock_slack.socket.close()
    assert (await mock_slack.wait_for_state("disconnected"))["status"] == "degraded"
    assert 'purlieu_slack_connected{transport="socket_mode"} 0.0' in await mock_slack.fetch_text("/metrics")
    assert mock_slack.expired_socket_urls

    mock_slack.accepts_sockets = True
    await mock_slack.wait_for_state("connected")
    assert 'purlieu_slack_connected{transport="socket_mode"} 1.0' in await mock_slack.fetch_text("/metrics")
