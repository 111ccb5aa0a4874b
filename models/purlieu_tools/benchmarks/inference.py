"""Compare the single-thread throughput of the sentiment model and BERT-pair (Sun, Huang and Qiu, 2019)."""

import time
from collections.abc import Callable, Sequence
from statistics import median

import torch
from transformers import AutoTokenizer, BertForSequenceClassification

from purlieu_models.sentiment.labels import CLASSES, SENTIHOOD_ASPECTS, Passage
from purlieu_models.sentiment.model import SentimentModel
from purlieu_tools.reporting import print_table
from purlieu_tools.training.metrics import SCORED_ASPECT_COUNT

BERT_MODEL_NAME = "google-bert/bert-base-uncased"
BERT_BATCH_SIZE = 32
RUN_COUNT = 3


def print_throughput_table(model: SentimentModel, passages: Sequence[Passage], sample_size: int) -> None:
    """Time `model` on all `passages`, and BERT-pair on `sample_size` of them, stratified by cost.

    BERT-pair would take about 20 minutes on the whole of SentiHood's test set.
    """
    passages_by_cost = sorted(passages, key=lambda passage: len(passage.text) * len(passage.places))
    sample = [passages_by_cost[int((index + 0.5) * len(passages) / sample_size)] for index in range(sample_size)]
    model_throughput = measure_model_throughput(model, passages)
    throughputs = {"Purlieu, 16 aspects": model_throughput}
    for aspect_count in (len(SENTIHOOD_ASPECTS), SCORED_ASPECT_COUNT):
        aspects = SENTIHOOD_ASPECTS[:aspect_count]
        throughputs[f"BERT-pair, {aspect_count} aspects"] = measure_bert_pair_throughput(sample, aspects)
    rows = [(name, throughput, f"{model_throughput / throughput:.0f}x") for name, throughput in throughputs.items()]
    print_table("One thread each", ("system", "sentences per CPU-second", "Purlieu's speed-up"), rows)


def measure_model_throughput(model: SentimentModel, passages: Sequence[Passage]) -> float:
    """Return the median passages per CPU-second over `RUN_COUNT` runs, including tokenisation."""
    return median(len(passages) / _measure_cpu_seconds(lambda: model.score(passages)) for _ in range(RUN_COUNT))


@torch.inference_mode()
def measure_bert_pair_throughput(passages: Sequence[Passage], aspects: Sequence[str]) -> float:
    """Return passages per CPU-second for NLI-M, the cheapest variant: one forward pass per place and aspect.

    The classification layer is untrained, which doesn't affect the time.
    """
    torch.set_num_threads(1)
    tokenizer = AutoTokenizer.from_pretrained(BERT_MODEL_NAME)
    bert = BertForSequenceClassification.from_pretrained(BERT_MODEL_NAME, num_labels=len(CLASSES)).eval()
    sentence_pairs = [
        (passage.text.replace("LOCATION", "location - "), f"location - {row} - {aspect.replace('-', ' ')}")
        for passage in passages
        for row in range(1, 1 + len(passage.places))
        for aspect in aspects
    ]
    # Sorting by length minimises padding.
    sentence_pairs.sort(key=lambda pair: len(tokenizer(*pair).input_ids))

    def classify_pairs(pairs: list[tuple[str, str]]) -> None:
        for start in range(0, len(pairs), BERT_BATCH_SIZE):
            bert(**tokenizer(pairs[start : start + BERT_BATCH_SIZE], padding=True, return_tensors="pt"))

    classify_pairs(sentence_pairs[:BERT_BATCH_SIZE])  # Warm-up.
    return len(passages) / _measure_cpu_seconds(lambda: classify_pairs(sentence_pairs))


def _measure_cpu_seconds(function: Callable[[], object]) -> float:
    start_time = time.process_time()
    function()
    return time.process_time() - start_time
