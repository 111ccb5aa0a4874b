"""The `assess` answer: a verdict for each requested area and aspect."""

from collections.abc import Sequence

from purlieu_knowledge.answers.components.direct_answers import (
    describe_budget_fit,
    describe_community_share,
    describe_commutes,
    describe_home_cost,
)
from purlieu_knowledge.answers.components.features import describe_features
from purlieu_knowledge.answers.components.footnotes import (
    SCHOOL_CATCHMENT_FOOTNOTE,
    build_loading_footnotes,
    build_source_footnotes,
)
from purlieu_knowledge.answers.components.formatting import capitalize_first, format_list, merge_phrases
from purlieu_knowledge.answers.components.named_places import build_places_footnotes
from purlieu_knowledge.answers.components.station_access import describe_station_access
from purlieu_knowledge.answers.components.topics import describe_topics
from purlieu_knowledge.answers.components.traits import (
    get_adjusted_verdict,
    get_requested_cost,
    summarize_traits,
)
from purlieu_knowledge.answers.components.verdict_card import build_verdict_card, find_card_places
from purlieu_knowledge.answers.components.verdicts import describe_verdict
from purlieu_knowledge.answers.overview import build_overview_headline, build_trait_sections
from purlieu_knowledge.knowledge_base import KnowledgeBase
from purlieu_knowledge.search.indicator_lookup import infer_tenure
from purlieu_knowledge.search.schools import get_schools_verdict
from purlieu_knowledge.search.sites import list_sites
from purlieu_knowledge.values.answers import Answer, Section
from purlieu_knowledge.values.documents import OVERALL_ASPECTS, Quote
from purlieu_knowledge.values.indicators import IndicatorValue
from purlieu_knowledge.values.locations import NamedPlace
from purlieu_knowledge.values.places import format_place_name
from purlieu_knowledge.values.profiles import Verdict
from purlieu_knowledge.values.queries import Query

_MAX_SUGGESTIONS = 3
# In order of priority.
_FOLLOW_UP_ASPECTS = ("safety", "price", "transit-location", "schools", "green-nature", "nightlife")


def build_assess_answer(knowledge_base: KnowledgeBase, query: Query) -> Answer:
    """Answer with one verdict card per area and aspect. The headline also covers commutes, budget and community."""
    station_access = describe_station_access(knowledge_base, query)
    headline_sentences, sections = station_access.sentences, station_access.sections
    used_quotes: list[Quote] = []
    places: list[NamedPlace] = []
    topic_indicators: list[IndicatorValue] = []
    ignored = list(station_access.ignored)
    for site in list_sites(knowledge_base, query):
        area = site.area
        headline_sentences += describe_commutes(knowledge_base, site, query)
        headline_sentences += describe_budget_fit(knowledge_base, area, query)
        headline_sentences += describe_community_share(knowledge_base, area, query)

        cost = get_requested_cost(knowledge_base, area, infer_tenure(knowledge_base.city, query))
        headline_sentences += describe_home_cost(area, query, cost)
        verdicts = [
            get_schools_verdict(knowledge_base, area, query.school_stage)
            if aspect == "schools"
            else get_adjusted_verdict(knowledge_base, area, aspect, cost)
            for aspect in query.aspects
        ]
        summary_sentences, summary_sections = _summarize_area(
            knowledge_base, area, verdicts, cost, query.context.shown_quotes
        )
        if query.school_stage:
            summary_sentences = [
                text.replace("for schools", f"for {query.school_stage} schools") for text in summary_sentences
            ]
        topics = describe_topics(knowledge_base, site, query)
        # Noise supports the verdict on `quiet`, so it follows unless it is specific to a postcode.
        if "quiet" in query.aspects and not site.location:
            headline_sentences += summary_sentences + topics.sentences
        else:
            headline_sentences += topics.sentences + summary_sentences
        topic_indicators += [indicator for indicator in topics.indicators if indicator.indicator_id != "noise"]
        ignored += topics.ignored
        features = describe_features(knowledge_base, area, query)
        headline_sentences += features.sentences
        ignored += features.ignored
        sections += [*features.sections, *summary_sections]
        for verdict in verdicts:
            card = build_verdict_card(knowledge_base, verdict, query, used_quotes, site)
            sections.append(card)
            places += find_card_places(knowledge_base, verdict, query, site)
            used_quotes += card.quotes

    return Answer(
        kind="assess",
        headline=" ".join(headline_sentences),
        areas=query.areas,
        aspects=query.aspects,
        sections=tuple(sections),
        footnotes=(
            *station_access.footnotes,
            *build_source_footnotes(topic_indicators),
            *build_places_footnotes(places),
            *_build_footnotes(knowledge_base, [section.verdict for section in sections if section.verdict]),
        ),
        ignored=tuple(ignored),
        places=tuple(places),
        suggestions=_build_suggestions(knowledge_base, query, used_quotes),
    )


