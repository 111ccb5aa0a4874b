"""Rasa, embedded in this process. Import this package before `rasa`, because it installs Rasa's module finder."""

import os

from purlieu.rasa_runtime.shims import install_rasa_finder

# Rasa sends usage and crash reports by default.
os.environ["RASA_TELEMETRY_ENABLED"] = "false"
install_rasa_finder()
