"""A soak test: sustained concurrent load that includes fuzzed messages and malformed requests."""

import asyncio
import random
import time
from collections import Counter

from aiohttp import ClientError, ClientSession

from purlieu_knowledge.errors import PurlieuError
from purlieu_knowledge.workspace import Workspace
from purlieu_tools.benchmarks.clients import AnswerJson, generate_id, send_rest_message
from purlieu_tools.benchmarks.messages import MessageGenerator
from purlieu_tools.benchmarks.processes import Server, measure_memory_mb, start_server
from purlieu_tools.reporting import print_table

_CLIENT_COUNT = 64
_SAMPLE_COUNT = 10
_MALFORMED_BODIES = (b"", b"[]", b"{", b'{"message": 7}', b'{"sender": {}, "message": ""}', b"\xff", b"[" * 9999)


async def run_soak_test(workspace: Workspace, minutes: float, turns_per_second: float) -> None:
    """Print the turn count, error count and memory at regular intervals. Raise `PurlieuError` if there were errors."""
    generator = MessageGenerator(workspace)
    rows = []
    with start_server(workspace) as server:
        async with ClientSession() as session:
            load = _SoakLoad(session, server, generator, turns_per_second)
            start_time = time.monotonic()
            client_tasks = asyncio.gather(*(load.run_client() for _ in range(_CLIENT_COUNT)))
            for _ in range(_SAMPLE_COUNT):
                await asyncio.wait([client_tasks], timeout=60 * minutes / _SAMPLE_COUNT)
                if client_tasks.done():
                    # A client ends only on an unexpected exception, which this re-raises.
                    client_tasks.result()
                elapsed_minutes = (time.monotonic() - start_time) / 60
                memory_mb = measure_memory_mb(server.processes)
                rows.append((elapsed_minutes, load.turn_count, load.error_counts.total(), memory_mb))
            client_tasks.cancel()
            await asyncio.gather(client_tasks, return_exceptions=True)
    print_table(f"Soak, {_CLIENT_COUNT} clients", ("minutes", "turns", "errors", "memory MB"), rows, decimals=1)
    if load.error_counts:
        raise PurlieuError("\n".join(f"{count} x {message}" for message, count in load.error_counts.most_common()))


class _SoakLoad:
    """The clients of a soak test, and their shared counters."""

    def __init__(
        self, session: ClientSession, server: Server, generator: MessageGenerator, turns_per_second: float
    ) -> None:
        self.turn_count = 0
        self.error_counts = Counter[str]()
        self._session = session
        self._server = server
        self._generator = generator
        self._client_turns_per_second = turns_per_second / _CLIENT_COUNT
        self._rng = random.Random(0)

    async def run_client(self) -> None:
        """Run conversations until cancelled, counting their errors."""
        while True:
            try:
                await self._run_conversation(generate_id())
            except (ClientError, PurlieuError) as error:
                self.error_counts[str(error)] += 1

    async def _run_conversation(self, sender: str) -> None:
        first_answers = await self._send_message(sender, f"Is {self._generator.sample_area()} safe?")
        await self._send_malformed_request()
        # If state leaked between conversations, "it" would resolve to another client's area.
        if expected_areas := first_answers[0]["areas"]:
            follow_up_answers = await self._send_message(sender, "Is it expensive?")
            if follow_up_answers[0]["areas"] != expected_areas:
                raise PurlieuError(f"A follow-up on {expected_areas} resolved to {follow_up_answers[0]['areas']}.")
        messages = (
            self._generator.sample_fuzzed_message(),
            *self._generator.sample_conversation(),
            self._generator.sample_fuzzed_message(),
        )
        for message in messages:
            await self._send_message(sender, message)

    async def _send_message(self, sender: str, message: str) -> list[AnswerJson]:
        await asyncio.sleep(self._rng.expovariate(self._client_turns_per_second))
        self.turn_count += 1
        return await send_rest_message(self._session, self._server, sender, message)

    async def _send_malformed_request(self) -> None:
        url = f"{self._server.url}/webhooks/rest/webhook"
        async with self._session.post(url, data=self._rng.choice(_MALFORMED_BODIES)) as response:
            if response.status != 400:
                raise PurlieuError(f"A malformed body got status {response.status}, expected 400.")
