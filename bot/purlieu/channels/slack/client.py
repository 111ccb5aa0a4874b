"""A Slack Web API client that retries transient errors."""

from aiohttp import ClientConnectionError, ClientPayloadError
from slack_sdk.errors import SlackApiError
from slack_sdk.http_retry import BackoffRetryIntervalCalculator, HttpRequest, HttpResponse, RetryState
from slack_sdk.http_retry.async_handler import AsyncRetryHandler
from slack_sdk.http_retry.builtin_async_handlers import AsyncRateLimitErrorRetryHandler
from slack_sdk.web.async_client import AsyncWebClient
from slack_sdk.web.async_slack_response import AsyncSlackResponse

from purlieu.settings import SlackSettings

_MAX_RATE_LIMIT_RETRIES = 10
_MAX_TRANSIENT_ERROR_RETRIES = 6
_INITIAL_BACKOFF_SECONDS = 0.5
# Slack returns these with status 200.
_TRANSIENT_ERROR_CODES = {
    "fatal_error",
    "internal_error",
    "org_login_required",
    "request_timeout",
    "service_unavailable",
    "team_added_to_org",
}


def create_client(settings: SlackSettings) -> AsyncWebClient:
    retry_handlers = [
        AsyncRateLimitErrorRetryHandler(_MAX_RATE_LIMIT_RETRIES),
        _TransientErrorRetryHandler(
            _MAX_TRANSIENT_ERROR_RETRIES, BackoffRetryIntervalCalculator(_INITIAL_BACKOFF_SECONDS)
        ),
    ]
    return AsyncWebClient(settings.bot_token, settings.api_url, retry_handlers=retry_handlers)


def describe_error(error: Exception) -> str:
    """Return Slack's error code for `error`, or else its HTTP status, or else its type. None contains user text."""
    match error:
        case SlackApiError(response=AsyncSlackResponse(data={"error": code}) | {"error": code}):
            return str(code)
        case SlackApiError(response=AsyncSlackResponse(status_code=status)):
            return f"HTTP {status}"
    return type(error).__name__


class _TransientErrorRetryHandler(AsyncRetryHandler):
    """Retries network errors, timeouts, any 5xx status and `_TRANSIENT_ERROR_CODES`.

    The SDK's handlers miss timeouts, statuses 502 and 504, and every error code.
    """

    async def _can_retry_async(
        self,
        *,
        state: RetryState,
        request: HttpRequest,
        response: HttpResponse | None = None,
        error: Exception | None = None,
    ) -> bool:
        if response is None:
            return isinstance(error, ClientConnectionError | ClientPayloadError | TimeoutError)
        return response.status_code >= 500 or (response.body or {}).get("error") in _TRANSIENT_ERROR_CODES
