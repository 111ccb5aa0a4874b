"""The base class of errors that are shown to the user, and the errors of the store."""


class PurlieuError(Exception):
    """An error in the input or the configuration. The message states the cause and the remedy."""


class StoreUnavailableError(PurlieuError):
    """The database is unreachable, full or corrupt. The same request may succeed later."""


class StoreConfigurationError(PurlieuError):
    """The configured database cannot be this city's store. Retrying does not help."""


class VacuumBlockedError(PurlieuError):
    """An open transaction prevented the erasure of deleted rows. The next build retries it."""
