"""Select the sentences that the sentiment model runs on, with a cascade of cheap tests (Agarwal et al. 2012)."""

import re

from purlieu_knowledge.extraction.annotations import AnnotatedDocument, AnnotatedSentence
from purlieu_knowledge.extraction.lexicon import load_lexicon
from purlieu_knowledge.extraction.patterns import HEARSAY_SENTENCE, SENTENCE_START
from purlieu_knowledge.text import compile_phrases, tokenize_lowercase
from purlieu_models.prefilter import PLACE_TOKEN, get_prefilter_model

_MAX_WORDS_PER_FOREIGN_WORD = 12
_ACCOMMODATION_ROLES = ("visitor", "host")
"""The authors who mostly describe a room. The classifier learnt from their text, and rejects residents' remarks."""

_AREA_REFERENCE = re.compile(
    r"\b(?:the|this|that|an|local|surrounding|residential|immediate) area\b(?! (?:rug|of the (?:hotel|room)))|"
    r"\bpart of town\b|\bflight path\b",
    re.IGNORECASE,
)
# Every match of `_AREA_REFERENCE` contains one of these, so a set lookup spares most sentences the regex.
_AREA_TRIGGER_WORDS = frozenset({"area", "town", "path"})

# A capitalised word that is not the first of its sentence.
_PROPER_NAME = re.compile(r"\w,? [A-Z][a-z]{2}")

_QUESTION_START = re.compile(
    rf"{SENTENCE_START}(?:(?:does |has |can |would )?any(?:one|body)\b(?! who)|"
    r"(?:how|what|where) (?:\w+ )?(?:is|are|do|does|should|would|about)\b(?! (?:more|nice|great|good)\b)|"
    r"(?:do|does|did|would|can|could|have) (?:you|i|we|people)\b|should (?:i|we)\b|"
    r"(?:is|are) (?:it|there|the|this|that)\b|(?:is|are)n['’]?t (?:it|they|(?-i:[A-Z][a-z])))",
    re.IGNORECASE,
)
_QUESTION_MARK = re.compile(r"\?[\W_]*$")
# A statement, and then a question that expects no answer: "Cargo planes at 2am, who signed that off?"
_RHETORICAL_TAG = re.compile(
    r"\w,(?: honestly| because| so)? (?:who(?! (?:knows|else|has|can|lives)\b)|why (?:would|do we)|"
    r"what(?:['’]s not| more))\b[^,]*$",
    re.IGNORECASE,
)
# "I wish there were more buses" is a complaint about the lack of them.
_WISH_FOR_IMPROVEMENT = compile_phrases(r"(?:wish|if only) (?:that )?(?:there|we had|the|they|it had)")
_WISH = re.compile(
    rf"{SENTENCE_START}(?:(?:i|we)(?:['’]?(?:m|re|d)| am| are| was| were| would)? (?:\w+ly |also |just )?"
    r"(?:looking (?:for|to)|searching|hop(?:e|ing)|wish|wonder(?:ing)?|want(?! to (?:say|add|mention|point)))|"
    r"hopefully|ideally,? (?:i|we|some\w+)|if only|wish|looking (?:for|to))\b|"
    r"(?<!what we )(?<!what i )\b(?:i['’]?m|we['’]?re|am|was|were) (?:\w+ly )?(?:looking|searching|hoping) for\b",
    re.IGNORECASE,
)
_SARCASM_TAG = re.compile(r"\s/s\W*$")
_HYPOTHETICAL = compile_phrases(
    r"^\W*(?:if (?!(?:i|we|you)\b)(?:\S+ ){1,3}(?:were|was)|were)\b.*(?:would|['’]d)|"
    r"(?:would|\w+['’]d)\b[^,;]* if (?:it|the area) (?:were|was)|^\W*(?:unless|assuming|suppose) (?!you)"
)
_DISTANT_PAST = compile_phrases(
    r"(?:was|were)\b[^,;]* in the (?:early |late )?(?:1\d)?['’]?[3-9]0['’]?s(?=\W*$)|"
    r"^\W*(?:(?:back )?in (?:the )?(?:1\d{3}['’]?s?|['’]?[3-9]0['’]?s)|when i was (?:a kid|a child|young|little)),? "
    r"(?:\S+ ){1,3}(?:was|were)"
)
_OTHER_ACCOMMODATION = compile_phrases(
    rf"{SENTENCE_START}(?:(?:our|my|the) (?:previous|other|old) |(?:our|my) last )"
    r"(?:hotel|hostel|flat|apartment|place)|"
    r"^\W*the (?:area|street|neighbou?rhood) (?:\w+ ){0,4}back home"
)
_NON_FACTUAL_PATTERNS = (_HYPOTHETICAL, HEARSAY_SENTENCE, _DISTANT_PAST, _OTHER_ACCOMMODATION)
# A connective that returns a non-factual sentence to the author's current opinion.
_FACTUAL_CLAUSE = compile_phrases(
    r"but|(?:al)?though|however|yet|whereas|while|now(?:adays)?|today|these days|still|since|"
    r"this one|and (?:it|i|we|they)"
)


