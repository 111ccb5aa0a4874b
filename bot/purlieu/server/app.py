"""The aiohttp application: routes, middleware, health checks and periodic tasks."""

import asyncio
import dataclasses
import logging
from collections.abc import AsyncIterator, Callable
from ipaddress import ip_network

from aiohttp import web
from aiohttp.typedefs import Handler, Middleware
from prometheus_client import CONTENT_TYPE_LATEST

from purlieu.bot import Bot
from purlieu.channels import rest, socket_io, widget
from purlieu.metrics import FAILURES, HTTP_REQUESTS, render_metrics
from purlieu.request_utils import (
    ADDRESS_RATE_LIMITER,
    CHANNEL_STATE_GETTERS,
    MAX_BODY_BYTES,
    SENDER_RATE_LIMITER,
    HttpError,
    enforce_rate_limit,
    get_client_address,
)
from purlieu.server import api
from purlieu.settings import Rate, Settings
from purlieu_knowledge.errors import StoreUnavailableError

_ADDRESS_RATE_MULTIPLIER = 5
"""The per-address limit as a multiple of the per-sender limit, because a household or office shares an address."""
_HEALTH_CHECK_TIMEOUT_SECONDS = 10
_REFRESH_INTERVAL_SECONDS = 1
_EXPIRY_INTERVAL_SECONDS = 60
_CORS_MAX_AGE_SECONDS = 7200

# Health checks must succeed under any load, and Slack sends all users' messages from a few addresses.
_PATHS_EXEMPT_FROM_ADDRESS_LIMIT = {"/health", "/webhooks/slack/webhook"}
_UNAVAILABLE_MESSAGE = "A database is unavailable. See the server's log for the cause."
_MESSAGE_BY_STATUS = {
    404: "No route matches this path. /openapi.json lists the routes.",
    405: "This method is not allowed for this path. The Allow header lists the valid methods.",
    413: f"The body exceeds the limit of {MAX_BODY_BYTES // 1024} kB.",
}

logger = logging.getLogger(__name__)


def create_app(bot: Bot, settings: Settings) -> web.Application:
    """Create the application, with the API and every configured channel."""
    app = web.Application(
        client_max_size=MAX_BODY_BYTES,
        middlewares=[_count_requests, _handle_errors, _create_rate_limit_middleware(settings), _handle_preflight],
    )
    app[SENDER_RATE_LIMITER] = bot.coordinator.create_rate_limiter("sender", settings.rate_limit)
    app[ADDRESS_RATE_LIMITER] = bot.coordinator.create_rate_limiter("address", _get_address_rate(settings.rate_limit))
    app[CHANNEL_STATE_GETTERS] = {}
    app.cleanup_ctx.append(lambda _: _run_periodic_tasks(bot))
    _add_monitoring_routes(app, bot, settings)
    _add_response_headers(app, settings.allowed_origins)
    rest.add_routes(app, bot, settings)
    socket_io.add_routes(app, bot, settings)
    api.add_routes(app, bot.knowledge_base)
    widget.add_routes(app, bot, settings)
    if settings.slack:
        from purlieu.channels.slack.app import add_slack_app

        add_slack_app(app, bot, settings.slack)
    return app


@web.middleware
async def _count_requests(request: web.Request, handler: Handler) -> web.StreamResponse:
    response = await handler(request)
    # The label is the route's template, because the path itself may contain user input.
    resource = request.match_info.route.resource
    HTTP_REQUESTS.labels(resource.canonical if resource else "unknown", response.status).inc()
    return response


