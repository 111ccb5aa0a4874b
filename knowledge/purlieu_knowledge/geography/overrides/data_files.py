"""List the tables in a user's city directory, excluding the backups that editors and people leave beside them."""

import logging
import re
from collections.abc import Iterable
from pathlib import Path

from purlieu_knowledge.tabular.files import get_uncompressed_path
from purlieu_knowledge.tabular.table import translate_errors

logger = logging.getLogger(__name__)

_BACKUP_STEM = re.compile(r"(?:\.(?:old|bak|orig|backup)|[ _-](?:bak|backup)| copy(?: \d+)?| \(\d+\))$", re.IGNORECASE)


def select_data_files(paths: Iterable[Path], required_stem: str | None = None) -> list[Path]:
    """Return the tables among `paths`, sorted, and log each of the others.

    Args:
        required_stem: The only accepted file name, without its suffixes.
    """
    selected_paths = []
    # File managers and spreadsheets create the hidden files and lock files.
    for path in sorted(path for path in paths if not path.name.startswith((".", "~"))):
        with translate_errors(path):
            name = get_uncompressed_path(path)
        is_backup = name.suffix.endswith("~") or _BACKUP_STEM.search(name.stem) or _BACKUP_STEM.search(name.suffix)
        if is_backup or (required_stem and name.stem != required_stem):
            logger.warning("%s is not read, because its name suggests a backup.", path)
        else:
            selected_paths.append(path)
    return selected_paths
