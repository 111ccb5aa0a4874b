"""The `nearby` answer: named places around an area, a station or a full postcode, nearest first."""

from collections.abc import Sequence

from purlieu_knowledge.answers.components.footnotes import SCHOOL_CATCHMENT_FOOTNOTE
from purlieu_knowledge.answers.components.formatting import capitalize_first, format_list
from purlieu_knowledge.answers.components.named_places import (
    CATEGORY_LABELS,
    build_place_line,
    build_places_footnotes,
    describe_walk,
    find_nearest_of_each,
    find_places,
    format_distance,
)
from purlieu_knowledge.answers.components.places import resolve_areas
from purlieu_knowledge.knowledge_base import KnowledgeBase
from purlieu_knowledge.search.sites import Site, list_sites
from purlieu_knowledge.store.locations import MAX_SEARCH_METRES
from purlieu_knowledge.text import lemmatize_text
from purlieu_knowledge.values.answers import Answer, Section
from purlieu_knowledge.values.locations import NamedPlace
from purlieu_knowledge.values.places import format_place_name
from purlieu_knowledge.values.queries import IgnoredRequest, Query

_PAGE_SIZE = 5
_SHARED_PAGE_SIZE = 3
"""The page size of each list, if the answer has several."""
_MAX_FILTERED_PLACES = 300
_MAX_HEADLINE_PLACES = 3
_DEFAULT_CATEGORIES = ("station", "supermarket", "park", "gp", "cafe", "pub", "gym", "primary_school")
_SCHOOL_CATEGORIES = ("primary_school", "secondary_school")
_SCHOOL_TERMS_FOOTNOTE = "Only mainstream state schools inside the city are listed."
_ATTAINMENT_FOOTNOTE = "Attainment 8 is a school's average GCSE score, out of 90."


def build_nearby_answer(knowledge_base: KnowledgeBase, query: Query) -> Answer:
    """List the nearest places of each of `query.categories`, or one of each everyday category if there are none.

    A feature narrows the lists if it matches a name or a detail, as "Lidl" and "Italian" do. Otherwise it is ignored.
    """
    sites = list_sites(knowledge_base, query)
    requested_categories = _select_categories(query)
    categories = [category for category in requested_categories if knowledge_base.locations.has_category(category)]
    missing_labels = [CATEGORY_LABELS[name].plural for name in requested_categories if name not in categories]
    page_size = _PAGE_SIZE if len(categories) * len(sites) == 1 else _SHARED_PAGE_SIZE

    sentences, sections, places, applied_features = [], [], [], set()
    for site in sites:
        for category in categories:
            matches, features = _find_matching_places(knowledge_base, site, category, query, page_size)
            applied_features.update(features)
            sentences.append(_describe_nearest(knowledge_base, site, category, matches, features, query.page))
            if matches:
                title = capitalize_first(f"{CATEGORY_LABELS[category].plural} near {site.name}")
                sections.append(
                    Section(title, tuple(build_place_line(knowledge_base, site, match) for match in matches))
                )
            places += matches
        if not requested_categories:
            matches = find_nearest_of_each(knowledge_base, site, _DEFAULT_CATEGORIES)
            sentences.append(_describe_surroundings(knowledge_base, site, matches))
            sections += [build_surroundings_section(knowledge_base, site, matches)] if matches else []
            places += matches

    ignored_texts = [feature for feature in query.features if feature not in applied_features]
    if ignored_texts and not requested_categories:
        sentences.insert(0, f"I have no list of {format_list((f'"{text}"' for text in ignored_texts), 'or')}.")
    if missing_labels:
        sentences.append(f"I have no list of {format_list(missing_labels, 'or')} for {knowledge_base.city.name}.")
    return Answer(
        kind="nearby",
        headline=" ".join(sentences),
        areas=resolve_areas(knowledge_base, (site.area for site in sites)),
        sections=tuple(sections),
        footnotes=_build_footnotes(sites, places, categories),
        suggestions=_build_suggestions(knowledge_base, sites[0], requested_categories),
        ignored=tuple(IgnoredRequest(text, "no_data") for text in (*ignored_texts, *missing_labels)),
        places=tuple(places),
    )