@web.middleware
async def _handle_errors(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Convert an exception into a JSON error response."""
    try:
        return await handler(request)
    except HttpError as error:
        return error.response
    except web.HTTPClientError as error:
        headers = {"Allow": error.headers["Allow"]} if "Allow" in error.headers else None
        message = _MESSAGE_BY_STATUS.get(error.status, error.text or error.reason)
        return HttpError(error.status, message, headers).response
    except web.RequestPayloadError, ConnectionResetError:
        return HttpError(400, "The request body is incomplete.").response
    except web.HTTPException:
        raise
    except Exception as error:
        logger.exception("A request failed.")
        FAILURES.labels("request").inc()
        if isinstance(error, StoreUnavailableError):
            return HttpError(503, _UNAVAILABLE_MESSAGE).response
        return HttpError(500, "Internal server error. See the server's log for the traceback.").response


def _get_address_rate(sender_rate: Rate | None) -> Rate | None:
    return sender_rate and dataclasses.replace(sender_rate, count=sender_rate.count * _ADDRESS_RATE_MULTIPLIER)


def _create_rate_limit_middleware(settings: Settings) -> Middleware:
    has_warned = False

    @web.middleware
    async def limit_address_rate(request: web.Request, handler: Handler) -> web.StreamResponse:
        nonlocal has_warned
        if settings.rate_limit and request.path not in _PATHS_EXEMPT_FROM_ADDRESS_LIMIT:
            address = get_client_address(request, settings.trusted_proxies)
            if not has_warned and "X-Forwarded-For" in request.headers and _is_private_peer(request, address):
                logger.warning(
                    "All clients of the proxy at %s share a rate limit. Set PURLIEU_TRUSTED_PROXIES.", address
                )
                has_warned = True
            await enforce_rate_limit(request.app[ADDRESS_RATE_LIMITER], address)
        return await handler(request)

    return limit_address_rate


def _is_private_peer(request: web.Request, client_address: str) -> bool:
    return client_address == request.remote and ip_network(client_address).is_private


@web.middleware
async def _handle_preflight(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Answer a CORS preflight request. `_add_response_headers` decides whether its origin is allowed."""
    if request.method == "OPTIONS" and "Access-Control-Request-Method" in request.headers:
        return web.Response(status=204)
    return await handler(request)


def _add_response_headers(app: web.Application, allowed_origins: tuple[str, ...]) -> None:
    """Add `nosniff` to every response, and CORS headers if the request's origin is in `allowed_origins`."""
    allows_any_origin = "*" in allowed_origins

    async def set_headers(request: web.Request, response: web.StreamResponse) -> None:
        response.headers["X-Content-Type-Options"] = "nosniff"
        if allowed_origins:
            response.headers.add("Vary", "Origin")
        origin = request.headers.get("Origin")
        if origin and (allows_any_origin or origin in allowed_origins):
            response.headers["Access-Control-Allow-Origin"] = "*" if allows_any_origin else origin
            response.headers["Access-Control-Allow-Headers"] = "Content-Type"
            response.headers["Access-Control-Expose-Headers"] = "Retry-After"
            response.headers["Access-Control-Max-Age"] = str(_CORS_MAX_AGE_SECONDS)

    app.on_response_prepare.append(set_headers)  # type: ignore[arg-type]


def _add_monitoring_routes(app: web.Application, bot: Bot, settings: Settings) -> None:
    async def get_health(request: web.Request) -> web.Response:
        try:
            await asyncio.wait_for(bot.ping(), _HEALTH_CHECK_TIMEOUT_SECONDS)
        except Exception:
            logger.exception("The health check failed.")
            raise HttpError(503, _UNAVAILABLE_MESSAGE) from None
        progress = bot.knowledge_base.progress
        build_status = {"state": progress.state, "read": progress.extracted_count, "total": progress.total_count}
        channel_states = {name: get_state() for name, get_state in app[CHANNEL_STATE_GETTERS].items()}
        # The status code stays 200, so that a load balancer keeps the other channels in service.
        status = "degraded" if "disconnected" in channel_states.values() else "ok"
        city_key = bot.knowledge_base.city.key
        return web.json_response({"status": status, "city": city_key, "text": build_status, **channel_states})

    async def get_metrics(request: web.Request) -> web.Response:
        if ip_network(get_client_address(request, settings.trusted_proxies)).is_global:
            raise HttpError(403, "/metrics is served only to private and loopback addresses.")
        return web.Response(body=render_metrics(), headers={"Content-Type": CONTENT_TYPE_LATEST})

    app.router.add_get("/health", get_health)
    app.router.add_get("/metrics", get_metrics)


async def _run_periodic_tasks(bot: Bot) -> AsyncIterator[None]:
    """Reload the knowledge base and delete expired conversations for the application's lifetime."""
    tasks = [
        asyncio.create_task(_call_periodically(bot.knowledge_base.refresh, _REFRESH_INTERVAL_SECONDS)),
        asyncio.create_task(_call_periodically(bot.conversation_store.delete_expired, _EXPIRY_INTERVAL_SECONDS)),
    ]
    yield
    for task in tasks:
        task.cancel()
    await asyncio.gather(*tasks, return_exceptions=True)
    await bot.coordinator.close()


async def _call_periodically(function: Callable[[], None], interval_seconds: float) -> None:
    """Call `function` in a thread until cancelled. Of consecutive failures, only the first is logged."""
    is_failing = False
    while True:
        await asyncio.sleep(interval_seconds)
        try:
            await asyncio.to_thread(function)
            is_failing = False
        except Exception:
            FAILURES.labels("upkeep").inc()
            if not is_failing:
                logger.exception("%s failed. Retrying every %g seconds.", function.__qualname__, interval_seconds)
            is_failing = True
