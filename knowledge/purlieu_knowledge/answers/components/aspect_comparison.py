"""Compare two or more areas on one aspect, showing the same indicators for each."""

from typing import Literal, NamedTuple

from purlieu_knowledge.answers.components.attribution import is_pareto_better, rank_separating_indicators
from purlieu_knowledge.answers.components.formatting import capitalize_first, format_list, format_quantity
from purlieu_knowledge.answers.components.indicators import describe_indicator, summarize_schools
from purlieu_knowledge.answers.components.traits import get_adjusted_verdict, get_requested_cost
from purlieu_knowledge.answers.components.verdicts import describe_verdict, format_opinion_counts, get_aspect_phrases
from purlieu_knowledge.knowledge_base import KnowledgeBase
from purlieu_knowledge.search.constraints import select_cost_indicator_id
from purlieu_knowledge.search.ranking import MIN_RELATIVE_COST_DIFFERENCE
from purlieu_knowledge.search.schools import get_schools_verdict
from purlieu_knowledge.values.answers import Line, Section
from purlieu_knowledge.values.documents import Aspect, Quote
from purlieu_knowledge.values.indicators import IndicatorValue
from purlieu_knowledge.values.places import format_place_name
from purlieu_knowledge.values.profiles import Verdict
from purlieu_knowledge.values.queries import Query, SearchConstraints

MIN_SCORE_DIFFERENCE = 0.25
"""The smallest difference in score that is not a tie."""
TIE_OUTCOME = "too close to call"
_MAX_DISPLAYED_INDICATORS = 2
_WORST_PHRASES = {
    "price": "the most expensive",
    "safety": "the least safe",
    "quiet": "the noisiest",
    "green-nature": "the least green",
    "transit-location": "the worst connected",
    "posh": "the least posh",
    "touristy": "the least touristy",
}


class _Decision(NamedTuple):
    winner: str | None
    outcome: str
    indicator_ids: list[str]


