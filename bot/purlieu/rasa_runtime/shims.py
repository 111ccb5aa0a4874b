"""Every compatibility shim that lets Rasa 3.6.21 run on current Python and libraries.

A meta path finder loads the bundled `rasa.*` modules and gives each its own `__import__`, which returns a stub or a
substitute for the names listed here. No other library sees either.
"""

import argparse
import builtins
import importlib.metadata
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from importlib.abc import MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from types import ModuleType, SimpleNamespace
from typing import Any

import numpy
import packaging.version
import purlieu_vendor

# Rasa imports these at module level, for features that Purlieu never runs. They are not dependencies.
_stubbed_packages = {
    *("tensorflow", "keras", "tensorflow_text", "tensorflow_hub"),  # Neural components
    *("aiogram", "cachecontrol", "fbmessenger", "google", "jwt"),  # Channels
    *("slack_sdk", "socketio", "twilio", "webexteamssdk"),
    *("aio_pika", "aiormq", "boto3", "pymongo"),  # Event brokers and tracker stores
    *("apscheduler", "pytz"),  # Reminders
    "structlog_sentry",  # Crash reports
    *("colorclass", "prompt_toolkit", "questionary"),  # Interactive prompts
}
# Only `purlieu rasa` calls these, and they would take half of the server's import time.
_COMMAND_LINE_PACKAGES = {"matplotlib", "sanic", "sklearn"}


def _create_stub(name: str) -> type:
    if name.startswith("__"):
        raise AttributeError(name)
    return _StubType(name, (_Stub,), {})


class _StubType(type):
    def __getattr__(cls, name: str) -> type:
        return _create_stub(name)


class _Stub(metaclass=_StubType):
    """Any name in a stubbed package. It can be subclassed, called, and used as a pass-through decorator."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        pass

    def __call__(self, decorated: Any = None, *args: Any, **kwargs: Any) -> Any:
        return decorated

    def __getattr__(self, name: str) -> type:
        return _create_stub(name)


def _get_resource_filename(module_name: str, resource: str) -> str:
    return str(Path(importlib.import_module(module_name).__file__ or "").parent / resource)


def _extend_module(module: ModuleType, **extra_names: Any) -> ModuleType:
    """Return a proxy for `module` that also has `extra_names`. The real module is not changed."""
    proxy = ModuleType(module.__name__)
    vars(proxy).update(extra_names, __getattr__=lambda name: getattr(module, name))
    return proxy


def evaluate_graph(graph: Mapping[str, tuple], targets: Sequence[str]) -> list[tuple[str, Any]]:
    """Evaluate each of `targets`, and each node that it depends on, once. This replaces `dask.get`.

    Args:
        graph: For each node, `(callable, *parent_names)`; for each input, `(name, value)`.
        targets: The names of the nodes to evaluate.
    """
    outputs: dict[str, tuple[str, Any]] = {}
    return [_evaluate_node(name, graph, outputs) for name in targets]


def _evaluate_node(name: str, graph: Mapping[str, tuple], outputs: dict[str, tuple[str, Any]]) -> tuple[str, Any]:
    if name not in outputs:
        node, *parents = graph[name]
        if callable(node):
            outputs[name] = node(*(_evaluate_node(parent, graph, outputs) for parent in parents))
        else:
            outputs[name] = graph[name]
    return outputs[name]


_SUBSTITUTES = {
    # Current dask reads Rasa's `graph[name] = (name, value)` as a cycle. It also plans the graph again on each call.
    "dask": SimpleNamespace(get=evaluate_graph),
    # setuptools no longer ships pkg_resources.
    "pkg_resources": SimpleNamespace(
        resource_filename=_get_resource_filename, get_distribution=importlib.metadata.distribution
    ),
    # packaging 22 removed LegacyVersion. Rasa only passes it to isinstance().
    "packaging.version": _extend_module(packaging.version, LegacyVersion=type("LegacyVersion", (), {})),
    # NumPy 2 moved this warning class to numpy.exceptions.
    "numpy": _extend_module(numpy, VisibleDeprecationWarning=numpy.exceptions.VisibleDeprecationWarning),
}


def _import_for_rasa(
    name: str, globals: Any = None, locals: Any = None, fromlist: Sequence[str] = (), level: int = 0
) -> Any:
    if level == 0:
        if name.partition(".")[0] in _stubbed_packages:
            return _create_stub(name)
        if name in _SUBSTITUTES and (fromlist or "." not in name):
            return _SUBSTITUTES[name]
    return builtins.__import__(name, globals, locals, fromlist, level)


_RASA_BUILTINS = vars(builtins) | {"__import__": _import_for_rasa}


class _RasaLoader(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        vars(module)["__builtins__"] = _RASA_BUILTINS
        super().exec_module(module)


class _RasaFinder(MetaPathFinder):
    def find_spec(self, name: str, path: Sequence[str] | None, target: Any = None) -> ModuleSpec | None:
        if name.partition(".")[0] != "rasa":
            return None
        spec = PathFinder.find_spec(name, path or list(purlieu_vendor.__path__))
        if spec and spec.origin:
            spec.loader = _RasaLoader(name, spec.origin)
        return spec


def get_rasa_version() -> str:
    """Return the bundled Rasa's version without importing it. It is not an installed distribution."""
    [distribution] = importlib.metadata.distributions(name="rasa", path=list(purlieu_vendor.__path__))
    return distribution.version


def install_rasa_finder() -> None:
    """Give each `rasa.*` module that is imported from now on its own `__import__`."""
    sys.meta_path.insert(0, _RasaFinder())


@contextmanager
def stub_command_line_packages() -> Iterator[None]:
    """Within this block, Rasa's imports of the libraries that only its command line calls return stubs."""
    _stubbed_packages.update(_COMMAND_LINE_PACKAGES)
    try:
        yield
    finally:
        _stubbed_packages.difference_update(_COMMAND_LINE_PACKAGES)


def build_argument_parser(create_parser: Callable[[], argparse.ArgumentParser]) -> argparse.ArgumentParser:
    """Call `create_parser`. Python 3.14 rejects Rasa's nested argument groups, so flatten them into parents."""
    from unittest.mock import patch

    with patch.object(argparse._ArgumentGroup, "add_argument_group", lambda group, *args, **kwargs: group):
        return create_parser()
