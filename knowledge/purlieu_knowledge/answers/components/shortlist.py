"""Run a search: apply its constraints, narrow the passing areas to candidates, and rank them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from purlieu_knowledge.answers.components.features import FeatureMatches, match_features
from purlieu_knowledge.answers.components.formatting import format_list
from purlieu_knowledge.answers.components.traits import get_search_verdict
from purlieu_knowledge.answers.components.verdicts import get_aspect_phrases
from purlieu_knowledge.knowledge_base import KnowledgeBase
from purlieu_knowledge.search.constraints import ConstraintResult, assume_home, evaluate_constraints, filter_areas
from purlieu_knowledge.search.indicator_lookup import find_community_indicator_ids
from purlieu_knowledge.search.ranking import PAGE_SIZE, filter_better_areas, rank_by_preferences
from purlieu_knowledge.values.documents import OVERALL_ASPECTS, Aspect
from purlieu_knowledge.values.queries import Query


class _Candidates(NamedTuple):
    areas: list[str]
    note: str | None = None
    are_runners_up: bool = False


@dataclass(frozen=True)
class Shortlist:
    """The outcome of a search.

    Attributes:
        query: The search as it was run: with any assumed home, and only the aspects that can be ranked.
        constraint_results: One result per constraint.
        passing_areas: The areas that pass every applied constraint.
        ranked_areas: The candidates among `passing_areas`, best first.
        community_id: The indicator for the user's community, if there is one.
        note: A sentence on how the candidates relate to the previous results, if the query refines those.
        are_runners_up: Whether one of the previous results may still be better than the candidates.
        features: The evidence for the requested features among the candidates.
    """

    query: Query
    constraint_results: Sequence[ConstraintResult]
    passing_areas: Sequence[str]
    ranked_areas: Sequence[str]
    community_id: str | None
    note: str | None
    are_runners_up: bool
    features: FeatureMatches


def build_shortlist(knowledge_base: KnowledgeBase, query: Query) -> Shortlist:
    query = replace(query, constraints=assume_home(knowledge_base, query.constraints))
    constraint_results = evaluate_constraints(knowledge_base, query.constraints)
    passing_areas = filter_areas(knowledge_base, constraint_results)
    # With no passing area there is nothing to rank, and no aspect is to blame.
    aspects = tuple(
        aspect for aspect in query.aspects if not passing_areas or _is_rankable(knowledge_base, passing_areas, aspect)
    )
    community_id = next(iter(find_community_indicator_ids(knowledge_base.city, query.community or "")), None)
    candidates = _select_candidates(knowledge_base, query, passing_areas, aspects, community_id)
    query = replace(query, aspects=aspects)
    features = match_features(knowledge_base, query.features, set(candidates.areas))
    feature_scores = {area: score for area in candidates.areas if (score := features.compute_score(area))}
    areas = list(feature_scores) or candidates.areas
    ranked_areas = rank_by_preferences(knowledge_base, areas, query, constraint_results, community_id, feature_scores)
    return Shortlist(
        query,
        constraint_results,
        passing_areas,
        ranked_areas,
        community_id,
        candidates.note,
        candidates.are_runners_up,
        features,
    )


def _is_rankable(knowledge_base: KnowledgeBase, areas: Sequence[str], aspect: Aspect) -> bool:
    """Return whether enough is known about `aspect` in `areas` to rank by it.

    An overall aspect needs a known verdict in most areas. Otherwise it would only select the few with hotel reviews.
    Negative opinions alone are not enough: they show where not to look, and nothing about the other areas.
    """
    verdicts = (knowledge_base.get_verdict(area, aspect) for area in areas)
    known_verdicts = (verdict for verdict in verdicts if verdict.verdict != "unknown")
    if aspect in OVERALL_ASPECTS:
        return len(list(known_verdicts)) > len(areas) / 2
    return any(verdict.indicators or verdict.verdict != "negative" for verdict in known_verdicts)


def _select_candidates(
    knowledge_base: KnowledgeBase,
    query: Query,
    passing_areas: list[str],
    rankable_aspects: Sequence[Aspect],
    community_id: str | None,
) -> _Candidates:
    """Narrow `passing_areas` by previous results, opinions and community. A filter that leaves none is skipped."""
    candidates = _Candidates(passing_areas)
    if query.baseline_areas and query.aspects and query.aspects[-1] in rankable_aspects:
        candidates = _filter_by_baseline(knowledge_base, query, passing_areas, query.aspects[-1])
    areas = candidates.areas
    for aspect in query.aspects:
        is_only_criterion = tuple(rankable_aspects) == (aspect,) and not community_id
        areas = _filter_by_opinions(knowledge_base, areas, aspect, keep_unknown=not is_only_criterion) or areas
    if community_id:
        areas = [area for area in areas if _is_above_median(knowledge_base, area, community_id)] or areas
    return candidates._replace(areas=areas)


def _filter_by_opinions(
    knowledge_base: KnowledgeBase, areas: list[str], aspect: Aspect, *, keep_unknown: bool
) -> list[str]:
    """If no indicator measures `aspect` in `areas`, drop those whose verdict is negative.

    Opinions cover few areas. The ranking uses lower bounds, so a negative verdict would beat an unknown one.
    """
    if any(knowledge_base.get_verdict(area, aspect).indicators for area in areas):
        return areas
    rejected_judgements = ("negative",) if keep_unknown else ("negative", "unknown")
    return [area for area in areas if knowledge_base.get_verdict(area, aspect).verdict not in rejected_judgements]


def _filter_by_baseline(
    knowledge_base: KnowledgeBase, query: Query, passing_areas: list[str], aspect: Aspect
) -> _Candidates:
    """Keep the areas that are better on `aspect` than all of `query.baseline_areas`.

    If those do not fill a page, and ignoring the best baseline area gives more, ignore it.
    """
    # A request such as "cheaper" adds a preference, and does not withdraw the earlier ones.
    other_aspects = [other_aspect for other_aspect in query.aspects if other_aspect != aspect]
    eligible_areas = [
        area
        for area in passing_areas
        if area not in query.baseline_areas
        and all(knowledge_base.get_verdict(area, other_aspect).verdict != "negative" for other_aspect in other_aspects)
    ]

    def filter_better_than(baseline_areas: Sequence[str]) -> list[str]:
        return filter_better_areas(
            knowledge_base, eligible_areas, baseline_areas=baseline_areas, aspect=aspect, constraints=query.constraints
        )

    best_baseline, *other_baselines = sorted(
        query.baseline_areas, key=lambda area: -get_search_verdict(knowledge_base, query, area, aspect).score
    )
    better_than_all = filter_better_than(query.baseline_areas)
    better_than_others = filter_better_than(other_baselines) if other_baselines else []
    comparative = get_aspect_phrases(knowledge_base, aspect).comparative
    if len(better_than_all) < min(PAGE_SIZE, len(better_than_others)):
        exception = f"{'few beat' if better_than_all else 'none clearly beats'} {best_baseline}"
        note = f"I kept to areas {comparative} than {format_list(other_baselines)}; {exception}."
        return _Candidates(better_than_others, note, are_runners_up=True)
    if better_than_all:
        return _Candidates(better_than_all, f"I kept to areas {comparative} than those on the last list.")
    note = f"Nothing else that suits you is clearly {comparative} than those on the last list."
    return _Candidates(passing_areas, note)


def _is_above_median(knowledge_base: KnowledgeBase, area: str, indicator_id: str) -> bool:
    indicator = knowledge_base.profiles[area].indicators.get(indicator_id)
    return indicator is not None and indicator.value > indicator.median
