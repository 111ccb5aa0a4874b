"""Run Rasa's command line, with its default paths replaced by this project's."""

import argparse
import os
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from purlieu.rasa_runtime.project import Project, get_or_train_model
from purlieu.rasa_runtime.shims import build_argument_parser
from purlieu_knowledge.errors import PurlieuError
from purlieu_knowledge.knowledge_base import KnowledgeBase
from purlieu_knowledge.workspace import Workspace

# These need Rasa's own server, prompts, event brokers or neural components, none of which is installed.
_REPLACEMENT_BY_COMMAND = {
    "run": "Use `purlieu serve`, which also runs the actions.",
    "shell": "Use `purlieu chat`.",
    "interactive": "Use `purlieu chat`, and add examples to nlu_data/.",
    "init": "Edit this project's config.yml, domain.yml and nlu_data/, and run `purlieu rasa train`.",
    "x": "Use `purlieu serve`.",
    "export": "Use `purlieu export` for profiles and opinions. Conversations are not kept for export.",
    "evaluate": "Use the /metrics route of `purlieu serve`. Conversations are not kept for evaluation.",
    "telemetry": "Telemetry is always off.",
}


class UnsupportedCommandError(PurlieuError):
    """The Rasa command cannot work inside Purlieu."""


def run_rasa(arguments: Sequence[str], workspace: Workspace) -> None:
    """Run the Rasa command in `arguments`, or raise `UnsupportedCommandError` with its replacement."""
    if arguments and (replacement := _REPLACEMENT_BY_COMMAND.get(arguments[0])):
        raise UnsupportedCommandError(f"`purlieu rasa {arguments[0]}` is not supported. {replacement}")

    from rasa.__main__ import create_argument_parser
    from rasa.shared.exceptions import RasaException
    from rasa.utils.common import configure_logging_and_warnings
    from rasa.utils.log_utils import configure_structlog

    from purlieu_actions.context import set_knowledge_base

    parser = build_argument_parser(create_argument_parser)
    options = parser.parse_args(arguments)
    if not hasattr(options, "func"):
        parser.print_help()
        return
    log_level = getattr(options, "loglevel", None)
    configure_logging_and_warnings(log_level)
    configure_structlog(log_level)
    os.environ.setdefault("RASA_CACHE_DIRECTORY", str(workspace.home / "rasa" / "cache"))
    set_knowledge_base(KnowledgeBase.open(workspace))
    project = Project.find()
    project.validate_components()
    with TemporaryDirectory() as temporary_directory:
        project_copy = project.copy_to(Path(temporary_directory))
        _override_default_paths(options, arguments, project_copy, workspace.home)
        try:
            options.func(options)
        except RasaException as error:
            raise PurlieuError(f"{type(error).__name__}: {error}") from error


def _override_default_paths(
    options: argparse.Namespace, arguments: Sequence[str], project: Project, home: Path
) -> None:
    """Replace each path in `options` that has Rasa's default value, unless `arguments` gives that value explicitly."""
    # Option name: (Rasa's default, a function that returns the replacement). The model is trained only if it is needed.
    overrides = {
        "config": ("config.yml", lambda: project.config_path),
        "domain": ("domain.yml", lambda: project.domain_path),
        "data": ("data", lambda: project.data_directory),
        "nlu": ("data", lambda: project.data_directory),
        "stories": ("data", lambda: project.data_directory),
        "model": ("models", lambda: get_or_train_model(project, home)),
        "out": ("models", lambda: home / "rasa" / "trained"),
    }
    for name, (rasa_default, get_path) in overrides.items():
        value = getattr(options, name, None)
        if value in (rasa_default, [rasa_default]) and rasa_default not in arguments[1:]:
            path = str(get_path())
            setattr(options, name, [path] if isinstance(value, list) else path)
    if getattr(options, "stories", None) == "." and "." not in arguments:
        # Rasa would search the whole working directory, including virtual environments, for test stories.
        options.stories = "tests" if Path("tests").is_dir() else str(project.data_directory)
