"""The Rasa project's files, and the cache of models trained from them."""

import contextlib
import gzip
import hashlib
import io
import logging
import os
import shutil
import sys
import zlib
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory
from types import ModuleType
from typing import Any

import yaml
from filelock import FileLock

import purlieu
from purlieu.rasa_runtime.shims import get_rasa_version
from purlieu_knowledge.errors import PurlieuError

_MAX_CACHED_MODELS = 5
_DEFAULT_MAX_HISTORY = 5
_USER_ACTIONS_PACKAGE = "purlieu_user_actions"
_PACKAGE_DIRECTORY = Path(purlieu.__file__).parent
_TENSORFLOW_COMPONENTS = {
    "ConveRTFeaturizer",
    "DIETClassifier",
    "LanguageModelFeaturizer",
    "ResponseSelector",
    "TEDPolicy",
    "UnexpecTEDIntentPolicy",
}

logger = logging.getLogger(__name__)


class UnsupportedComponentError(PurlieuError):
    """config.yml uses a component that requires TensorFlow."""


class TrainingError(PurlieuError):
    """Rasa could not train a model from the project's files."""


@dataclass(frozen=True)
class Project:
    """A directory that contains config.yml, domain.yml and nlu_data/."""

    directory: Path
    user_directory: Path | None = None
    """`PURLIEU_PROJECT`: the user's additions, in any of domain.yml, nlu_data/ and actions/."""

    @classmethod
    def find(cls) -> Project:
        """Return the project bundled in the wheel, or the checkout's root in an editable install."""
        # An editable install also puts a copy in site-packages, but not beside this code, so it is never used.
        bundled_directory = _PACKAGE_DIRECTORY / "_project"
        directory = bundled_directory if bundled_directory.is_dir() else _PACKAGE_DIRECTORY.parents[1]
        if not (setting := os.environ.get("PURLIEU_PROJECT")):
            return cls(directory)
        user_directory = Path(setting).expanduser().resolve()
        if not (user_directory / "domain.yml").is_file():
            raise PurlieuError(f"PURLIEU_PROJECT is {setting}, which has no domain.yml. See docs/bot.md.")
        return cls(directory, user_directory)

    @property
    def config_path(self) -> Path:
        return self.directory / "config.yml"

    @property
    def domain_path(self) -> Path:
        return self.directory / "domain.yml"

    @property
    def data_directory(self) -> Path:
        return self.directory / "nlu_data"

    def copy_to(self, directory: Path) -> Project:
        """Copy the project into `directory`. Rasa is given a copy, because it writes its defaults into config.yml."""
        shutil.copy(self.config_path, directory)
        shutil.copy(self.domain_path, directory)
        shutil.copytree(self.data_directory, directory / self.data_directory.name)
        copy = Project(directory)
        if self.user_directory:
            from rasa.shared.core.domain import Domain

            # The first domain takes precedence, so the user can replace a bundled response.
            Domain.load([self.user_directory / "domain.yml", self.domain_path]).persist(copy.domain_path)
            if (user_data_directory := self.user_directory / "nlu_data").is_dir():
                shutil.copytree(user_data_directory, copy.data_directory / "user")
        return copy

    def load_user_actions(self) -> list[ModuleType]:
        """Return the user's actions/ directory as a package, in a list that is empty if there is none."""
        if not self.user_directory:
            return []
        package = sys.modules[_USER_ACTIONS_PACKAGE] = ModuleType(_USER_ACTIONS_PACKAGE)
        package.__path__ = [str(self.user_directory / "actions")]
        return [package]

    def compute_fingerprint(self) -> str:
        """Hash every input of training: the project's files, the NLU's code, and the versions that pickle the model."""
        environment = (
            sys.version_info[:2],
            get_rasa_version(),
            version("scikit-learn"),
        )
        data_paths = sorted(self.data_directory.rglob("*.y*ml"))
        nlu_paths = sorted(path for path in (_PACKAGE_DIRECTORY / "nlu").rglob("*") if path.suffix in (".py", ".yml"))
        if self.user_directory:
            data_paths += [self.user_directory / "domain.yml", *sorted(self.user_directory.glob("nlu_data/**/*.y*ml"))]

        digest = hashlib.sha256(repr(environment).encode())
        for path in (self.config_path, self.domain_path, *data_paths, *nlu_paths):
            digest.update(hashlib.sha256(path.read_bytes()).digest())
        return digest.hexdigest()[:16]

    def get_max_history(self) -> int:
        """Return how many previous turns the policies use: 1 for rules, or the largest `max_history` for stories."""
        story_policies = [policy for policy in self._load_components("policies") if policy["name"] != "RulePolicy"]
        return max((policy.get("max_history") or _DEFAULT_MAX_HISTORY for policy in story_policies), default=1)

    def validate_components(self) -> None:
        """Raise `UnsupportedComponentError` if config.yml requires TensorFlow."""
        pipeline = self._load_components("pipeline")
        policies = self._load_components("policies")
        class_names = {component["name"].rpartition(".")[2] for component in (*pipeline, *policies)}
        if unsupported_names := sorted(class_names & _TENSORFLOW_COMPONENTS):
            problem = f"uses {', '.join(unsupported_names)}"
        elif not pipeline or not policies:
            problem = "omits `pipeline` or `policies`, which selects Rasa's defaults (DIET and TED)"
        else:
            return
        raise UnsupportedComponentError(
            f"{self.config_path} {problem}, but Purlieu runs Rasa without TensorFlow. "
            "Use components that don't require it, such as LogisticRegressionClassifier and RulePolicy."
        )

    def _load_components(self, section: str) -> list[dict[str, Any]]:
        """Return the entries in `section` of config.yml, which is "pipeline" or "policies"."""
        try:
            config = yaml.safe_load(self.config_path.read_bytes()) or {}
        except yaml.YAMLError as error:
            raise PurlieuError(f"{self.config_path} isn't valid YAML: {error}") from error
        return config.get(section) or []


