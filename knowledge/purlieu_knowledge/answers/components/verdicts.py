"""Describe a verdict, and the opinion counts behind it, in English."""

from dataclasses import dataclass
from typing import Literal

from purlieu_knowledge.answers.components.formatting import capitalize_first, format_people_count, format_year_range
from purlieu_knowledge.knowledge_base import KnowledgeBase
from purlieu_knowledge.profiles.opinion_scores import MIN_AUTHOR_COUNT
from purlieu_knowledge.values.documents import Aspect
from purlieu_knowledge.values.profiles import Verdict

_MAX_EXPENSIVE_SCORE = -0.75


@dataclass(frozen=True)
class AspectPhrases:
    """The phrases for one aspect.

    Attributes:
        positive: Describes an area with a positive verdict. `mixed` and `negative` are analogous.
        comparative: Describes the winner of a comparison: "safer".
    """

    positive: str
    mixed: str
    negative: str
    comparative: str

    def get_verdict_phrase(self, judgement: Literal["positive", "mixed", "negative"]) -> str:
        return {"positive": self.positive, "mixed": self.mixed, "negative": self.negative}[judgement]


# The phrases are relative ("safer than most"), because no indicator supports an absolute claim such as "safe".
_PHRASES_BY_ASPECT = {
    "general": AspectPhrases(
        positive="well liked",
        mixed="about as well liked as most",
        negative="not well liked",
        comparative="better liked",
    ),
    "live": AspectPhrases(
        positive="liked as a home",
        mixed="middling as a home",
        negative="not liked as a home",
        comparative="better liked as a home",
    ),
    "safety": AspectPhrases(
        positive="safer than most",
        mixed="mixed on safety",
        negative="less safe than most",
        comparative="safer",
    ),
    "price": AspectPhrases(
        positive="cheaper than most",
        mixed="mid-priced",
        negative="not cheap",
        comparative="cheaper",
    ),
    "quiet": AspectPhrases(
        positive="quieter than most",
        mixed="middling for noise",
        negative="not quiet",
        comparative="quieter",
    ),
    "transit-location": AspectPhrases(
        positive="well connected",
        mixed="middling for transport",
        negative="poorly connected",
        comparative="better connected",
    ),
    "green-nature": AspectPhrases(
        positive="greener than most",
        mixed="middling for green space",
        negative="short of parks close by",
        comparative="greener",
    ),
    "touristy": AspectPhrases(
        positive="touristy or near the sights",
        mixed="a little touristy",
        negative="not touristy",
        comparative="more touristy",
    ),
    "posh": AspectPhrases(
        positive="posh",
        mixed="middling for poshness",
        negative="not posh",
        comparative="posher",
    ),
    "multicultural": AspectPhrases(
        positive="more diverse than most",
        mixed="about as diverse as most",
        negative="less diverse than most",
        comparative="more diverse",
    ),
}

_GUESTS_AND_HOSTS = ("visitors", "hosts", "guests and hosts")


def get_aspect_phrases(knowledge_base: KnowledgeBase, aspect: Aspect) -> AspectPhrases:
    """Return the phrases specific to `aspect`, or generic ones built from its label."""
    if phrases := _PHRASES_BY_ASPECT.get(aspect):
        return phrases
    label = knowledge_base.get_aspect_label(aspect)
    return AspectPhrases(
        positive=f"good for {label}",
        mixed=f"middling for {label}",
        negative=f"weak for {label}",
        comparative=f"better for {label}",
    )


def describe_verdict(knowledge_base: KnowledgeBase, verdict: Verdict) -> str:
    """Return a phrase that can follow the area's name, such as "not cheap"."""
    if verdict.verdict == "unknown":
        return f"too little to go on for {knowledge_base.get_aspect_label(verdict.aspect)}"
    phrase = get_aspect_phrases(knowledge_base, verdict.aspect).get_verdict_phrase(verdict.verdict)
    if verdict.aspect == "price" and verdict.score <= _MAX_EXPENSIVE_SCORE:
        phrase = "expensive"
    if verdict.aspect == "general" and verdict.verdict != "mixed" and (majority := get_non_resident_majority(verdict)):
        phrase += f" by {majority}"
    return f"probably {phrase} (an estimate)" if verdict.basis == "predicted" else phrase


def describe_outcome(knowledge_base: KnowledgeBase, verdict: Verdict) -> str:
    """Return the verdict's phrase without the aspect's label: "good" for "good for schools"."""
    label = knowledge_base.get_aspect_label(verdict.aspect)
    return describe_verdict(knowledge_base, verdict).replace(f" for {label}", "").replace(f" on {label}", "")


def format_opinion_counts(knowledge_base: KnowledgeBase, verdict: Verdict) -> str:
    """Format the author count for each polarity, as in "12 reassuring, 3 worried (2019-2024)"."""
    positive, negative = verdict.count_labels
    return f"{positive}, {negative} ({format_year_range(verdict.years)})"


def format_mention_count(verdict: Verdict) -> str:
    """Format the total author count as a subject and verb: "3 people mention"."""
    verb = "mentions" if verdict.author_count == 1 else "mention"
    return f"{format_people_count(verdict.author_count)} {verb}"


def describe_opinions(knowledge_base: KnowledgeBase, verdict: Verdict) -> str:
    """Return a sentence with the opinion counts, and the reason if they did not affect the verdict.

    The result is "" if no text has been extracted yet.
    """
    if not verdict.author_count:
        return "Nobody in my sources mentions it." if knowledge_base.progress.extracted_count else ""
    majority = get_non_resident_majority(verdict)
    if verdict.author_count < MIN_AUTHOR_COUNT:
        qualifier = ", too few to go on"
    elif verdict.basis in ("opinions", "both"):
        qualifier = f", mostly {majority}" if majority else ""
    elif majority:
        qualifier = f", mostly {majority}, which is too little to go on"
    else:
        qualifier = ", too long ago to go on"
    return f"{format_mention_count(verdict)} it{qualifier}: {format_opinion_counts(knowledge_base, verdict)}."


def describe_divergence(verdict: Verdict) -> str:
    """Return a sentence on why the opinions differ from the verdict or its indicators, or "" if they agree."""
    majority = get_non_resident_majority(verdict)
    if not verdict.opinion_divergence:
        is_mostly_positive = verdict.positive_count > 2 * verdict.negative_count
        if (
            majority in _GUESTS_AND_HOSTS
            and is_mostly_positive
            and verdict.verdict != "positive"
            and verdict.basis in ("opinions", "both")
        ):
            return "Guests and hosts praise most places, so their praise counts for less."
        return ""
    authors = capitalize_first(majority or "people")
    is_better = verdict.opinion_divergence == "better"
    if verdict.aspect == "safety":
        return f"{authors} feel {'safer' if is_better else 'less safe'} here than the figures suggest."
    return f"{authors} rate it {'higher' if is_better else 'lower'} on this than the figures do."


def get_non_resident_majority(verdict: Verdict) -> str | None:
    """Return the display name of the majority of authors unless they are residents or guides, otherwise None."""
    visitor_count = verdict.author_counts_by_role.get("visitor", 0)
    host_count = verdict.author_counts_by_role.get("host", 0)
    half_count = verdict.author_count / 2
    if visitor_count > half_count:
        return "visitors"
    if host_count > half_count:
        return "hosts"
    if visitor_count + host_count > half_count:
        return "guests and hosts"
    if visitor_count + host_count + verdict.author_counts_by_role.get("unknown", 0) > half_count:
        return "people who may not live there"
    return None
