import pytest
import torch
from tokenizers import Tokenizer, models, pre_tokenizers, processors
from transformers import AutoConfig, AutoModel, AutoModelForCausalLM, PreTrainedTokenizerFast

from purlieu_models.sentiment.model import NETWORK_FILENAME, SentimentModel
from purlieu_tools.training import generation
from purlieu_tools.training.dataset import DATASET_FILENAME, TrainingDataset
from purlieu_tools.training.examples import Example, parse_labels, parse_masked_text
from purlieu_tools.training.generation import SentenceGenerator
from purlieu_tools.training.network import SentimentNetwork
from purlieu_tools.training.pipeline import train_model
from purlieu_tools.training.plan import StudentPlan, TrainingPlan
from purlieu_tools.training.pruning import prune_network
from purlieu_tools.training.sentiment_export import restore_network
from purlieu_tools.training.trainer import predict_probabilities

WORDS_BY_CODE = {
    "ge+": "nice",
    "ge-": "grim",
    "pr+": "cheap",
    "pr-": "dear",
    "sa+": "safe",
    "sa-": "rough",
    "tr+": "central",
    "tr-": "remote",
}
SIZES = {"hidden_size": 32, "intermediate_size": 64, "num_hidden_layers": 2, "num_attention_heads": 2}


def build_examples(convention):
    return [
        Example(parse_masked_text(f"LOCATION1 is {word}", convention), parse_labels(f"1{code}"))
        for code, word in WORDS_BY_CODE.items()
    ]


def save_random_model(directory, model_class, model_type):
    tokens = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "is", "very", "good", "bad", *WORDS_BY_CODE.values()]
    tokenizer = Tokenizer(models.WordLevel({token: index for index, token in enumerate(tokens)}, unk_token="[UNK]"))
    tokenizer.pre_tokenizer = pre_tokenizers.WhitespaceSplit()
    if model_type == "bert":
        tokenizer.post_processor = processors.BertProcessing(("[SEP]", 3), ("[CLS]", 2))
    PreTrainedTokenizerFast(tokenizer_object=tokenizer, eos_token="[SEP]").save_pretrained(directory)
    torch.manual_seed(0)
    model_class.from_config(AutoConfig.for_model(model_type, vocab_size=len(tokens), **SIZES)).save_pretrained(
        directory
    )
    return str(directory)


@pytest.fixture(scope="module")
def encoder(tmp_path_factory):
    return save_random_model(tmp_path_factory.mktemp("encoder"), AutoModel, "bert")


@pytest.fixture(scope="module")
def language_model(tmp_path_factory):
    return save_random_model(tmp_path_factory.mktemp("language_model"), AutoModelForCausalLM, "llama")


def test_sample_texts_follows_the_prompt_with_texts_of_different_lengths(language_model, monkeypatch):
    monkeypatch.setattr(generation, "EPOCH_COUNT", 100)
    monkeypatch.setattr(generation, "LEARNING_RATE", 2e-2)
    texts_by_prompt = {"good": ["safe", "very cheap is nice"], "bad": ["rough", "very dear is grim"]}
    generator = SentenceGenerator(language_model)
    generator.fine_tune(texts_by_prompt)
    for prompt, expected in texts_by_prompt.items():
        assert set(generator.sample_texts(prompt, 20)) == set(expected)


def test_prune_network_preserves_predictions_when_removed_neurons_are_unused(encoder):
    network = SentimentNetwork.from_pretrained(encoder)
    passages = [example.passage for example in build_examples("quote")]
    with torch.no_grad():
        for layer in network.encoder.encoder.layer:
            layer.output.dense.weight *= 100
            layer.output.dense.weight[:, ::2] = 0
    expected = predict_probabilities(network, passages)
    prune_network(network, (0, 1), 32, lambda: predict_probabilities(network, passages))
    assert network.encoder.encoder.layer[0].output.dense.weight.shape == (32, 32)
    torch.testing.assert_close(predict_probabilities(network, passages), expected, atol=3e-3, rtol=0)


def test_train_model_exports_pruned_student_and_resumes(encoder, language_model, tmp_path):
    sentihood, quotes = build_examples("sentihood"), build_examples("quote")
    TrainingDataset(sentihood, sentihood, quotes, quotes, quotes, quotes, quotes).save(tmp_path / DATASET_FILENAME)
    plan = TrainingPlan(
        teacher_encoder=encoder,
        teacher_count=2,
        generator=language_model,
        generated_counts=(8, 8, 8),
        shard_count=2,
        students=(StudentPlan("student", encoder, layer_indices=(1,), neuron_count=16),),
    )
    assert train_model(plan, tmp_path, tmp_path / "model") == "student"
    config = restore_network(tmp_path / "model").encoder.config
    assert (config.num_hidden_layers, config.intermediate_size) == (1, 16)
    [scores] = SentimentModel(tmp_path / "model").score([quotes[0].passage])
    assert scores.shape == (2, 16, 3)

    # Every job loads the dataset, so this run succeeds only if it repeats none.
    (tmp_path / DATASET_FILENAME).unlink()
    train_model(plan, tmp_path, tmp_path / "resumed")
    assert (tmp_path / "resumed" / NETWORK_FILENAME).read_bytes() == (
        tmp_path / "model" / NETWORK_FILENAME
    ).read_bytes()
