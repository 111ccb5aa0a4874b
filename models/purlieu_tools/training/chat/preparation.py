"""Assemble the chat model's dataset from the corpus, the bundled cities and real Reddit threads."""

import csv
import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from purlieu_knowledge.geography.city import City
from purlieu_knowledge.workspace import Workspace
from purlieu_tools.datasets import fetch_dataset
from purlieu_tools.training.chat.corpus import build_dataset
from purlieu_tools.training.chat.examples import ChatDataset

_THREADS_DATASET = "second_city/washington_dc/reddit_threads.csv"
_THREAD_IDS_PATH = Path(__file__).with_name("background_threads.txt")
_STATEMENT = re.compile(r"(?:^|(?<=[.!?] ))[A-Z][^.!?\n\[\]*#|]{25,160}\.", re.MULTILINE)


def prepare_dataset(workspace: Workspace, *, holds_out: bool) -> ChatDataset:
    """Return the tokenised dataset. With `holds_out`, a twelfth of the corpus is kept for validation."""
    london, washington = (City.open(replace(workspace, city=key)) for key in ("london", "washington-dc"))
    other_names = [place.short_name for place in washington.gazetteer]
    return build_dataset(london, other_names, _load_background(workspace), holds_out=holds_out)


def _load_background(workspace: Workspace) -> Iterator[str]:
    thread_ids = set(_THREAD_IDS_PATH.read_text().partition("\n")[2].split())
    with fetch_dataset(workspace, _THREADS_DATASET).open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            if row["submission_id"] in thread_ids:
                yield from _STATEMENT.findall(row["text"])
