import argparse
import subprocess
import sys
from pathlib import Path

import numpy
import pytest

from purlieu.rasa_runtime.shims import build_argument_parser, evaluate_graph, get_rasa_version


def run_as_rasa(source):
    """Execute `source` with the `__import__` of Rasa's modules, and return its globals."""
    import rasa

    namespace = {"__builtins__": rasa.__builtins__}
    exec(source, namespace)
    return namespace


def test_stubs_are_visible_only_to_rasa():
    script = """
import sys
from importlib.util import find_spec
from purlieu.rasa_runtime.shims import stub_command_line_packages
with stub_command_line_packages():
    import purlieu.bot, rasa.core.processor
import numpy, packaging.version
assert not {"boto3", "dask", "matplotlib", "pkg_resources", "sklearn", "slack_sdk", "tensorflow"} & sys.modules.keys()
assert find_spec("tensorflow") is None
assert not hasattr(numpy, "VisibleDeprecationWarning") and not hasattr(packaging.version, "LegacyVersion")
"""
    subprocess.run([sys.executable, "-c", script], check=True)


def test_stub_supports_subclassing_and_decorating():
    source = """
import tensorflow as tf
from tensorflow.keras.layers import Layer

class Dense(Layer):
    @tf.function(experimental_relax_shapes=True)
    def double(self, value):
        return 2 * value
"""
    assert run_as_rasa(source)["Dense"]().double(4) == 8


def test_stub_does_not_hide_other_missing_packages():
    with pytest.raises(ModuleNotFoundError):
        run_as_rasa("import tensorflow_probability")


def test_packaging_substitute_adds_legacy_version():
    names = run_as_rasa("from packaging.version import LegacyVersion, Version")
    assert not isinstance(names["Version"]("3.1"), names["LegacyVersion"])


def test_pkg_resources_substitute_finds_rasa_files():
    pkg_resources = run_as_rasa("import pkg_resources")["pkg_resources"]
    assert Path(pkg_resources.resource_filename("rasa", "shared/utils/schemas/domain.yml")).is_file()
    assert pkg_resources.get_distribution("numpy").version == numpy.__version__


def test_numpy_substitute_adds_the_moved_warning():
    substitute = run_as_rasa("import numpy as np")["np"]
    assert substitute.VisibleDeprecationWarning is numpy.exceptions.VisibleDeprecationWarning
    assert substitute.ndarray is numpy.ndarray


def test_evaluate_graph_runs_each_required_node_once():
    calls = []

    def build_node(name):
        def run_node(*inputs):
            calls.append(name)
            return name, 1 + sum(value for _, value in inputs)

        return run_node

    parents = {"shared": ["input"], "left": ["shared"], "right": ["shared", "left"], "unused": ["input"]}
    graph = {name: (build_node(name), *parent_names) for name, parent_names in parents.items()} | {
        "input": ("input", 10)
    }
    assert evaluate_graph(graph, ["right", "left"]) == [("right", 24), ("left", 12)]
    assert calls == ["shared", "left", "right"]


def test_build_argument_parser_accepts_nested_groups():
    def create_parser():
        parser = argparse.ArgumentParser()
        parser.add_argument_group("outer").add_argument_group("inner").add_argument("--folds", type=int)
        return parser

    assert build_argument_parser(create_parser).parse_args(["--folds", "3"]).folds == 3
    with pytest.raises(ValueError, match="nested"):
        create_parser()


def test_get_rasa_version_matches_the_pin():
    pin = (Path(__file__).parents[3] / "requirements/rasa.txt").read_text()
    assert f"rasa=={get_rasa_version()} " in pin


def test_telemetry_is_disabled():
    from rasa.telemetry import is_telemetry_enabled

    assert not is_telemetry_enabled()
