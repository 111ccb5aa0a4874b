"""Split documents into sentences. This is the only extraction module that imports spaCy."""

import re
from collections.abc import Iterator

from spacy.attrs import IS_PUNCT
from spacy.lang.lex_attrs import is_punct
from spacy.pipeline import Sentencizer
from spacy.tokenizer import Tokenizer
from spacy.vocab import Vocab

from purlieu_knowledge.extraction.annotations import AnnotatedDocument, AnnotatedSentence
from purlieu_models.sentiment.labels import Span

MAX_SENTENCE_CHARS = 320
_MIN_SENTENCE_CHARS = 4
_MIN_SPLIT_OFFSET_CHARS = MAX_SENTENCE_CHARS // 8

_SENTENCIZER = Sentencizer()
_ABBREVIATIONS = "st mt rd ave av blvd sq stn pl ft dr mr mrs ms approx appx aprox min mins vs nr incl esp"
_NOT_AFTER_ABBREVIATION = "".join(rf"(?<!\b{word})" for word in [*_ABBREVIATIONS.split(), "(?<!['’])[a-z]"])
# Reviews often omit the space after a full stop, so a terminator may be inside a token.
_TERMINATOR = re.compile(
    r"[!?](?!\))|\.(?<!\.\.)(?![.,;:)]|(?:com|co|org|net|gov|uk|html?)\b)(?!(?<=\d\.)\d)"
    rf"(?<={_NOT_AFTER_ABBREVIATION}\.)",
    re.IGNORECASE,
)
_UNICODE_SPACE = re.compile(r"[\xa0\u2002-\u200a\u202f\u3000]")
_BLOCK_SEPARATOR = re.compile(
    r"\n\r?\n|\n(?![a-z])|[\t•●▪|]"
    # An abbreviation's full stop ends a sentence if a typical first word follows.
    r"|\. ?(?=(?:The|We|It|There|This|Our|You|If|They|My|Very)\b)"
    r"|(?<!\S)\S{200,}"
)
# Split points for a sentence over `MAX_SENTENCE_CHARS`, in order of preference.
_CLAUSE_SEPARATORS = [
    re.compile(pattern) for pattern in (r"\.\.+|…|;", r" [-–—]+ |, (?=but |and the |the |we |it )", ",", r"\s")
]


def split_sentences(batch: list[AnnotatedDocument]) -> list[AnnotatedDocument]:
    """Set the `sentences` of each document, using spaCy's sentencizer on text tokenised at spaces and terminators."""
    # A spaCy vocabulary retains every token, so one per batch keeps memory bounded.
    tokenizer = Tokenizer(Vocab({IS_PUNCT: is_punct}), infix_finditer=_TERMINATOR.finditer)
    for annotated in batch:
        text = _UNICODE_SPACE.sub(" ", annotated.document.text)
        annotated.sentences = list(_split_text(text, tokenizer))
    return batch


def _split_text(text: str, tokenizer: Tokenizer) -> Iterator[AnnotatedSentence]:
    for span in _find_sentence_spans(text, tokenizer):
        for start, end in _split_long_span(text, *span):
            left_stripped = text[start:end].lstrip()
            stripped = left_stripped.rstrip()
            if len(stripped) >= _MIN_SENTENCE_CHARS:
                yield AnnotatedSentence(start=end - len(left_stripped), text=stripped)


def _find_sentence_spans(text: str, tokenizer: Tokenizer) -> Iterator[Span]:
    for start, end in _find_block_spans(text):
        block = text[start:end]
        # A Markdown block quote is another author's text.
        if not block or block.startswith(">"):
            continue
        # spaCy rejects unpaired surrogates. Replacing them preserves the offsets.
        tokens = tokenizer(block.encode(errors="replace").decode())
        for sentence in _SENTENCIZER(tokens).sents:
            yield start + sentence.start_char, start + sentence.end_char


def _find_block_spans(text: str) -> Iterator[Span]:
    """Yield the spans between block separators. A full stop that starts a separator stays in its block."""
    start = 0
    for separator in _BLOCK_SEPARATOR.finditer(text):
        yield start, separator.start() + separator[0].startswith(".")
        start = separator.end()
    yield start, len(text)


def _split_long_span(text: str, start: int, end: int) -> Iterator[Span]:
    """Split `text[start:end]` into spans of at most `MAX_SENTENCE_CHARS`."""
    while end - start > MAX_SENTENCE_CHARS:
        separator_start, separator_end = _find_separator(
            text, start + _MIN_SPLIT_OFFSET_CHARS, start + MAX_SENTENCE_CHARS
        )
        yield start, separator_start
        start = separator_end
    yield start, end


def _find_separator(text: str, start: int, end: int) -> Span:
    """Return the last clause separator of the most preferred kind in `text[start:end]`, or an empty span at `end`."""
    for pattern in _CLAUSE_SEPARATORS:
        if matches := list(pattern.finditer(text, start, end)):
            return matches[-1].span()
    return end, end
