"""A seeded fuzz test of the message and file parsers, which looks for crashes and slow inputs."""

import gzip
import io
import json
import random
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd
from aiohttp import ClientSession

from purlieu_knowledge.errors import PurlieuError
from purlieu_knowledge.geography.city import City
from purlieu_knowledge.sources.base import ParseContext, ParseOptions
from purlieu_knowledge.sources.formats import open_tables
from purlieu_knowledge.workspace import Workspace
from purlieu_tools.benchmarks.clients import generate_id, measure_latency_ms, send_rest_message
from purlieu_tools.benchmarks.messages import MessageGenerator
from purlieu_tools.benchmarks.processes import start_server
from purlieu_tools.reporting import print_table

# The column headers of each source format that `purlieu ingest` detects.
_HEADER_ROWS = (
    "id author date text area url",
    "text created_at latitude longitude",
    "id host_id neighbourhood_cleansed neighborhood_overview latitude longitude last_scraped price",
    "listing_id id date reviewer_id reviewer_name comments",
    "id subreddit author created_utc title selftext permalink",
    "id subreddit author created_utc body link_id parent_id",
)
_EDGE_CASE_CELLS: tuple[object, ...] = (
    *("", "7", "-1", "1e999", "nan", "9" * 5000, "03/04/25", "2025-02-30", "0000-00-00", "1700000000", "<p>&#0;"),
    *(None, True, 1e300, [], {"a": [1]}),
)
# Repeated values are sampled more often.
_FILE_EXTENSIONS = ("csv", "csv", "tsv", "txt", "jsonl", "jsonl", "csv.gz", "xlsx")
_MUTATION_COUNTS = (0, 0, 0, 1, 3, 20)
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "cp1252")

_Timing = tuple[float, str]
"""A duration in milliseconds, and a label for its input."""


async def run_fuzz_test(workspace: Workspace, input_count: int) -> None:
    """Print each parser's slowest input. A file may be rejected with `PurlieuError`; any other error propagates."""
    generator = MessageGenerator(workspace)
    timings_by_parser = await _fuzz_messages(workspace, generator, input_count)
    city = City.open(workspace)
    with TemporaryDirectory() as directory:
        paths = _write_fuzzed_files(Path(directory), generator, input_count)
        timings_by_parser["files"] = [(_measure_parse_ms(path, city), path.name) for path in paths]
    rows = [(parser, len(timings), *max(timings)) for parser, timings in timings_by_parser.items()]
    print_table("Fuzz, with no crash", ("parser", "inputs", "slowest ms", "slowest input"), rows, decimals=0)


async def _fuzz_messages(
    workspace: Workspace, generator: MessageGenerator, input_count: int
) -> dict[str, list[_Timing]]:
    """Send `input_count` messages from each sampler in one conversation, and return their timings by sampler."""
    samplers = {"fuzzed messages": generator.sample_fuzzed_message, "random intents": generator.sample_any_intent}
    timings_by_sampler: dict[str, list[_Timing]] = {name: [] for name in samplers}
    sender = generate_id()
    with start_server(workspace) as server:
        async with ClientSession() as session:
            # Load the sentiment model first, so that its loading time isn't attributed to an input.
            warmup_message = f"Analyse this: {generator.sample_area()} is a lovely place to live."
            await send_rest_message(session, server, sender, warmup_message)
            for name, sample_message in samplers.items():
                for _ in range(input_count):
                    message = sample_message()
                    latency_ms = await measure_latency_ms(send_rest_message(session, server, sender, message))
                    timings_by_sampler[name].append((latency_ms, ascii(message[:40])))
    return timings_by_sampler


def _measure_parse_ms(path: Path, city: City) -> float:
    start_time = time.perf_counter()
    with suppress(PurlieuError):
        for table, source_format in open_tables([path], ParseOptions()):
            list(source_format.parse_table(table, ParseContext(city)))
    return 1000 * (time.perf_counter() - start_time)


def _write_fuzzed_files(output_directory: Path, generator: MessageGenerator, file_count: int) -> Iterator[Path]:
    """Write tables of edge-case cells, and yield their paths. About half of the files also get byte mutations."""
    rng = random.Random(0)
    for file_index in range(file_count):
        columns = rng.choice(_HEADER_ROWS).split()
        cells = (*_EDGE_CASE_CELLS, generator.sample_area(), *(generator.sample_fuzzed_message() for _ in range(4)))
        rows = [{column: rng.choice(cells) for column in columns} for _ in range(rng.randint(0, 12))]
        extension = rng.choice(_FILE_EXTENSIONS)
        content = bytearray(_serialize_table(rows, columns, extension, rng.choice(_ENCODINGS)))
        for _ in range(rng.choice(_MUTATION_COUNTS)):
            offset = rng.randint(0, len(content))
            content[offset : offset + rng.randint(0, 4)] = rng.choice((b'"', b"\n", b"\r", b",", rng.randbytes(2)))
        path = output_directory / f"{file_index}.{extension}"
        path.write_bytes(content)
        yield path


def _serialize_table(rows: list[dict[str, object]], columns: list[str], extension: str, encoding: str) -> bytes:
    if extension == "jsonl":
        return "\n".join(map(json.dumps, rows)).encode(encoding)
    table = pd.DataFrame(rows, columns=columns)
    if extension == "xlsx":
        buffer = io.BytesIO()
        # Excel files cannot contain control characters or lone surrogates.
        table.map(ascii).to_excel(buffer, index=False)
        return buffer.getvalue()
    delimiter = "\t" if extension == "tsv" else ","
    content = table.to_csv(sep=delimiter, index=False, escapechar="\\").encode(encoding, "replace")
    return gzip.compress(content, mtime=0) if extension.endswith("gz") else content
