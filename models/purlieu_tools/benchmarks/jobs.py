"""End-to-end timings of build, ingest, export and quote search."""

from collections.abc import Mapping
from itertools import product
from statistics import median

from aiohttp import ClientSession

from purlieu_knowledge.geography.city import City
from purlieu_knowledge.workspace import Workspace
from purlieu_tools.benchmarks.clients import measure_latency_ms
from purlieu_tools.benchmarks.processes import (
    PURLIEU_COMMAND,
    ResourceUsage,
    print_resource_usage,
    run_command,
    start_server,
)
from purlieu_tools.benchmarks.stores import get_database_path, temporary_store, write_posts
from purlieu_tools.reporting import print_table

_COMMAND_LINES = ("ask Help me choose", "export profiles", "export opinions")
_SEARCH_AREA_COUNT = 10
_SEARCH_ASPECTS = ("safety", "dining")
_SEARCH_TERMS = (
    "parking",
    "market",
    "noisy at night",
    "tube station",
    "restaurants",
    "canal",
    "schools",
    "good location",
)


def benchmark_build(workspace: Workspace) -> None:
    with temporary_store(workspace, copy=False) as empty_workspace:
        usage = run_command(empty_workspace, [*PURLIEU_COMMAND, "build"])
    print_resource_usage("Building an empty store", {workspace.city: usage})


def benchmark_ingest(workspace: Workspace, max_post_count: int) -> None:
    usage_by_job = {
        f"{post_count:,} posts": _measure_ingest(workspace, post_count, copy_store=False)
        for post_count in (max_post_count // 10, max_post_count)
    }
    print_resource_usage("Ingesting into an empty store", usage_by_job)


def benchmark_commands(workspaces_by_size: Mapping[str, Workspace]) -> None:
    for size, workspace in workspaces_by_size.items():
        usage_by_job = {line: run_command(workspace, [*PURLIEU_COMMAND, *line.split()]) for line in _COMMAND_LINES}
        usage_by_job["ingest 1,000 posts"] = _measure_ingest(workspace, 1000, copy_store=True)
        print_resource_usage(f"Commands, {size}", usage_by_job)


async def benchmark_quote_search(workspaces_by_size: Mapping[str, Workspace]) -> None:
    columns = [await _measure_quote_search(workspace) for workspace in workspaces_by_size.values()]
    rows = [(query_type, *(column[query_type] for column in columns)) for query_type in columns[0]]
    print_table("GET /api/quotes, median ms", ("search", *workspaces_by_size), rows, decimals=1)


def _measure_ingest(workspace: Workspace, post_count: int, *, copy_store: bool) -> ResourceUsage:
    with temporary_store(workspace, copy=copy_store) as target_workspace:
        posts_path = write_posts(get_database_path(target_workspace).with_name("posts.csv"), workspace, post_count)
        return run_command(target_workspace, [*PURLIEU_COMMAND, "ingest", posts_path])


async def _measure_quote_search(workspace: Workspace) -> dict[str, float]:
    """Return the median latency of each type of query, in milliseconds."""
    popular_areas = sorted(City.open(workspace).areas, key=lambda area: -area.popularity)[:_SEARCH_AREA_COUNT]
    area_names = [area.name for area in popular_areas]
    queries_by_type = {
        "area and aspect": [{"area": area, "aspect": aspect} for area, aspect in product(area_names, _SEARCH_ASPECTS)],
        "area and words": [{"area": area, "q": term} for area, term in product(area_names, _SEARCH_TERMS)],
        "words alone": [{"q": term} for term in _SEARCH_TERMS],
    }

    async def fetch_quotes(query: dict[str, str]) -> None:
        async with session.get(f"{server.url}/api/quotes", params=query, raise_for_status=True) as response:
            await response.read()

    with start_server(workspace) as server:
        async with ClientSession() as session:
            return {
                query_type: median([await measure_latency_ms(fetch_quotes(query)) for query in queries])
                for query_type, queries in queries_by_type.items()
            }
