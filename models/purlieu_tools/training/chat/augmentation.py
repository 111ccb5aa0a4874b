"""Generate variants of labelled messages whose labels are right by construction."""

from collections import defaultdict
from itertools import groupby
from random import Random

from purlieu_models.chat.encoding import SENTENCE_ENDS
from purlieu_models.chat.labels import (
    CONTEXTS,
    DROP_TAGS,
    PLACE_FEATURES,
    PLACE_TAGS,
    QUANTITY_TAGS,
    STANCE_TAGS,
    InputWord,
)
from purlieu_tools.training.chat.examples import ChatDataset, ChatExample, TaggedWord

Words = list[TaggedWord]

_ANSWER_CONTEXTS = [context for context in CONTEXTS if not context.startswith("ask_") and context != "decline"]
_AREA_CONTEXTS = ("assess", "overview", "figures", "nearby", "evidence", "trends", "unsupported", "listing", "journey")
_AREA_INTENTS = ("assess", "overview", "compare", "figures", "evidence", "trends", "nearby", "journey", "listing")
_CONTEXT_FREE_INTENTS = (
    *("undo", "start_over", "greet", "thank", "goodbye", "ask_abilities", "ask_identity", "ask_sources", "complain"),
    *("summary", "forecast", "out_of_scope", "gibberish", "help_me_choose", "analyse", "affirm", "deny"),
)
_SEARCH_TAGS = frozenset({"budget", "each", "work", "work2", "exclude", "zone", "time1", "time2", "line", *DROP_TAGS})
_LISTABLE_TAGS = ("near", "exclude", "mention")
_MAX_SHORT_WORDS = 25
_MIN_SELF_CONTAINED_WORDS = 6