def build_surroundings_section(knowledge_base: KnowledgeBase, site: Site, places: Sequence[NamedPlace]) -> Section:
    """Return a line for each of `places`, labelled with its category."""
    lines = (
        build_place_line(knowledge_base, site, place, capitalize_first(CATEGORY_LABELS[place.category].singular))
        for place in places
    )
    return Section(f"Nearest to {site.name}", tuple(lines))


def _select_categories(query: Query) -> list[str]:
    """Return `query.categories`, with only the requested stage if it has both stages of school."""
    categories = list(dict.fromkeys(query.categories))
    if query.school_stage and set(categories) >= set(_SCHOOL_CATEGORIES):
        categories.remove("primary_school" if query.school_stage == "secondary" else "secondary_school")
    return categories


def _find_matching_places(
    knowledge_base: KnowledgeBase, site: Site, category: str, query: Query, page_size: int
) -> tuple[list[NamedPlace], list[str]]:
    """Return the requested page of places, and the elements of `query.features` that they were filtered by."""
    start = query.page * page_size
    places = find_places(knowledge_base, site, category, _MAX_FILTERED_PLACES if query.features else start + page_size)
    applied_features = []
    for feature in query.features:
        lemmas = set(lemmatize_text(feature))
        matches = [place for place in places if lemmas <= set(lemmatize_text(f"{place.name} {place.detail}"))]
        if lemmas and matches:
            places = matches
            applied_features.append(feature)
    return places[start : start + page_size], applied_features


def _describe_nearest(
    knowledge_base: KnowledgeBase,
    site: Site,
    category: str,
    places: Sequence[NamedPlace],
    features: Sequence[str],
    page: int,
) -> str:
    label = CATEGORY_LABELS[category]
    if not places:
        quantifier = "no more" if page else "no"
        return f"I know of {quantifier} {label.plural} within {format_distance(MAX_SEARCH_METRES)} of {site.name}."
    subject = f"The {'next ' if page else ''}nearest {label.singular} to {site.name}"
    if features:
        subject += f" that matches {format_list(f'"{feature}"' for feature in features)}"
    return f"{subject} is {places[0].name}, {describe_walk(knowledge_base, site, places[0])}."


def _describe_surroundings(knowledge_base: KnowledgeBase, site: Site, places: Sequence[NamedPlace]) -> str:
    if not places:
        return f"I have no named places around {site.name}."
    phrases = (
        f"{place.name}{' station' if place.category == 'station' else ''} ({format_distance(place.metres)})"
        for place in places[:_MAX_HEADLINE_PLACES]
    )
    return f"Around {site.name} are {format_list(phrases)}."


def _build_footnotes(sites: Sequence[Site], places: Sequence[NamedPlace], categories: Sequence[str]) -> tuple[str, ...]:
    footnotes = []
    if places and (centres := [site.name for site in sites if site.is_extensive]):
        footnotes.append(f"Measured from the centre of {format_list(centres)}. A full postcode gives one address.")
    if places and not set(categories).isdisjoint(_SCHOOL_CATEGORIES):
        has_attainment = any("Attainment 8" in place.detail for place in places)
        sentences = (_SCHOOL_TERMS_FOOTNOTE, _ATTAINMENT_FOOTNOTE if has_attainment else "", SCHOOL_CATCHMENT_FOOTNOTE)
        footnotes.append(" ".join(filter(None, sentences)))
    return (*footnotes, *build_places_footnotes(places))


def _build_suggestions(knowledge_base: KnowledgeBase, site: Site, categories: Sequence[str]) -> tuple[str, ...]:
    area_name = format_place_name(site.area)
    if not set(categories).isdisjoint(_SCHOOL_CATEGORIES):
        return f"Schools in {area_name}", "Parks nearby", f"Tell me about {area_name}"
    other_categories = [
        category
        for category in ("supermarket", "park", "station")
        if category not in categories and knowledge_base.locations.has_category(category)
    ]
    suggestions = [f"{capitalize_first(CATEGORY_LABELS[category].plural)} nearby" for category in other_categories[:2]]
    return (*suggestions, f"Tell me about {area_name}")
