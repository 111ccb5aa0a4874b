import json

from purlieu_tools.benchmarks.chat import CONVERSATIONS_PATH
from purlieu_tools.benchmarks.messages import MessageGenerator
from purlieu_tools.training.chat.annotation import extract_marks, read_corpus_lines


def test_sample_message_uses_places_of_workspace(marlowick_workspace, marlowick):
    generator = MessageGenerator(marlowick_workspace)
    text = " ".join(generator.sample_message("overview") for _ in range(50))
    assert len(marlowick.city.gazetteer.find_names(text)) >= 40
    assert "](" not in text


def test_chat_conversations_are_mostly_not_training_examples():
    # Short messages, such as "thanks", are bound to coincide.
    training_examples = {extract_marks(line.annotated_text)[0].lower() for line in read_corpus_lines()}
    lines = CONVERSATIONS_PATH.read_bytes().splitlines()
    messages = {message.lower() for line in lines for message in json.loads(line)}
    assert len(messages) > 1000
    assert len(messages & training_examples) < 0.03 * len(messages)