def apply_prefilter(batch: list[AnnotatedDocument]) -> list[AnnotatedDocument]:
    """Set `passed_prefilter`, and make the context area the subject of each sentence on the author's surroundings."""
    model = get_prefilter_model()
    for annotated in batch:
        sentences = [sentence for sentence in annotated.sentences if sentence.has_target]
        tokenized_sentences = [tokenize_for_prefilter(sentence) for sentence in sentences]
        if annotated.document.author_role in _ACCOMMODATION_ROLES:
            selections = model.select_sentences(tokenized_sentences)
        else:
            selections = [True] * len(sentences)
        for sentence, words, is_selected in zip(sentences, tokenized_sentences, selections, strict=True):
            if is_foreign_language(words):
                sentence.subjects.clear()
                continue
            # Hosts list an area's markets, parks and venues, often without an opinion. Highlights count those names.
            has_venue = annotated.document.author_role == "host" and _PROPER_NAME.search(sentence.text)
            is_on_surroundings = has_venue or _mentions_surroundings(sentence.text, words)
            if sentence.context_area and not sentence.subjects and is_on_surroundings:
                sentence.subjects.append(sentence.context_area)
            sentence.passed_prefilter = is_selected and is_assertion(sentence.text)
    return batch


def tokenize_for_prefilter(sentence: AnnotatedSentence) -> list[str]:
    """Return the lower-case words of `sentence`, with each target replaced by `PLACE_TOKEN`."""
    text = sentence.text
    for start, end in sorted((span for spans in sentence.targets.values() for span in spans), reverse=True):
        text = f"{text[:start]} {PLACE_TOKEN} {text[end:]}"
    return tokenize_lowercase(text)


def is_foreign_language(words: list[str]) -> bool:
    """Return whether the lower-case `words` include more frequent words of other languages than of English."""
    foreign_count = len(load_lexicon("foreign").intersection(words))
    if foreign_count * _MAX_WORDS_PER_FOREIGN_WORD <= len(words):
        return False
    return foreign_count > len(load_lexicon("english").intersection(words))


def is_assertion(text: str) -> bool:
    """Return whether `text` asserts the author's current opinion.

    Tagged sarcasm never does. A question does only if it is rhetorical, and a wish only if it implies a complaint.
    Hypotheticals, hearsay, and sentences on the distant past or on other accommodation do only if they also have a
    factual clause.
    """
    is_question = _QUESTION_START.search(text) or (_QUESTION_MARK.search(text) and not _RHETORICAL_TAG.search(text))
    is_wish = _WISH.search(text) and not _WISH_FOR_IMPROVEMENT.search(text)
    if is_question or is_wish or _SARCASM_TAG.search(text):
        return False
    is_non_factual = any(pattern.search(text) for pattern in _NON_FACTUAL_PATTERNS)
    return not is_non_factual or bool(_FACTUAL_CLAUSE.search(text))


def _mentions_surroundings(text: str, words: list[str]) -> bool:
    if not load_lexicon("surroundings").isdisjoint(words):
        return True
    return not _AREA_TRIGGER_WORDS.isdisjoint(words) and bool(_AREA_REFERENCE.search(text))