class Augmenter:
    """Recombines, rewords and corrupts the training examples."""

    def __init__(self, dataset: ChatDataset, random: Random) -> None:
        self._dataset, self._random = dataset, random
        self._spans: dict[str, list[Words]] = defaultdict(list)
        self._background = [[TaggedWord(word) for word in sentence] for sentence in dataset.background]
        self._life_stories: list[Words] = []
        self._search_changes: list[Words] = []
        self._area_questions: list[ChatExample] = []
        for example in dataset.training:
            if _is_tagged(example.words):
                self._index_example(example)
        self._nouns = [span[0].word.text for span in self._spans["nodata"] if len(span) == 1]

    def augment(self, example: ChatExample) -> ChatExample:
        """Return a random variant of `example`."""
        example = self._change_context(example)
        words = example.words
        if _is_tagged(words) and example.intent != "analyse":
            words = self._replace_spans(self._compose(example), example.intent)
        if example.intent != "gibberish":
            words = self._add_noise(words)
        return example._replace(words=words)

    def _index_example(self, example: ChatExample) -> None:
        tags = {word.tag for word in example.words}
        for span in _split_spans(example.words):
            if span[0].tag in (*STANCE_TAGS, "nodata", "feature"):
                self._spans[str(span[0].tag)].append(span)
            elif span[0].tag in _LISTABLE_TAGS and any(word.word.feature == "region" for word in span):
                self._spans["region"].append(span)
        if len(example.words) > 2 * _MAX_SHORT_WORDS and example.intent in ("recommend", *_AREA_INTENTS):
            for sentence in _split_sentences(example.words):
                is_statement = sentence[-1].word.text == "." and len(sentence) > _MIN_SELF_CONTAINED_WORDS
                if is_statement and {word.tag for word in sentence} <= {"none", "mention"}:
                    self._life_stories.append(sentence)
        elif len(example.words) <= _MAX_SHORT_WORDS and "split" not in tags:
            if example.intent == "recommend" and example.context in ("none", "recommend") and tags != {"none"}:
                self._search_changes.append(example.words)
            elif example.context == "none" and example.intent in _AREA_INTENTS and _is_self_contained(example):
                self._area_questions.append(example)

    def _happens(self, probability: float) -> bool:
        return self._random.random() < probability

    def _change_context(self, example: ChatExample) -> ChatExample:
        """Move `example` to another context in which it means the same."""
        tags = {word.tag for word in example.words}
        is_search_change = example.intent == "recommend" and not _SEARCH_TAGS.isdisjoint(tags)
        if example.intent in _CONTEXT_FREE_INTENTS or (example.context == "none" and _is_self_contained(example)):
            contexts = list(CONTEXTS) if example.intent != "recommend" else [*_ANSWER_CONTEXTS, "decline"]
        elif example.context == "recommend" and is_search_change and len(example.words) > 3:
            contexts = [context for context in _ANSWER_CONTEXTS if context not in ("journey", "listing", "similar")]
        elif example.context in _AREA_CONTEXTS and example.intent != example.context and len(example.words) > 3:
            contexts = [*_AREA_CONTEXTS, "explain", "compare"]
        else:
            return example
        return example._replace(context=self._random.choice(contexts)) if self._happens(0.4) else example

    def _compose(self, example: ChatExample) -> Words:
        """Join `example` with a second request, further limits or background sentences."""
        random, words = self._random, example.words
        is_short = len(words) <= _MAX_SHORT_WORDS
        if is_short and example.intent in _AREA_INTENTS and _is_self_contained(example) and self._happens(0.04):
            second = random.choice(self._area_questions).words
            if second[0].tag == "none":
                return [*_end_sentence(words, "?"), second[0]._replace(tag="split"), *second[1:]]
        if example.intent == "recommend" and is_short and self._happens(0.25):
            for _ in range(random.randint(1, 3)):
                words = [*_end_sentence(words, random.choice(".,")), *random.choice(self._search_changes)]
        sentences = _split_sentences(words)
        if len(sentences) > 3:
            kept = [
                sentence
                for sentence in sentences
                if any(word.tag != "none" or word.word.text == "?" for word in sentence) or not self._happens(0.15)
            ]
            sentences = kept or sentences
        is_request = example.intent in ("recommend", *_AREA_INTENTS) and len(words) >= _MIN_SELF_CONTAINED_WORDS
        if is_request and self._happens(0.12 if is_short else 0.5):
            sentences = [_end_sentence(sentence, ".") for sentence in sentences]
            for _ in range(random.randint(1, 4)):
                pool = self._background if self._background and self._happens(0.4) else self._life_stories
                sentences.insert(random.randint(0, len(sentences)), random.choice(pool))
        return [word for sentence in sentences for word in sentence]

    def _replace_spans(self, words: Words, intent: str) -> Words:
        replaced: Words = []
        for span in _split_spans(words):
            tag = str(span[0].tag)
            if tag in PLACE_TAGS and len(span) == 1 and span[0].word.text == "[place]":
                span = self._replace_place(span[0], intent)
            elif tag in STANCE_TAGS and len(span) <= 2 and self._happens(0.2):
                span = self._replace_aspect(tag)
            elif tag in ("nodata", "feature") and self._happens(0.15):
                span = self._random.choice(self._spans[tag])
            replaced += span
        return replaced

    def _replace_place(self, place: TaggedWord, intent: str) -> Words:
        """Show a place as an unknown name, a common word, a region, a list, or a place of another kind."""
        random = self._random
        case = random.choice(("title", "title", "lower"))
        if self._happens(0.14):
            return [place._replace(word=word._replace(case=case)) for word in random.choice(self._dataset.names)]
        if self._happens(0.05):
            return [place._replace(word=InputWord(random.choice(self._nouns), "possible_place", case))]
        if place.tag in _LISTABLE_TAGS and intent == "recommend" and self._happens(0.16):
            if self._happens(0.5):
                return [word._replace(tag=place.tag) for word in random.choice(self._spans["region"])]
            return [place, TaggedWord(InputWord(random.choice(("or", "and", ",", "/")))), place]
        if self._happens(0.25):
            return [place._replace(word=place.word._replace(feature=random.choice(PLACE_FEATURES)))]
        return [place]

    def _replace_aspect(self, tag: str) -> Words:
        random = self._random
        if tag != "aspect_want" or self._happens(0.5):
            # A long span carries its own stance, which needn't suit the sentence that it would be moved into.
            return min(random.sample(self._spans[tag], 2), key=len)
        aspect = random.choice(list(self._dataset.aspect_phrases))
        return [TaggedWord(word, tag, aspect) for word in random.choice(self._dataset.aspect_phrases[aspect])]

    def _add_noise(self, words: Words) -> Words:
        """Imitate careless typing, and hide features so that the model also learns to do without them."""
        drops_case, drops_punctuation = self._happens(0.25), self._happens(0.12)
        noisy = []
        for tagged in words:
            word = tagged.word._replace(case="lower") if drops_case else tagged.word
            if word.text in ".,?!" and tagged.tag in ("none", None) and drops_punctuation and self._happens(0.8):
                continue
            if word.feature in ("money", "number") and word.text.startswith("[number") and self._happens(0.15):
                word = word._replace(feature="number" if word.feature == "money" else "money")
            elif word.text.isalpha() and word.feature != "possible_place" and tagged.tag not in QUANTITY_TAGS:
                word = self._corrupt_word(word, tagged.tag)
            noisy.append(tagged._replace(word=word))
        return noisy or words

    def _corrupt_word(self, word: InputWord, tag: str | None) -> InputWord:
        if len(word.text) > 3 and self._happens(0.015):
            index = self._random.randrange(1, len(word.text) - 1)
            head, letter, tail = word.text[:index], word.text[index], word.text[index + 1 :]
            typo = self._random.choice((head + tail, head + 2 * letter + tail, head + tail[0] + letter + tail[1:]))
            return InputWord(typo, "unknown_word", word.case)
        if tag == "none" and len(word.text) > 3 and self._happens(0.004):
            return word._replace(feature="possible_place")
        return word._replace(feature="none") if word.feature != "none" and self._happens(0.15) else word


def _is_tagged(words: Words) -> bool:
    return all(word.tag is not None for word in words)


def _is_self_contained(example: ChatExample) -> bool:
    return len(example.words) >= _MIN_SELF_CONTAINED_WORDS or (
        len(example.words) > 3 and any(word.tag in STANCE_TAGS for word in example.words)
    )


def _split_spans(words: Words) -> list[Words]:
    return [list(span) for _, span in groupby(words, lambda word: (word.tag, word.aspect))]


def _split_sentences(words: Words) -> list[Words]:
    sentences: list[Words] = [[]]
    for word in words:
        previous = sentences[-1][-1].word.text if sentences[-1] else ""
        if previous in SENTENCE_ENDS and word.word.text not in SENTENCE_ENDS:
            sentences.append([])
        sentences[-1].append(word)
    return sentences


def _end_sentence(words: Words, mark: str) -> Words:
    return words if words[-1].word.text in SENTENCE_ENDS else [*words, TaggedWord(InputWord(mark))]