def _summarize_area(
    knowledge_base: KnowledgeBase,
    area: str,
    verdicts: Sequence[Verdict],
    cost: IndicatorValue | None,
    shown_keys: frozenset[str],
) -> tuple[list[str], tuple[Section, ...]]:
    """Return the headline sentences for `verdicts`, and any sections that precede their cards.

    An unknown verdict on an overall aspect is replaced by `area`'s strengths and weaknesses: a full overview if
    nothing else was requested, otherwise one sentence.
    """
    reportable_verdicts = [
        verdict for verdict in verdicts if verdict.aspect not in OVERALL_ASPECTS or verdict.verdict != "unknown"
    ]
    if len(reportable_verdicts) < len(verdicts):
        if not reportable_verdicts and (sections := build_trait_sections(knowledge_base, area, cost, shown_keys)):
            headline = build_overview_headline(knowledge_base, area, cost)
            return [headline, "Too few people speak of living there to say more."], sections
        if trait_summary := summarize_traits(knowledge_base, area, cost):
            sentences = _describe_verdicts(knowledge_base, area, reportable_verdicts)
            return [*sentences, f"All round, {format_place_name(area)} is {trait_summary}."], ()
    return _describe_verdicts(knowledge_base, area, verdicts), ()


def _describe_verdicts(knowledge_base: KnowledgeBase, area: str, verdicts: Sequence[Verdict]) -> list[str]:
    """Return one sentence for the known `verdicts` and one for the unknown, omitting either if it has none."""
    known_verdicts = [verdict for verdict in verdicts if verdict.verdict != "unknown"]
    unknown_verdicts = [verdict for verdict in verdicts if verdict.verdict == "unknown"]
    sentences: list[str] = []
    for group in filter(None, (known_verdicts, unknown_verdicts)):
        phrases = merge_phrases(describe_verdict(knowledge_base, verdict) for verdict in group)
        # A merged phrase can contain "and", so two phrases also need a comma between them.
        clause = ", and ".join(phrases) if len(phrases) == 2 else format_list(phrases)
        sentences.append(f"{capitalize_first(clause)}." if sentences else f"{format_place_name(area)}: {clause}.")
    return sentences


def _build_footnotes(knowledge_base: KnowledgeBase, verdicts: Sequence[Verdict]) -> tuple[str, ...]:
    has_unknown_verdict = any(verdict.verdict == "unknown" for verdict in verdicts)
    footnotes = build_loading_footnotes(knowledge_base, lacks_opinions=has_unknown_verdict)
    if any(verdict.aspect == "schools" and verdict.indicators for verdict in verdicts):
        return (SCHOOL_CATCHMENT_FOOTNOTE, *footnotes)
    return footnotes


def _build_suggestions(knowledge_base: KnowledgeBase, query: Query, used_quotes: Sequence[Quote]) -> tuple[str, ...]:
    """Suggest follow-up messages about the query's first area."""
    area = query.areas[0]
    name = format_place_name(area)
    suggestions = []
    for aspect in query.aspects:
        quote_count = sum(quote.aspect == aspect for quote in used_quotes)
        if 0 < quote_count < knowledge_base.get_verdict(area, aspect).author_count:
            suggestions.append(f"Quotes on {knowledge_base.get_aspect_label(aspect)} in {name}")
            break
    if "price" in query.aspects and knowledge_base.get_verdict(area, "price").verdict in ("negative", "mixed"):
        suggestions.append(f"Like {name} but cheaper")
    for aspect in _FOLLOW_UP_ASPECTS:
        if aspect not in query.aspects and knowledge_base.get_verdict(area, aspect).verdict != "unknown":
            suggestions.append(f"{capitalize_first(knowledge_base.get_aspect_label(aspect))} in {name}")
            break
    has_only_overall_aspects = bool(query.aspects) and set(query.aspects) <= set(OVERALL_ASPECTS)
    suggestions.append(f"Areas like {name}" if has_only_overall_aspects else f"Tell me about {name}")
    return tuple(suggestions[:_MAX_SUGGESTIONS])
