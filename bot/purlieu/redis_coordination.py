"""Locks, rate limiters and deduplicators that processes share through Redis.

While Redis is unavailable, each falls back to its in-process base class, so that messages are still answered.
"""

import asyncio
import hashlib
import logging
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import Any

from redis.asyncio import Redis
from redis.asyncio.lock import Lock
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.exceptions import ConnectionError, LockError, RedisError

from purlieu.coordination import Coordinator, Deduplicator, KeyedLock, RateLimiter
from purlieu.metrics import FAILURES
from purlieu.settings import Rate
from purlieu_knowledge.errors import PurlieuError, StoreUnavailableError

LEASE_SECONDS = 4
"""How long a lock stays held after its holder dies. A live holder renews it."""
_RENEWALS_PER_LEASE = 4
_LOCK_POLL_INTERVAL_SECONDS = 0.005
_SOCKET_TIMEOUT_SECONDS = 2
_CIRCUIT_BREAKER_SECONDS = 5
_DEDUPLICATION_TTL_SECONDS = 3600
_PING_TTL_SECONDS = 60

# `RateLimiter.consume_token`, made atomic and timed by Redis's clock. A key expires when its bucket is full.
# ARGV[1] is the seconds per token, and ARGV[2] is the period in seconds.
_CONSUME_TOKEN_SCRIPT = """
local clock = redis.call('TIME')
local now = clock[1] + clock[2] / 1e6
local seconds_until_full = math.max((redis.call('GET', KEYS[1]) or now) - now, 0) + ARGV[1]
local excess_seconds = seconds_until_full - ARGV[2]
if excess_seconds > 1e-6 then return math.ceil(excess_seconds) end
redis.call('SET', KEYS[1], now + seconds_until_full, 'PX', math.ceil(seconds_until_full * 1000))
return 0
"""

logger = logging.getLogger(__name__)


class InvalidRedisUrlError(PurlieuError):
    """`PURLIEU_REDIS_URL` can't be parsed."""


class RedisCoordinator(Coordinator):
    """The factory for processes that share a Redis. Keys are namespaced by `city`."""

    def __init__(self, url: str, city: str) -> None:
        try:
            self.redis = Redis.from_url(
                url,
                socket_timeout=_SOCKET_TIMEOUT_SECONDS,
                socket_connect_timeout=_SOCKET_TIMEOUT_SECONDS,
                # One retry replaces a connection that Redis closed while it was idle.
                retry=Retry(NoBackoff(), retries=1),
                retry_on_error=[ConnectionError],
            )
        except ValueError:
            # The message omits the value, which may contain a password.
            raise InvalidRedisUrlError(
                "PURLIEU_REDIS_URL is not a valid URL: expected one such as redis://127.0.0.1:6379/0."
            ) from None
        self._city = city
        self._circuit_open_until = 0.0

    def create_keyed_lock(self, name: str) -> KeyedLock:
        return _RedisKeyedLock(self, name)

    def create_rate_limiter(self, name: str, rate: Rate | None) -> RateLimiter:
        return _RedisRateLimiter(self, name, rate) if rate else RateLimiter(None)

    def create_deduplicator(self, name: str) -> Deduplicator:
        return _RedisDeduplicator(self, name)

    async def ping(self) -> None:
        try:
            # A read would succeed on a Redis that is out of memory or has become a replica.
            await self.redis.set(self.build_key("ping", ""), "", ex=_PING_TTL_SECONDS)
        except RedisError as error:
            reason = str(error).rstrip(".")
            raise StoreUnavailableError(f"Redis is unavailable: {reason}. Check PURLIEU_REDIS_URL.") from error
        self._circuit_open_until = 0.0

    async def close(self) -> None:
        await self.redis.aclose(close_connection_pool=True)

    def build_key(self, name: str, key: str) -> str:
        """Return the Redis key for `key` in the namespace `name`. `key` is hashed, because it identifies a user."""
        digest = hashlib.blake2s(key.encode(), digest_size=16).hexdigest()
        return f"purlieu:{self._city}:{name}:{digest}"

    async def try_command(self, command: Callable[[], Awaitable[Any]]) -> Any:
        """Return the result of `command`, or None if Redis is unavailable.

        A failure opens a circuit breaker, so that subsequent turns don't each wait for the socket timeout.
        """
        if time.monotonic() < self._circuit_open_until:
            return None
        try:
            return await command()
        except LockError:
            logger.error("A lock's lease of %g seconds expired before its turn finished.", LEASE_SECONDS)
        except RedisError as error:
            logger.error("Redis is unavailable (%s). Falling back to in-process coordination.", type(error).__name__)
            self._circuit_open_until = time.monotonic() + _CIRCUIT_BREAKER_SECONDS
        FAILURES.labels("redis").inc()
        return None


class _RedisKeyedLock(KeyedLock):
    def __init__(self, coordinator: RedisCoordinator, name: str) -> None:
        super().__init__()
        self._coordinator = coordinator
        self._name = name

    @asynccontextmanager
    async def acquire(self, key: str) -> AsyncIterator[None]:
        # The in-process lock preserves FIFO order, and ensures that only one task per key polls Redis.
        async with super().acquire(key):
            lock = self._coordinator.redis.lock(
                self._coordinator.build_key(self._name, key),
                timeout=LEASE_SECONDS,
                sleep=_LOCK_POLL_INTERVAL_SECONDS,
                thread_local=False,
            )
            if not await self._coordinator.try_command(lock.acquire):
                yield
                return
            renewal_task = asyncio.create_task(_renew_lease(lock))
            try:
                yield
            finally:
                renewal_task.cancel()
                await self._coordinator.try_command(lock.release)


class _RedisRateLimiter(RateLimiter):
    def __init__(self, coordinator: RedisCoordinator, name: str, rate: Rate) -> None:
        super().__init__(rate)
        self._coordinator = coordinator
        self._name = name
        script = coordinator.redis.register_script(_CONSUME_TOKEN_SCRIPT)
        self._run_script = partial(script, args=(rate.seconds_per_token, rate.period_seconds))

    async def consume_token(self, key: str) -> int:
        redis_key = self._coordinator.build_key(self._name, key)
        retry_after_seconds = await self._coordinator.try_command(partial(self._run_script, [redis_key]))
        if retry_after_seconds is None:
            return await super().consume_token(key)
        return retry_after_seconds


class _RedisDeduplicator(Deduplicator):
    def __init__(self, coordinator: RedisCoordinator, name: str) -> None:
        super().__init__()
        self._coordinator = coordinator
        self._name = name

    async def claim_key(self, key: str) -> bool:
        if not await super().claim_key(key):
            return False
        redis_key = self._coordinator.build_key(self._name, key)
        previous_value = await self._coordinator.try_command(
            partial(self._coordinator.redis.set, redis_key, "seen", ex=_DEDUPLICATION_TTL_SECONDS, get=True)
        )
        return not previous_value


async def _renew_lease(lock: Lock) -> None:
    """Reset the expiry of `lock` periodically, until cancelled or Redis fails."""
    with suppress(RedisError):
        while True:
            await asyncio.sleep(LEASE_SECONDS / _RENEWALS_PER_LEASE)
            await lock.reacquire()
