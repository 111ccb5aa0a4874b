"""Exclude prejudice from the opinion counts, and abuse and personal information from the quotes."""

from purlieu_knowledge.extraction.annotations import AnnotatedDocument, AnnotatedSentence
from purlieu_knowledge.extraction.lexicon import load_lexicon
from purlieu_knowledge.extraction.privacy import screen_sentence
from purlieu_knowledge.protected_groups import RESTRICTED_ASPECTS, mentions_protected_group
from purlieu_knowledge.text import compile_phrases, tokenize_lowercase

_GROUP_PRAISE_ASPECTS = frozenset({"multicultural", "dining", "shopping", "nightlife", "cultured"})

_OBFUSCATED_SLUR = compile_phrases(
    r"[npcf][a-z]?[*@#]+(?:g+(?:er|a|ot)|er|ki|nt)s?|third.world|[a-z]+(?<!pak)(?<!afghan)(?<!kurd)istan"
)
# Groups that `protected_groups` doesn't cover. Only a contemptuous mention of one is hidden.
_SOCIAL_GROUP = compile_phrases(
    r"gays|lesbians|queers|trans|homeless|yuppies|hipsters|addicts|beggars|vagrants|"
    r"travellers' sites?|poor people|those people|these people|(?:sort|kind|type|class)s? of people"
)
_CONTEMPT = compile_phrases(
    r"scum\w*|vermin|filth\w*|animals|infest\w+|overrun|swarm\w+|invad\w+|invasion|ruin\w+|disgusting|parasites|"
    r"taken over|taking over|too many|crawling with|go back|send them|stinks?|hate"
)
_INSULT_PHRASE = compile_phrases(
    r"(?:white|trailer|ghetto) trash|low-?li(?:fe|ve)s|riff.?raff|deadbeats|bums|meth (?:heads?|mouth)|crackheads|"
    r"scumbags|undesirables|"
    r"you(?:['’]re| are) an? (?:\w+ )?(?:idiot|moron)"
)
# In a sentence on a protected group, these indicate a complaint.
_COMPLAINT_CUE = compile_phrases(
    r"but|though|although|despite|unfortunately|if you|no (?:white|english)|full of|nothing but|only|ghetto|"
    r"uncomfortable|beware|warned|sadly|crim\w+|gangs?|racis\w+|danger\w*|scar\w+|afraid|\w*safe\w*|dodgy|rough"
)


def moderate_sentences(batch: list[AnnotatedDocument]) -> list[AnnotatedDocument]:
    """The stage that sets `quotable`, and removes restricted opinions from sentences on protected groups."""
    for annotated in batch:
        for sentence in annotated.sentences:
            # Only these sentences are stored, so no other can be quoted.
            if sentence.is_about_area:
                _moderate_sentence(sentence)
    return batch


def _moderate_sentence(sentence: AnnotatedSentence) -> None:
    text = sentence.text
    word_forms = {form for word in tokenize_lowercase(text) for form in (word, word.removesuffix("s"))}
    has_slur = not load_lexicon("slurs").isdisjoint(word_forms) or bool(_OBFUSCATED_SLUR.search(text))
    has_insult = not load_lexicon("insults").isdisjoint(word_forms) or _is_contemptuous(text)
    has_protected_group = mentions_protected_group(text)
    screening = screen_sentence(sentence)

    may_offend = has_slur or has_insult or (has_protected_group and not _is_unambiguous_praise(sentence))
    sentence.quotable = not (may_offend or screening.is_prejudiced or screening.is_private)
    if has_slur or has_protected_group or screening.is_prejudiced:
        sentence.opinions = [opinion for opinion in sentence.opinions if opinion.aspect not in RESTRICTED_ASPECTS]


def _is_contemptuous(text: str) -> bool:
    return bool(_INSULT_PHRASE.search(text) or (_CONTEMPT.search(text) and _SOCIAL_GROUP.search(text)))


def _is_unambiguous_praise(sentence: AnnotatedSentence) -> bool:
    """Return whether a sentence on a protected group may be quoted.

    This is an allowlist, because contempt has too many forms for a denylist.
    """
    return (
        any(opinion.aspect in _GROUP_PRAISE_ASPECTS for opinion in sentence.opinions)
        and all(opinion.polarity == "positive" for opinion in sentence.opinions)
        and not (_COMPLAINT_CUE.search(sentence.text) or _CONTEMPT.search(sentence.text))
    )