class AspectComparison:
    """The comparison of a query's areas on one aspect.

    Attributes:
        aspect: The aspect compared.
        verdicts: One verdict per area, in the query's order.
        winner: The best area, or None if there is a tie or a verdict is unknown.
        outcome: The result as a phrase.
    """

    def __init__(self, knowledge_base: KnowledgeBase, query: Query, aspect: Aspect) -> None:
        self._knowledge_base = knowledge_base
        self._label = knowledge_base.get_aspect_label(aspect)
        self.aspect = aspect
        costs = {area: get_requested_cost(knowledge_base, area, query.constraints) for area in query.areas}
        self.verdicts = [get_adjusted_verdict(knowledge_base, area, aspect, cost) for area, cost in costs.items()]
        if aspect == "schools":
            self.verdicts = [get_schools_verdict(knowledge_base, area, query.school_stage) for area in query.areas]
        self._is_estimate = any(verdict.basis == "predicted" for verdict in self.verdicts)

        cost_decision = None
        if aspect == "price":
            cost_decision = self._compare_costs(query.constraints if any(costs.values()) else None)
        self.winner, self.outcome, self._indicator_ids = cost_decision or self._compare_verdicts()
        # Naming the least diverse area would steer users by ethnicity.
        is_worst_requested = query.asks_for_worst and aspect in query.aspects and aspect != "multicultural"
        self._should_report_worst = is_worst_requested and (bool(cost_decision) or self._has_only_known_verdicts())
        if self._should_report_worst:
            self.outcome = self._describe_most_expensive() if cost_decision else self._describe_worst()

    def build_headline(self) -> str:
        """Return one sentence that states the winner, or the outcome if there is none."""
        if self._should_report_worst:
            return f"{capitalize_first(self.outcome)}."
        if not self.winner:
            return f"{capitalize_first(self._label)}: {self.outcome}."
        verb = "looks" if self.aspect == "safety" or self._is_estimate else "is"
        comparative = get_aspect_phrases(self._knowledge_base, self.aspect).comparative
        headline = f"{format_place_name(self.winner)} {verb} {comparative}"
        if len(self.verdicts) > 2:
            headline += " than the others"
        # Without this clause, the best of several negative verdicts would read as positive.
        if shared_weakness := self._describe_shared_judgement("negative"):
            headline += f", though {shared_weakness}"
        return f"{headline}."

    def build_section(self, quotes: tuple[Quote, ...]) -> Section:
        """Return a section with one line per area."""
        cited_indicators = tuple(
            indicator
            for indicator_id in self._indicator_ids
            for indicator in self._get_indicator_by_area(indicator_id).values()
        )
        return Section(
            title=capitalize_first(self._label),
            lines=tuple(self._build_line(verdict) for verdict in self.verdicts),
            quotes=quotes,
            layout="contest",
            outcome=self.outcome,
            cited_indicators=cited_indicators,
        )

    def _has_only_known_verdicts(self) -> bool:
        return all(verdict.verdict != "unknown" for verdict in self.verdicts)

    def _describe_worst(self) -> str:
        """Name the areas that beat no other area."""
        last_areas = [
            verdict.area
            for verdict in self.verdicts
            if not any(self._is_better(verdict, other) for other in self.verdicts)
        ]
        outcome = self._name_worst(last_areas or [verdict.area for verdict in self.verdicts])
        # Without this clause, the worst of several positive verdicts would read as negative.
        shared_strength = self._describe_shared_judgement("positive")
        return f"{outcome}, though {shared_strength}" if shared_strength else outcome

    def _describe_most_expensive(self) -> str:
        """Name the most expensive areas on each cost that was compared, merging the clauses if they agree."""
        clauses = []
        for indicator_id in self._indicator_ids:
            costs = self._get_indicator_by_area(indicator_id)
            min_cost = (1 - MIN_RELATIVE_COST_DIFFERENCE) * max(cost.value for cost in costs.values())
            clauses.append(self._name_worst([area for area, cost in costs.items() if cost.value >= min_cost]))
        return clauses[0] if len(set(clauses)) == 1 else f"to rent, {clauses[0]}; to buy, {clauses[1]}"

    def _name_worst(self, areas: list[str]) -> str:
        phrase = self._qualify_estimate(_WORST_PHRASES.get(self.aspect, f"the weakest for {self._label}"))
        if len(areas) == len(self.verdicts):
            return f"it's {TIE_OUTCOME} which is {phrase}"
        verb = "are jointly" if len(areas) > 1 else "looks" if self.aspect == "safety" else "is"
        return f"{format_list(map(format_place_name, areas))} {verb} {phrase}"

    def _compare_verdicts(self) -> _Decision:
        """Decide by score. If any verdict is unknown there is no winner, but the other areas are still compared."""
        known_verdicts = [verdict for verdict in self.verdicts if verdict.verdict != "unknown"]
        unknown_names = [format_place_name(verdict.area) for verdict in self.verdicts if verdict.verdict == "unknown"]
        if not unknown_names:
            return self._compare_known_verdicts(known_verdicts)
        outcome = f"too little to go on for {format_list(unknown_names)}"
        if len(known_verdicts) < 2:
            return _Decision(None, outcome, self._get_default_indicator_ids())
        partial_decision = self._compare_known_verdicts(known_verdicts)
        return _Decision(None, f"{outcome}; of the others, {partial_decision.outcome}", partial_decision.indicator_ids)

    def _compare_known_verdicts(self, verdicts: list[Verdict]) -> _Decision:
        ranked_verdicts = sorted(verdicts, key=lambda verdict: -verdict.score)
        leaders = [verdict for verdict in verdicts if not any(self._is_better(other, verdict) for other in verdicts)]
        if len(leaders) == 1:
            [winner] = leaders
            runner_up = next(verdict for verdict in ranked_verdicts if verdict is not winner)
            indicators = rank_separating_indicators(self._knowledge_base, winner, runner_up)
            indicator_ids = [indicator.indicator_id for indicator in indicators[:_MAX_DISPLAYED_INDICATORS]]
            outcome = self._qualify_estimate(format_place_name(winner.area))
            return _Decision(winner.area, outcome, indicator_ids or self._get_default_indicator_ids())

        indicator_ids = self._get_default_indicator_ids()
        if self.aspect == "safety":
            indicators = list(ranked_verdicts[0].indicators)
            indicator_ids = [indicator.indicator_id for indicator in indicators[:_MAX_DISPLAYED_INDICATORS]]
        tie_outcome = TIE_OUTCOME
        if 1 < len(leaders) < len(verdicts):
            tie_outcome += f" between {format_list(format_place_name(verdict.area) for verdict in leaders)}"
        shared_judgement = self._describe_shared_judgement("positive") or self._describe_shared_judgement("negative")
        return _Decision(None, shared_judgement or tie_outcome, indicator_ids)

    def _is_better(self, verdict: Verdict, baseline: Verdict) -> bool:
        gazetteer = self._knowledge_base.city.gazetteer
        is_same_place_kind = gazetteer[verdict.area].kind == gazetteer[baseline.area].kind
        if not is_same_place_kind and verdict.indicators and baseline.indicators:
            return is_pareto_better(self._knowledge_base, verdict, baseline)
        return verdict.score - baseline.score >= MIN_SCORE_DIFFERENCE and verdict.low >= baseline.low

    def _compare_costs(self, constraints: SearchConstraints | None) -> _Decision | None:
        """Decide by the cost of the home in `constraints`, or with None by both rent and sale price.

        Return None if no such cost is known for every area.
        """
        homes = (constraints,) if constraints else (SearchConstraints(), SearchConstraints(is_buying=True))
        indicator_ids = [
            indicator_id
            for indicator_id in map(select_cost_indicator_id, homes)
            if len(self._get_indicator_by_area(indicator_id)) == len(self.verdicts)
        ]
        if not indicator_ids:
            return None
        cheapest_area, outcome = self._find_cheapest(indicator_ids[0])
        if len(indicator_ids) > 1:
            cheapest_to_buy, _ = self._find_cheapest(indicator_ids[1])
            if cheapest_to_buy and cheapest_to_buy != cheapest_area:
                rent_clause = f"on rent, {outcome};"
                if cheapest_area:
                    rent_clause = f"{format_place_name(cheapest_area)} is cheaper to rent, but"
                outcome = f"{rent_clause} {format_place_name(cheapest_to_buy)} is cheaper to buy"
                return _Decision(None, outcome, indicator_ids)
        return _Decision(cheapest_area, outcome, indicator_ids)

    def _find_cheapest(self, indicator_id: str) -> tuple[str | None, str]:
        """Return the cheapest area on `indicator_id` (None for a tie) and the outcome phrase."""
        cost_by_area = self._get_indicator_by_area(indicator_id)
        cheapest_area, runner_up_area = sorted(cost_by_area, key=lambda area: cost_by_area[area].value)[:2]
        lowest_cost, runner_up_cost = cost_by_area[cheapest_area], cost_by_area[runner_up_area]
        difference = runner_up_cost.value - lowest_cost.value
        if difference < MIN_RELATIVE_COST_DIFFERENCE * runner_up_cost.value:
            return None, _describe_cost_tie(cost_by_area)
        saving = format_quantity(difference, lowest_cost.unit)
        return cheapest_area, f"{format_place_name(cheapest_area)}, by about {saving}"

    def _describe_shared_judgement(self, judgement: Literal["positive", "negative"]) -> str:
        """Return a clause such as "both are well connected" if every verdict is `judgement`, otherwise ""."""
        if any(verdict.verdict != judgement for verdict in self.verdicts):
            return ""
        phrase = get_aspect_phrases(self._knowledge_base, self.aspect).get_verdict_phrase(judgement)
        phrase = phrase.removesuffix(f" for {self._label}")
        is_pair = len(self.verdicts) == 2
        if phrase.startswith("not ") and not self._is_estimate:
            return f"{'neither' if is_pair else 'none'} is {phrase.removeprefix('not ')}"
        return f"{'both' if is_pair else 'all'} are {self._qualify_estimate(phrase)}"

    def _qualify_estimate(self, phrase: str) -> str:
        return f"probably {phrase}" if self._is_estimate else phrase

    def _get_default_indicator_ids(self) -> list[str]:
        """Return the primary indicator of the first verdict that has any, as a list of at most one id."""
        return [verdict.indicators[0].indicator_id for verdict in self.verdicts if verdict.indicators][:1]

    def _get_indicator_by_area(self, indicator_id: str) -> dict[str, IndicatorValue]:
        return {
            verdict.area: indicator
            for verdict in self.verdicts
            if (indicator := self._knowledge_base.profiles[verdict.area].indicators.get(indicator_id))
        }

    def _build_line(self, verdict: Verdict) -> Line:
        knowledge_base = self._knowledge_base
        indicators = []
        details = []
        if self.aspect == "schools" and (school_summary := summarize_schools(knowledge_base, verdict)):
            details.append(school_summary.text)
        else:
            for indicator_id in self._indicator_ids:
                if indicator := knowledge_base.profiles[verdict.area].indicators.get(indicator_id):
                    scope = f" (figure for {format_place_name(indicator.scope)})" if indicator.scope else ""
                    indicators.append(indicator)
                    details.append(describe_indicator(indicator) + scope)
        if verdict.missing_indicator and not details:
            details.append(f"I have no figure for {verdict.missing_indicator}")
        if verdict.author_count:
            details.append(format_opinion_counts(knowledge_base, verdict))
        return Line(
            describe_verdict(knowledge_base, verdict),
            label=format_place_name(verdict.area),
            details=tuple(details),
            verdict=verdict,
            indicator=indicators[0] if indicators else None,
        )


def _describe_cost_tie(cost_by_area: dict[str, IndicatorValue]) -> str:
    """Describe a tie for the lowest cost, and name any area that is clearly more expensive."""
    lowest_cost = min(cost_by_area.values(), key=lambda cost: cost.value)
    higher_costs = {
        area: cost
        for area, cost in cost_by_area.items()
        if cost.value - lowest_cost.value >= MIN_RELATIVE_COST_DIFFERENCE * cost.value
    }
    if higher_costs:
        tied_names = format_list(format_place_name(area) for area in cost_by_area if area not in higher_costs)
        gap = format_quantity(min(cost.value for cost in higher_costs.values()) - lowest_cost.value, lowest_cost.unit)
        clause = f"is about {gap} dearer" if len(higher_costs) == 1 else f"are at least {gap} dearer"
        return f"{tied_names} tie as the cheapest, and {format_list(map(format_place_name, higher_costs))} {clause}"
    if lowest_cost.scope and all(cost.scope == lowest_cost.scope for cost in cost_by_area.values()):
        return f"I can't separate them, as they share the figure for {format_place_name(lowest_cost.scope)}"
    return TIE_OUTCOME
