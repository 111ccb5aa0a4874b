"""Sentences for the parts of a query that one number answers: a commute, a budget or a community.

Each `describe_*` function returns an empty list if the query does not ask for its subject.
"""

from purlieu_knowledge.answers.components.formatting import format_indicator_value, format_provenance
from purlieu_knowledge.answers.components.indicators import describe_indicator
from purlieu_knowledge.knowledge_base import KnowledgeBase
from purlieu_knowledge.search.constraints import estimate_commute_minutes, format_destination, get_home_cost
from purlieu_knowledge.search.indicator_lookup import find_community_indicator_ids
from purlieu_knowledge.search.journey_ends import resolve_journey_end
from purlieu_knowledge.search.sites import Site
from purlieu_knowledge.values.indicators import IndicatorValue
from purlieu_knowledge.values.places import format_place_name
from purlieu_knowledge.values.queries import Commute, Query

_MODE_PHRASES = {"transit": "", "walk": " to walk", "cycle": " by bike"}


def format_commute_time(minutes: int, commute: Commute) -> str:
    """Format `minutes`, with a note if it exceeds `commute`'s limit."""
    text = f"about {minutes} minutes{_MODE_PHRASES[commute.mode]}, door to door (an estimate)"
    if commute.minutes and minutes > commute.minutes:
        text += f", over your {commute.minutes}"
    return text


def describe_commutes(knowledge_base: KnowledgeBase, site: Site, query: Query) -> list[str]:
    """State the travel time from `site` to each of the query's destinations."""
    origin = site.name
    sentences = []
    for commute in query.constraints.commute:
        destination = format_destination(commute)
        minutes = _estimate_site_minutes(knowledge_base, site, commute)
        if minutes is None:
            sentences.append(f"I have no journey time from {origin} to {destination}.")
        else:
            sentences.append(f"{origin} to {destination} takes {format_commute_time(minutes, commute)}.")
    return sentences


def describe_budget_fit(knowledge_base: KnowledgeBase, area: str, query: Query) -> list[str]:
    """State whether `area`'s cost is within the query's budget."""
    constraints = query.constraints
    budget = constraints.price or constraints.rent_pcm
    if not budget:
        return []
    name = format_place_name(area)
    budget_text = f"your {knowledge_base.city.currency}{budget:,}"
    cost = get_home_cost(knowledge_base, area, constraints)
    if not cost:
        cost_name = "sale price" if constraints.price else "rent"
        return [f"I have no {cost_name} for {name} to set against {budget_text}."]
    comparison = f"{'within' if cost.value <= budget else 'over'} {budget_text}"
    return [f"The {cost.name} in {name} is {format_indicator_value(cost)}, {comparison} ({format_provenance(cost)})."]


def describe_community_share(knowledge_base: KnowledgeBase, area: str, query: Query) -> list[str]:
    """State the share of `area`'s residents in the query's community."""
    if not query.community:
        return []
    name = format_place_name(area)
    for indicator_id in find_community_indicator_ids(knowledge_base.city, query.community):
        if share := knowledge_base.profiles[area].indicators.get(indicator_id):
            return [f"In {name}: {describe_indicator(share)} ({format_provenance(share)})."]
    return [f"I have no figures on that community in {name}."]


def describe_home_cost(area: str, query: Query, cost: IndicatorValue | None) -> list[str]:
    """State `cost`, if the query asks about the price of one kind of home and has no budget to compare it with."""
    if not cost or "price" not in query.aspects or query.constraints.price or query.constraints.rent_pcm:
        return []
    return [f"The {cost.name} in {format_place_name(area)} is {format_indicator_value(cost)}."]


def _estimate_site_minutes(knowledge_base: KnowledgeBase, site: Site, commute: Commute) -> int | None:
    """Return the minutes from the site's postcode, or else from its area, as a search would estimate them."""
    origin = resolve_journey_end(knowledge_base, site.name) if site.location else None
    destination = resolve_journey_end(knowledge_base, commute.destination)
    if (
        origin
        and destination
        and (journey := knowledge_base.travel_times.plan_journey(origin, destination, commute.mode))
    ):
        return journey.minutes
    return estimate_commute_minutes(knowledge_base, commute).get(site.area)
