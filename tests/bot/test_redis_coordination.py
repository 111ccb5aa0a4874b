"""Two coordinators, which represent two servers, on a real Redis."""

import asyncio
import secrets
import time

import pytest

from purlieu import redis_coordination
from purlieu.coordination import Coordinator
from purlieu.redis_coordination import InvalidRedisUrlError
from purlieu.settings import Rate
from purlieu_knowledge.errors import StoreUnavailableError


@pytest.fixture
async def coordinators(redis):
    city = secrets.token_hex(4)
    coordinators = [await Coordinator.open(redis.url, city) for _ in range(2)]
    yield coordinators
    for coordinator in coordinators:
        await coordinator.close()


async def test_lock_is_exclusive_across_servers_and_fifo_within_each(coordinators):
    locks = [coordinator.create_keyed_lock("turn") for coordinator in coordinators]
    log = []

    async def run_turn(turn_index):
        async with locks[turn_index % 2].acquire("ann"):
            log.append(turn_index)
            await asyncio.sleep(0.005)
            log.append(turn_index)

    await asyncio.gather(*map(run_turn, range(12)))
    entry_order, exit_order = log[::2], log[1::2]
    assert entry_order == exit_order
    assert sorted(entry_order, key=lambda turn_index: turn_index % 2) == [0, 2, 4, 6, 8, 10, 1, 3, 5, 7, 9, 11]


async def test_lock_renews_lease_and_does_not_block_other_keys(coordinators, monkeypatch):
    monkeypatch.setattr(redis_coordination, "LEASE_SECONDS", 2)
    first_lock, second_lock = (coordinator.create_keyed_lock("turn") for coordinator in coordinators)

    async def acquire_and_release(key):
        async with second_lock.acquire(key):
            pass

    async with first_lock.acquire("ann"):
        blocked_task = asyncio.create_task(acquire_and_release("ann"))
        await acquire_and_release("bob")
        await asyncio.sleep(2.5)
        assert not blocked_task.done()
    await blocked_task


async def test_lock_expires_when_holder_stops_renewing(coordinators, monkeypatch):
    monkeypatch.setattr(redis_coordination, "LEASE_SECONDS", 0.3)
    monkeypatch.setattr(redis_coordination, "_renew_lease", lambda _: asyncio.sleep(0))
    first, second = coordinators
    start_time = time.monotonic()
    stalled_context = first.create_keyed_lock("turn").acquire("ann")
    await stalled_context.__aenter__()
    async with second.create_keyed_lock("turn").acquire("ann"):
        assert time.monotonic() - start_time > 0.29
        # A holder that resumes after its lease has expired must not release the new holder's lock.
        await stalled_context.__aexit__(None, None, None)
        assert await second.redis.exists(second.build_key("turn", "ann"))


async def test_rate_limiter_shares_bucket_across_servers_under_hashed_key(coordinators):
    limiters = [coordinator.create_rate_limiter("sender", Rate(3, 3600)) for coordinator in coordinators]
    delays = [await limiters[index % 2].consume_token("annabel") for index in range(5)]
    assert delays[:3] == [0, 0, 0]
    assert all(1100 < delay <= 1200 for delay in delays[3:])

    coordinator = coordinators[0]
    assert await limiters[0].consume_token("bob") == 0
    assert await coordinator.create_rate_limiter("address", Rate(3)).consume_token("annabel") == 0
    assert await coordinator.redis.keys("*annabel*") == []
    assert 3500 < await coordinator.redis.ttl(coordinator.build_key("sender", "annabel")) <= 3600


async def test_claim_key_succeeds_once_across_servers(coordinators):
    deduplicators = [coordinator.create_deduplicator("slack") for coordinator in coordinators]
    results = await asyncio.gather(*(deduplicator.claim_key("C1:1.0") for deduplicator in deduplicators * 2))
    assert sorted(results) == [False, False, False, True]


async def test_coordinator_falls_back_to_in_process_state_until_redis_recovers(coordinators, redis):
    coordinator = coordinators[0]
    deduplicators = [coordinator.create_deduplicator("slack") for coordinator in coordinators]
    limiter = coordinator.create_rate_limiter("sender", Rate(1, 3600))
    with redis.stop_temporarily():
        async with coordinator.create_keyed_lock("turn").acquire("ann"):
            assert [await deduplicators[0].claim_key("a") for _ in range(2)] == [True, False]
            assert [await limiter.consume_token("ann") > 0 for _ in range(2)] == [False, True]
        with pytest.raises(StoreUnavailableError, match="PURLIEU_REDIS_URL"):
            await Coordinator.open(redis.url, "town")
    await coordinator.ping()
    assert [await deduplicator.claim_key("b") for deduplicator in deduplicators] == [True, False]


async def test_open_rejects_url_without_scheme():
    with pytest.raises(InvalidRedisUrlError):
        await Coordinator.open("cache:6379", "town")
