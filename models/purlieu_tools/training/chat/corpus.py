"""Tokenise the annotated messages exactly as the bot does, and align their marks with the tokens."""

from collections.abc import Iterable, Iterator

from purlieu.nlu.lexicon import load_lexicon, split_phrases
from purlieu.nlu.place_names import PlaceName
from purlieu.nlu.tokens import Token, tokenize_message
from purlieu_knowledge.geography.city import City
from purlieu_models.chat.labels import CONTEXTS, PLACE_TAGS, InputWord
from purlieu_tools.training.chat.annotation import CorpusLine, Mark, extract_marks, read_corpus_lines
from purlieu_tools.training.chat.examples import ChatDataset, ChatExample, TaggedWord

_VALIDATION_STRIDE = 12


def build_dataset(city: City, other_names: Iterable[str], background: Iterable[str], *, holds_out: bool) -> ChatDataset:
    """Build the dataset from the corpus.

    Args:
        city: The city whose names the messages use.
        other_names: Further place names, which the model sees as unknown ones.
        background: Real sentences. Those with no name, quantity or lexicon word become filler.
        holds_out: Whether to keep every twelfth line for validation.
    """
    training: list[ChatExample] = []
    validation: list[ChatExample] = []
    for index, line in enumerate(read_corpus_lines()):
        is_held_out = holds_out and index % _VALIDATION_STRIDE == 0 and not line.is_partial
        (validation if is_held_out else training).extend(build_examples(line, city))
    names = [place.short_name for place in city.gazetteer if place.kind != "postcode"]
    sentences = ([token.word for token in tokenize_message(sentence, city)] for sentence in background)
    aspect_phrases = {
        aspect: [words for phrase in split_phrases(phrases) if len(words := _tokenize_words(phrase)) <= 2]
        for aspect, phrases in load_lexicon("aspects").items()
    }
    return ChatDataset(
        training=training,
        validation=validation,
        names=[_tokenize_words(name) for name in (*names, *other_names)],
        background=[words for words in sentences if all(word.feature in ("none", "unknown_word") for word in words)],
        aspect_phrases=aspect_phrases,
    )


def build_examples(line: CorpusLine, city: City) -> Iterator[ChatExample]:
    """Yield the example on `line`. A message with several requests also yields each one separately."""
    parts = [_tag_words(part.strip(), city) for part in line.annotated_text.split("||")]
    if line.is_partial:
        parts = [[word._replace(tag=None) if word.tag == "none" else word for word in words] for words in parts]
    for previous_intent, intent, words in zip((line.context, *line.intents), line.intents, parts, strict=False):
        yield ChatExample(previous_intent if previous_intent in CONTEXTS else line.context, intent, words)
    if len(parts) > 1 and all(words[0].tag == "none" for words in parts[1:]):
        later_words = [word for first, *rest in parts[1:] for word in (first._replace(tag="split"), *rest)]
        yield ChatExample(line.context, line.intents[0], [*parts[0], *later_words])


def _tag_words(annotated_text: str, city: City) -> list[TaggedWord]:
    text, marks = extract_marks(annotated_text)
    return [_tag_token(token, marks) for token in tokenize_message(text, city)]


def _tag_token(token: Token, marks: list[Mark]) -> TaggedWord:
    mark = next((mark for mark in marks if mark.start < token.end and token.start < mark.end), None)
    is_place = isinstance(token.candidate, PlaceName) and token.word.text == "[place]"
    if is_place and (mark is None or mark.tag not in (*PLACE_TAGS, "line", "own", "avoid", "source")):
        return TaggedWord(token.word, "mention")
    return TaggedWord(token.word, mark.tag, mark.aspect) if mark else TaggedWord(token.word)


def _tokenize_words(text: str) -> list[InputWord]:
    return [token.word for token in tokenize_message(text, None)]