def get_or_train_model(project: Project, home: Path) -> Path:
    """Return the path of the model for `project`, training it if no intact copy is cached under `home`.

    A file lock ensures that concurrent callers train only once.

    Raises:
        UnsupportedComponentError: If the project requires TensorFlow.
        TrainingError: If the project's files are invalid.
    """
    cache_directory = home / "rasa"
    model_path = cache_directory / f"{project.compute_fingerprint()}.tar.gz"
    if _is_intact_archive(model_path):
        return model_path

    project.validate_components()
    cache_directory.mkdir(parents=True, exist_ok=True)
    with FileLock(cache_directory / "training.lock"):
        if not _is_intact_archive(model_path):
            logger.info("Training the Rasa model. It will be cached for later runs.")
            # Training on the cache's file system makes the final rename atomic.
            with TemporaryDirectory(dir=cache_directory) as training_directory:
                _train_model(project.copy_to(Path(training_directory))).replace(model_path)
            _evict_old_models(cache_directory)
    return model_path


def _is_intact_archive(path: Path) -> bool:
    """Return whether `path` is a non-empty gzip file that matches its own checksum."""
    try:
        with gzip.open(path) as archive:
            return archive.seek(0, io.SEEK_END) > 0
    except FileNotFoundError, gzip.BadGzipFile, EOFError, zlib.error:
        return False


def _train_model(project: Project) -> Path:
    """Train a model into the project's directory, and return its path."""
    from rasa.model_training import train

    # The whole model is cached, so Rasa's component cache (.rasa in the working directory) would only cost time.
    os.environ["RASA_MAX_CACHE_SIZE"] = "0"
    output = io.StringIO()
    try:
        with contextlib.redirect_stdout(output), contextlib.redirect_stderr(output):
            result = train(
                domain=str(project.domain_path),
                config=str(project.config_path),
                training_files=str(project.data_directory),
                output=str(project.directory),
            )
    except (Exception, SystemExit) as error:
        # For an invalid file, Rasa may raise any exception, or print a message and exit.
        reason = output.getvalue() if isinstance(error, SystemExit) else f"{error} {error.__cause__ or ''}"
        raise TrainingError(f"Rasa could not train: {reason.strip()}\nFor details, run: purlieu rasa train") from error
    if not result.model:
        raise TrainingError(f"Rasa could not train: {output.getvalue().strip()}")
    return Path(result.model)


def _evict_old_models(cache_directory: Path) -> None:
    model_paths = sorted(cache_directory.glob("*.tar.gz"), key=os.path.getmtime)
    for model_path in model_paths[:-_MAX_CACHED_MODELS]:
        model_path.unlink()
