"""The subprocess that `start_background_build` starts. The parent holds the build lock."""

import os
import sys
import traceback

from purlieu_knowledge.build.background import RETRY_EXIT_CODE
from purlieu_knowledge.build.pools import configure_background_process
from purlieu_knowledge.build.runner import BuildRunner
from purlieu_knowledge.errors import PurlieuError
from purlieu_knowledge.geography.city import City
from purlieu_knowledge.store.store import Store
from purlieu_knowledge.workspace import Workspace

if __name__ == "__main__":
    # Standard input is a pipe from the parent, so the read returns when the parent exits.
    configure_background_process(wait_for_parent_exit=lambda: os.read(0, 1))
    workspace = Workspace.from_environment()
    runner = BuildRunner(City.open(workspace), Store.open(workspace))
    try:
        runner.run()
    except Exception as error:
        # The message may contain a document's text, which `forget` could not erase from build.log.
        traceback.print_tb(error.__traceback__)
        sys.exit(str(error) if isinstance(error, PurlieuError | OSError) else type(error).__name__)
    sys.exit(RETRY_EXIT_CODE if runner.was_rate_limited else 0)
