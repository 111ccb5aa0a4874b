"""Helpers for request handlers: error responses, parameter parsing, rate limits and the client's address."""

import json
from collections.abc import Callable, Mapping, Sequence
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address, ip_network
from typing import Any

from aiohttp import web
from pydantic import BaseModel, ValidationError

from purlieu.coordination import RateLimiter
from purlieu.static_answers import RATE_LIMITED
from purlieu_knowledge.validation import format_validation_error

MAX_BODY_BYTES = 512 * 1024
SENDER_RATE_LIMITER = web.AppKey("sender_rate_limiter", RateLimiter)
ADDRESS_RATE_LIMITER = web.AppKey("address_rate_limiter", RateLimiter)
CHANNEL_STATE_GETTERS = web.AppKey("channel_state_getters", dict[str, Callable[[], str]])
"""For each channel that keeps an outbound connection, a function that returns its state for `/health`."""
# Internet providers assign a whole /64 to one customer.
_IPV6_CLIENT_PREFIX_LENGTH = 64


class HttpError(Exception):
    """Ends a request with `status` and the body `{"error": message}`."""

    def __init__(self, status: int, message: str, headers: dict[str, str] | None = None) -> None:
        super().__init__(message)
        self.response = web.json_response({"error": message}, status=status, headers=headers)


def parse_parameters[Schema: BaseModel](parameters: Mapping[str, Any], schema: type[Schema]) -> Schema:
    """Validate query, path or body parameters against `schema`, or raise `HttpError` 400."""
    try:
        return schema.model_validate(dict(parameters))
    except ValidationError as error:
        raise HttpError(400, format_validation_error(error)) from None


async def parse_body[Schema: BaseModel](request: web.Request, schema: type[Schema]) -> Schema:
    """Parse the body as a JSON object and validate it against `schema`, or raise `HttpError` 400."""
    # pydantic's JSON parser rejects lone surrogates, which clients send when they truncate an emoji.
    try:
        body = json.loads(await request.read())
    except ValueError, RecursionError:
        raise HttpError(400, "The body isn't valid JSON in UTF-8.") from None
    if not isinstance(body, dict):
        raise HttpError(400, "The body must be a JSON object.")
    return parse_parameters(body, schema)


async def enforce_rate_limit(limiter: RateLimiter, key: str) -> None:
    """Consume a token for `key`, or raise `HttpError` 429 with a Retry-After header."""
    if retry_after_seconds := await limiter.consume_token(key):
        raise HttpError(429, RATE_LIMITED.headline, {"Retry-After": str(retry_after_seconds)})


async def enforce_sender_rate_limit(request: web.Request, conversation_id: str) -> None:
    """Apply the per-sender limit to `conversation_id`. Middleware has already applied the per-address limit."""
    await enforce_rate_limit(request.app[SENDER_RATE_LIMITER], conversation_id)


def get_client_address(request: web.BaseRequest, trusted_proxies: Sequence[IPv4Network | IPv6Network]) -> str:
    """Return the nearest hop that isn't in `trusted_proxies`: an IPv4 address, or an IPv6 /64 network.

    Earlier entries of X-Forwarded-For are ignored, because the client can forge them.
    """
    hops = [request.remote or ""]
    if trusted_proxies:
        forwarded_for = ",".join(request.headers.getall("X-Forwarded-For", ()))
        hops.extend(reversed(forwarded_for.split(",")))

    address: IPv4Address | IPv6Address | None = None
    for hop in hops:
        try:
            address = ip_address(hop.strip())
        except ValueError:
            break
        if isinstance(address, IPv6Address) and address.ipv4_mapped:
            address = address.ipv4_mapped
        if not any(address in network for network in trusted_proxies):
            break

    if isinstance(address, IPv6Address):
        return str(ip_network((address, _IPV6_CLIENT_PREFIX_LENGTH), strict=False))
    return str(address)
