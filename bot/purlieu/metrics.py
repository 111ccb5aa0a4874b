"""The Prometheus metrics that `/metrics` serves. No label contains user input."""

import os

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, generate_latest, multiprocess

MULTIPROCESS_DIRECTORY_VARIABLE = "PROMETHEUS_MULTIPROC_DIR"
"""The environment variable that names the directory in which worker processes write their metrics."""

TURN_SECONDS = Histogram(
    "purlieu_turn_seconds",
    "Time to answer a message, by the kind of its first answer.",
    ["kind"],
    buckets=(0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 2.5, 10),
)
FAILURES = Counter("purlieu_failures", "Failures, by the component that failed.", ["part"])
HTTP_REQUESTS = Counter("purlieu_http_requests", "HTTP requests, by route and status.", ["route", "status"])
SLACK_CONNECTED = Gauge(
    "purlieu_slack_connected", "1 while Slack is connected, otherwise 0.", ["transport"], multiprocess_mode="mostrecent"
)


def render_metrics() -> bytes:
    """Return the metrics in Prometheus's text format, summed over all worker processes."""
    if MULTIPROCESS_DIRECTORY_VARIABLE not in os.environ:
        return generate_latest()
    registry = CollectorRegistry()
    multiprocess.MultiProcessCollector(registry)
    return generate_latest(registry)
