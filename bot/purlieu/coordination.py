"""In-process locks, rate limiters and deduplicators. `redis_coordination` shares them between processes."""

import asyncio
import math
import time
from collections import OrderedDict
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager
from weakref import WeakValueDictionary

from purlieu.settings import Rate

_MAX_RATE_LIMIT_KEYS = 100_000
# Slack's last retry arrives about six minutes after the event, and it sends at most 30,000 events per hour.
_MAX_DEDUPLICATION_KEYS = 20_000


class KeyedLock:
    """A FIFO lock per key. A key's lock is garbage-collected when no task holds it or waits for it."""

    def __init__(self) -> None:
        self._lock_by_key: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    def acquire(self, key: str) -> AbstractAsyncContextManager[None]:
        """Return a context manager that holds the lock for `key`."""
        return self._lock_by_key.setdefault(key, asyncio.Lock())


class RateLimiter:
    """A token bucket per key. A bucket holds `rate.count` tokens and refills in `rate.period_seconds`.

    Args:
        rate: The limit for each key, or None for no limit.
        clock: Returns the current time in seconds.
    """

    def __init__(self, rate: Rate | None, clock: Callable[[], float] = time.monotonic) -> None:
        self._rate = rate
        self._clock = clock
        # The time at which each bucket will be full, least recently used first. A missing key has a full bucket.
        self._refill_time_by_key: OrderedDict[str, float] = OrderedDict()

    async def consume_token(self, key: str) -> int:
        """Take one token from the bucket for `key`.

        Returns:
            0 if a token was available, otherwise the seconds until the next one.
        """
        if self._rate is None:
            return 0
        now = self._clock()
        seconds_until_full = max(self._refill_time_by_key.get(key, now) - now, 0) + self._rate.seconds_per_token
        # Rounding prevents floating-point error from rejecting the last token of a burst.
        excess_seconds = round(seconds_until_full - self._rate.period_seconds, 6)
        if excess_seconds > 0:
            return math.ceil(excess_seconds)

        self._refill_time_by_key[key] = now + seconds_until_full
        self._refill_time_by_key.move_to_end(key)
        self._evict_buckets(now)
        return 0

    def _evict_buckets(self, now: float) -> None:
        """Remove the least recently used bucket while it is full or there are too many."""
        refill_times = self._refill_time_by_key
        while len(refill_times) > _MAX_RATE_LIMIT_KEYS or next(iter(refill_times.values())) < now:
            refill_times.popitem(last=False)


class Deduplicator:
    """A bounded set of recent keys, for ignoring redelivered events."""

    def __init__(self) -> None:
        self._claimed_keys: OrderedDict[str, None] = OrderedDict()

    async def claim_key(self, key: str) -> bool:
        """Record `key`, and return whether this is its first occurrence."""
        if key in self._claimed_keys:
            return False
        self._claimed_keys[key] = None
        if len(self._claimed_keys) > _MAX_DEDUPLICATION_KEYS:
            self._claimed_keys.popitem(last=False)
        return True


class Coordinator:
    """The factory for a single process. With `RedisCoordinator`, objects created with the same `name` share state."""

    @staticmethod
    async def open(redis_url: str | None, city: str) -> Coordinator:
        """Return a Redis coordinator if `redis_url` is set, otherwise an in-process one.

        Raises:
            InvalidRedisUrlError: If `redis_url` can't be parsed.
            StoreUnavailableError: If Redis is unreachable or read-only.
        """
        if not redis_url:
            return Coordinator()
        from purlieu.redis_coordination import RedisCoordinator

        coordinator = RedisCoordinator(redis_url, city)
        await coordinator.ping()
        return coordinator

    def create_keyed_lock(self, name: str) -> KeyedLock:
        return KeyedLock()

    def create_rate_limiter(self, name: str, rate: Rate | None) -> RateLimiter:
        return RateLimiter(rate)

    def create_deduplicator(self, name: str) -> Deduplicator:
        return Deduplicator()

    async def ping(self) -> None:
        """Raise `StoreUnavailableError` if the shared backend, if there is one, is unavailable."""

    async def close(self) -> None:
        """Close the connections to the shared backend, if there is one."""
