"""The `purlieu lab bench` command."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

app = typer.Typer()


class Benchmark(StrEnum):
    """The values are the command's arguments."""

    CHAT = "chat"
    INFERENCE = "reading"
    ANSWER_KINDS = "kinds"
    QUOTE_SEARCH = "search"
    COMMANDS = "commands"
    BUILD = "build"
    INGEST = "ingest"
    SOAK = "soak"
    CRASH_RECOVERY = "kills"
    FUZZ = "fuzz"


@app.command("bench")
def run_benchmarks(
    parts: Annotated[list[Benchmark] | None, typer.Argument(help="The benchmarks to run. By default, all.")] = None,
    stock_python: Annotated[
        Path | None, typer.Option("--stock", exists=True, help="The Python that `make stock` installs, for stock Rasa.")
    ] = None,
    torch_python: Annotated[Path, typer.Option("--torch", help="A Python with torch, for BERT-pair.")] = Path(
        ".venv-lab/bin/python"
    ),
    work_directory: Annotated[Path, typer.Option("--work", help="The cache directory for stores and models.")] = Path(
        "results/bench"
    ),
    round_count: Annotated[int, typer.Option("--rounds", min=1, help="The number of rounds of `chat`.")] = 3,
    max_post_count: Annotated[int, typer.Option("--posts", min=100, help="Posts in the largest ingest.")] = 1_000_000,
    soak_minutes: Annotated[float, typer.Option("--minutes", min=0, help="The duration of `soak`.")] = 10,
    turns_per_second: Annotated[float, typer.Option("--rate", min=1, help="Turns per second in `soak`.")] = 100,
    kill_count: Annotated[int, typer.Option("--kills", min=1, help="Kills for each of chat, build and ingest.")] = 7,
    input_count: Annotated[int, typer.Option("--inputs", min=1, help="Inputs for each parser in `fuzz`.")] = 3000,
) -> None:
    """Run performance and reliability benchmarks. The working directory must be a checkout."""
    import asyncio
    from dataclasses import replace
    from functools import cache

    from purlieu_knowledge.errors import PurlieuError
    from purlieu_knowledge.workspace import Workspace
    from purlieu_tools.benchmarks import jobs, stores
    from purlieu_tools.benchmarks.answer_kinds import benchmark_answer_kinds
    from purlieu_tools.benchmarks.chat import benchmark_chat
    from purlieu_tools.benchmarks.crashes import check_crash_recovery
    from purlieu_tools.benchmarks.fuzz import run_fuzz_test
    from purlieu_tools.benchmarks.processes import run_command
    from purlieu_tools.benchmarks.soak import run_soak_test

    benchmarks = parts or list(Benchmark)
    project_directory = Path.cwd()
    if not (project_directory / "nlu_data").is_dir():
        raise PurlieuError(f"{project_directory} has no nlu_data directory. Run the benchmarks in a checkout.")
    if Benchmark.INFERENCE in benchmarks and not torch_python.exists():
        raise PurlieuError(f"BERT-pair needs torch, but {torch_python} doesn't exist. Run `make lab`, or pass --torch.")
    stock_python = stock_python.absolute() if stock_python else None
    work_directory.mkdir(parents=True, exist_ok=True)
    workspace = replace(Workspace.from_environment(), home=work_directory.resolve(), database_url=None)
    fictional_workspace = replace(workspace, city="marlowick")
    prepare_once = cache(stores.prepare_workspace)

    def prepare_both_sizes() -> dict[str, Workspace]:
        return {"1x": prepare_once(workspace), "10x": prepare_once(stores.get_or_create_tenfold_store(workspace))}

    for benchmark in benchmarks:
        match benchmark:
            case Benchmark.CHAT:
                asyncio.run(benchmark_chat(prepare_once(workspace), project_directory, stock_python, round_count))
            case Benchmark.INFERENCE:
                run_command(workspace, [torch_python, "-m", "purlieu", "lab", "sentiment-speed"], stdout=None)
            case Benchmark.ANSWER_KINDS:
                asyncio.run(benchmark_answer_kinds(prepare_both_sizes()))
            case Benchmark.QUOTE_SEARCH:
                asyncio.run(jobs.benchmark_quote_search(prepare_both_sizes()))
            case Benchmark.COMMANDS:
                jobs.benchmark_commands(prepare_both_sizes())
            case Benchmark.BUILD:
                jobs.benchmark_build(workspace)
            case Benchmark.INGEST:
                jobs.benchmark_ingest(fictional_workspace, max_post_count)
            case Benchmark.SOAK:
                asyncio.run(run_soak_test(prepare_once(workspace), soak_minutes, turns_per_second))
            case Benchmark.CRASH_RECOVERY:
                asyncio.run(check_crash_recovery(prepare_once(fictional_workspace), kill_count))
            case Benchmark.FUZZ:
                asyncio.run(run_fuzz_test(prepare_once(workspace), input_count))
