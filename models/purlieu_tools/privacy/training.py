"""Assemble the privacy tagger's training text, then train and export it."""

import json
import re
import unicodedata
from pathlib import Path
from random import Random

import torch
from transformers import AutoTokenizer

from purlieu_knowledge.store.store import Store
from purlieu_models.privacy.model import NETWORK_FILENAME, TOKENIZER_FILENAME
from purlieu_models.privacy.tokenization import CasedTokenizer
from purlieu_tools.privacy.grammar import SentenceGenerator, TaggedText
from purlieu_tools.privacy.network import TaggerNetwork, build_batches, export_network, train_network
from purlieu_tools.privacy.real_sentences import build_real_templates
from purlieu_tools.training.examples import load_synthetic_examples

BASE_MODEL_ID = "sentence-transformers/all-MiniLM-L6-v2"
_GENERATED_COUNT = 9000
_REAL_NAMED_REPEAT_COUNT = 2
_SENTIMENT_EXAMPLE_COUNT = 500


def train_tagger(store: Store, work_directory: Path, output_directory: Path) -> None:
    """Train on the grammar and on the sentences of `store`, whose teacher labels are cached in `work_directory`."""
    rng = Random(0)
    torch.manual_seed(0)
    texts = _generate_texts(_load_real_templates(store, work_directory), rng)
    tokenizer = AutoTokenizer.from_pretrained(BASE_MODEL_ID).backend_tokenizer
    batches = build_batches(texts, CasedTokenizer(tokenizer), rng)
    network = TaggerNetwork(BASE_MODEL_ID)
    train_network(network, batches)
    output_directory.mkdir(parents=True, exist_ok=True)
    export_network(network, batches, output_directory / NETWORK_FILENAME)
    tokenizer.save(str(output_directory / TOKENIZER_FILENAME), pretty=False)


def _load_real_templates(store: Store, work_directory: Path) -> list[str]:
    cache_path = work_directory / "real-templates.json"
    if not cache_path.exists():
        work_directory.mkdir(parents=True, exist_ok=True)
        cache_path.write_text(json.dumps(build_real_templates(store, Random(0))))
    return json.loads(cache_path.read_bytes())


def _generate_texts(real_templates: list[str], rng: Random) -> list[TaggedText]:
    # Normalised first, so that label offsets match the tokenizer's.
    real_templates = [unicodedata.normalize("NFKC", template) for template in real_templates]
    named = [template.replace("{given}", "[{given}]") for template in real_templates if "{given}" in template]
    unnamed = [template for template in real_templates if "{given}" not in template]
    sentiment_texts = [example.passage.text for example in load_synthetic_examples()]
    templates = [
        *["{sentence}"] * _GENERATED_COUNT,
        *named * _REAL_NAMED_REPEAT_COUNT,
        *unnamed,
        *(re.sub(r"LOCATION\d", "{area}", text) for text in rng.sample(sentiment_texts, _SENTIMENT_EXAMPLE_COUNT)),
    ]
    return list(map(SentenceGenerator(rng).generate_text, templates))
