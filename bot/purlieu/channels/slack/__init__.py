"""The Slack channel. The server imports it only if the Slack tokens are set."""
