"""The commands that run the bot: `serve`, `ask`, `chat` and `rasa`."""

import json
import logging
import os
from collections.abc import Iterable
from dataclasses import replace
from typing import Annotated

import typer

from purlieu.cli.options import CityOption
from purlieu.process import configure_process
from purlieu_knowledge.workspace import Workspace

_STDERR_FILE_DESCRIPTOR = 2

TraceOption = Annotated[
    bool, typer.Option("--trace", help="Log the entities, operations and reason behind each answer to standard error.")
]

app = typer.Typer()


@app.command("serve")
def serve_http(
    host: Annotated[str, typer.Option("--host", envvar="PURLIEU_HOST", help="Address to listen on.")] = "127.0.0.1",
    port: Annotated[
        int,
        typer.Option("--port", envvar="PURLIEU_PORT", min=0, max=65535, help="Port to listen on, or 0 for any port."),
    ] = 5005,
    worker_count: Annotated[
        int,
        typer.Option(
            "--workers", envvar="PURLIEU_WORKERS", min=1, help="Number of server processes. More than 1 requires Redis."
        ),
    ] = 1,
    city: CityOption = None,
) -> None:
    """Serve the widget, the HTTP API and Slack. An unfinished build continues in the background."""
    # This must precede the first import of NumPy.
    configure_process(logging.INFO)
    from purlieu.server.runner import run_server
    from purlieu.settings import Settings

    run_server(Workspace.from_environment(city), Settings.from_environment(), host, port, worker_count)


@app.command("ask")
def answer_question(
    question: Annotated[list[str], typer.Argument(help="The question. Multiple arguments are joined with spaces.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print each answer as one line of JSON.")] = False,
    city: CityOption = None,
    shows_trace: TraceOption = False,
) -> None:
    """Answer one question."""
    _run_conversation(city, [" ".join(question)], as_json=as_json, shows_trace=shows_trace)


@app.command("chat")
def start_chat(city: CityOption = None, shows_trace: TraceOption = False) -> None:
    """Start an interactive conversation in the terminal."""
    _run_conversation(city, messages=None, shows_trace=shows_trace)


@app.command("rasa", add_help_option=False, context_settings={"allow_extra_args": True, "ignore_unknown_options": True})
def run_rasa_command(context: typer.Context) -> None:
    """Run a Rasa command, such as train, test or data validate, on this project."""
    from purlieu.rasa_runtime.cli import run_rasa

    run_rasa(context.args, Workspace.from_environment())


def _run_conversation(
    city: str | None, messages: Iterable[str] | None, *, as_json: bool = False, shows_trace: bool = False
) -> None:
    """Print the answers to `messages`, or to each line of standard input if `messages` is None."""
    # This must precede the first import of NumPy.
    configure_process(logging.INFO if os.isatty(_STDERR_FILE_DESCRIPTOR) else logging.WARNING)
    if shows_trace:
        logging.getLogger("purlieu.trace").setLevel(logging.DEBUG)
    import asyncio
    from contextlib import closing

    from purlieu.bot import Bot
    from purlieu.channels.terminal import create_conversation_id, read_input_lines, render_answer
    from purlieu.settings import Settings

    # No other process accesses a terminal conversation, so Redis is not needed.
    settings = replace(Settings.from_environment(), redis_url=None)
    workspace = Workspace.from_environment(city)
    conversation_id = create_conversation_id()
    with (
        closing(asyncio.new_event_loop()) as loop,
        closing(loop.run_until_complete(Bot.start(workspace, settings))) as bot,
    ):
        for message in read_input_lines() if messages is None else messages:
            bot.knowledge_base.refresh()
            for answer in loop.run_until_complete(bot.reply(conversation_id, message)):
                output = json.dumps(answer.to_dict()) if as_json else render_answer(answer) + "\n"
                print(output, flush=True)
