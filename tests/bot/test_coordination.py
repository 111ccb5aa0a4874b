from hypothesis import given
from hypothesis import strategies as st

from purlieu.coordination import RateLimiter
from purlieu.settings import Rate


class FakeClock:
    def __init__(self):
        self.seconds = 0.0

    def __call__(self):
        return self.seconds


async def test_consume_token_allows_burst_and_then_refills_at_rate():
    clock = FakeClock()
    limiter = RateLimiter(Rate(3, 60), clock)
    assert [await limiter.consume_token("ann") for _ in range(5)] == [0, 0, 0, 20, 20]
    assert await limiter.consume_token("bob") == 0
    clock.seconds = 20
    assert [await limiter.consume_token("ann") for _ in range(2)] == [0, 20]


async def test_consume_token_evicts_full_buckets():
    clock = FakeClock()
    limiter = RateLimiter(Rate(3, 60), clock)
    for sender_index in range(100):
        await limiter.consume_token(str(sender_index))
    clock.seconds = 61
    await limiter.consume_token("last")
    assert list(limiter._refill_time_by_key) == ["last"]


@given(st.lists(st.floats(0, 5), max_size=100))
async def test_consume_token_never_exceeds_rate(delays):
    clock = FakeClock()
    limiter = RateLimiter(Rate(7, 60), clock)
    allowed_count = 0
    for delay in delays:
        clock.seconds += delay
        if await limiter.consume_token("ann") == 0:
            allowed_count += 1
    assert min(len(delays), 7) <= allowed_count <= 7 + clock.seconds * 7 / 60 + 1e-6
