"""The selected city and the directories of its state."""

import os
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from platformdirs import user_data_path

DEFAULT_CITY = "london"
_OWNER_PERMISSIONS = 0o700


@dataclass(frozen=True)
class Workspace:
    """One city under one `PURLIEU_HOME`.

    Attributes:
        home: The root directory of all local state.
        city: The city's key, such as "washington-dc".
        mirror: A local directory that replaces the pinned downloads.
        database_url: The store's URL, or None for a SQLite file in `state_directory`.
    """

    home: Path
    city: str = DEFAULT_CITY
    mirror: Path | None = None
    database_url: str | None = None

    @classmethod
    def from_environment(cls, city: str | None = None) -> Workspace:
        """Build a workspace from the `PURLIEU_*` variables. `city` overrides `PURLIEU_CITY`."""
        home = os.environ.get("PURLIEU_HOME") or user_data_path("purlieu")
        city_name = city or os.environ.get("PURLIEU_CITY") or DEFAULT_CITY
        mirror = os.environ.get("PURLIEU_MIRROR")
        return cls(
            home=Path(home).expanduser().resolve(),
            city=normalize_city_key(city_name),
            mirror=Path(mirror).expanduser().resolve() if mirror else None,
            database_url=os.environ.get("PURLIEU_DATABASE_URL") or None,
        )

    def to_environment(self) -> dict[str, str]:
        """Return the variables from which `from_environment` rebuilds this workspace in a subprocess."""
        return {
            "PURLIEU_HOME": str(self.home),
            "PURLIEU_CITY": self.city,
            "PURLIEU_MIRROR": str(self.mirror or ""),
            "PURLIEU_DATABASE_URL": self.database_url or "",
        }

    @property
    def user_cities_directory(self) -> Path:
        """The parent of the user's city directories. One named after a bundled city overrides that city's files."""
        return self.home / "cities"

    @property
    def state_directory(self) -> Path:
        """The directory of this city's databases and lock files."""
        return self.home / "state" / self.city

    @property
    def downloads_directory(self) -> Path:
        return self.home / "downloads"


def normalize_city_key(name: str) -> str:
    return "-".join(name.lower().split())


def create_private_directory(path: Path) -> None:
    """Create the directory `path` if necessary, and make it accessible only to its owner."""
    path.mkdir(_OWNER_PERMISSIONS, parents=True, exist_ok=True)
    restrict_to_owner(path)


def restrict_to_owner(path: Path) -> None:
    """Remove the permissions of the group and others from `path`, if it exists and this process may change them."""
    with suppress(OSError):
        path.chmod(path.stat().st_mode & _OWNER_PERMISSIONS)
